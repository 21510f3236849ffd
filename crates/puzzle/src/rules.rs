//! Which peg-to-peg moves are allowed.

use std::sync::Arc;

use crate::{Error, MAX_PEGS, Peg, Result};

/// A named family of rules, defined for any number of pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Preset {
    /// Any peg to any other.
    Complete,
    /// Between neighbours in a row.
    Linear,
    /// To the next peg, and from the last to the first.
    Cyclic,
    /// To and from the first peg.
    Star,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 4] = [Self::Complete, Self::Linear, Self::Cyclic, Self::Star];

    /// The preset's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Linear => "linear",
            Self::Cyclic => "cyclic",
            Self::Star => "star",
        }
    }
}

/// The pegs and the arcs along which a disk may move. Cheap to clone.
///
/// Rules with the same arcs are equal, whether they were named or listed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pegs: Peg,
    /// Sorted and distinct. `None` stands for every arc, which would be too many to list.
    arcs: Option<Arc<[(Peg, Peg)]>>,
}

impl Rules {
    /// Any peg to any other.
    pub fn complete(pegs: usize) -> Result<Self> {
        if pegs < 2 {
            return Err(Error::input(format!(
                "a puzzle needs at least two pegs, not {pegs}; set --pegs to 2 or more"
            )));
        }
        if pegs > MAX_PEGS {
            return Err(Error::limit(format!("too many pegs: the limit is {MAX_PEGS}")));
        }
        Ok(Self { pegs: pegs as Peg, arcs: None })
    }

    /// The named rules on this many pegs.
    pub fn preset(preset: Preset, pegs: usize) -> Result<Self> {
        let complete = Self::complete(pegs)?;
        let count = complete.pegs;
        match preset {
            Preset::Complete => Ok(complete),
            Preset::Linear => Self::custom(pegs, (1..count).flat_map(|p| [(p - 1, p), (p, p - 1)])),
            Preset::Cyclic => Self::custom(pegs, (0..count).map(|p| (p, (p + 1) % count))),
            Preset::Star => Self::custom(pegs, (1..count).flat_map(|p| [(0, p), (p, 0)])),
        }
    }

    /// Rules that allow exactly these `(from, to)` arcs.
    pub fn custom(pegs: usize, arcs: impl IntoIterator<Item = (Peg, Peg)>) -> Result<Self> {
        let complete = Self::complete(pegs)?;
        let arcs: Vec<(Peg, Peg)> = arcs.into_iter().collect();
        if arcs.iter().any(|&(from, to)| from == to || from.max(to) >= complete.pegs) {
            return Err(Error::input(format!("an arc must join two of the {pegs} pegs")));
        }
        Ok(complete.with_arcs(arcs))
    }

    fn with_arcs(&self, mut arcs: Vec<(Peg, Peg)>) -> Self {
        arcs.sort_unstable();
        arcs.dedup();
        let is_complete = arcs.len() == self.pegs() * (self.pegs() - 1);
        Self { pegs: self.pegs, arcs: (!is_complete).then(|| arcs.into()) }
    }

    /// The number of pegs.
    #[inline]
    pub fn pegs(&self) -> usize {
        self.pegs.into()
    }

    /// The last peg.
    pub fn last_peg(&self) -> Peg {
        self.pegs - 1
    }

    /// Whether a disk may move from one peg to the other. False for a peg that does not exist.
    #[inline]
    pub fn allows(&self, from: Peg, to: Peg) -> bool {
        match &self.arcs {
            None => from != to && from.max(to) < self.pegs,
            Some(arcs) => arcs.binary_search(&(from, to)).is_ok(),
        }
    }

    /// The pegs that a disk on `from` may move to, in rising order.
    pub fn targets(&self, from: Peg) -> impl Iterator<Item = Peg> + '_ {
        let every = if self.is_complete() { 0..self.pegs } else { 0..0 };
        let listed = self.arcs.as_deref().unwrap_or_default();
        let listed = &listed[listed.partition_point(|arc| arc.0 < from)..];
        let listed = listed.iter().take_while(move |arc| arc.0 == from).map(|arc| arc.1);
        every.filter(move |&to| to != from).chain(listed)
    }

    /// Every allowed `(from, to)`, in rising order.
    pub fn arcs(&self) -> impl Iterator<Item = (Peg, Peg)> + '_ {
        (0..self.pegs).flat_map(|from| self.targets(from).map(move |to| (from, to)))
    }

    /// The number of arcs.
    pub fn arc_count(&self) -> usize {
        self.arcs.as_ref().map_or(self.pegs() * (self.pegs() - 1), |arcs| arcs.len())
    }

    /// Whether every move between two pegs is allowed.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.arcs.is_none()
    }

    /// Whether every move can be taken back.
    pub fn is_two_way(&self) -> bool {
        self.is_complete() || self.arcs().all(|(from, to)| self.allows(to, from))
    }

    /// The first preset that has these arcs, if any does.
    pub fn as_preset(&self) -> Option<Preset> {
        Preset::ALL.into_iter().find(|&p| Self::preset(p, self.pegs()).as_ref() == Ok(self))
    }

    /// The rules with every arc turned round.
    pub fn reversed(&self) -> Self {
        match &self.arcs {
            None => self.clone(),
            Some(arcs) => self.with_arcs(arcs.iter().map(|&(from, to)| (to, from)).collect()),
        }
    }

    /// The rules with every arc allowed in both directions.
    pub fn made_two_way(&self) -> Self {
        match &self.arcs {
            None => self.clone(),
            Some(arcs) => {
                self.with_arcs(arcs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect())
            }
        }
    }

    /// The fewest arcs from `from` to each peg; `None` where none lead.
    pub fn hops(&self, from: Peg) -> Vec<Option<u32>> {
        let mut hops = vec![None; self.pegs()];
        hops[usize::from(from)] = Some(0);
        let mut queue = vec![(from, 0)];
        let mut next = 0;
        while next < queue.len() && queue.len() < self.pegs() {
            let (peg, distance) = queue[next];
            next += 1;
            for to in self.targets(peg) {
                if hops[usize::from(to)].is_none() {
                    hops[usize::from(to)] = Some(distance + 1);
                    queue.push((to, distance + 1));
                }
            }
        }
        hops
    }

    /// Whether every state of this many disks can reach every other.
    ///
    /// On three or more pegs that is so exactly when every peg can reach every other.
    pub fn connects_all_states(&self, disks: usize) -> bool {
        let spans = |rules: &Self| rules.hops(0).iter().all(Option::is_some);
        disks == 0 || (self.pegs > 2 || disks == 1) && spans(self) && spans(&self.reversed())
    }
}
