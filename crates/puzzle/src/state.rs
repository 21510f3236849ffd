//! Which peg each disk is on.

use std::ops::Deref;

use crate::{Move, Peg, Rules};

/// The peg of each disk, smallest disk first. It reads as a slice of pegs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(Vec<Peg>);

impl State {
    /// Every disk on one peg.
    pub fn tower(disks: usize, peg: Peg) -> Self {
        Self(vec![peg; disks])
    }

    /// The number of disks.
    #[inline]
    pub fn disks(&self) -> usize {
        self.0.len()
    }

    /// The peg that holds every disk, if there is a disk and one peg does.
    pub fn tower_peg(&self) -> Option<Peg> {
        self.first().copied().filter(|&first| self.iter().all(|&peg| peg == first))
    }

    /// Whether each disk that rests on another rests on the next larger one.
    pub fn is_regular(&self) -> bool {
        let mut runs: Vec<Peg> = self.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
        runs.sort_unstable();
        runs.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// Puts the move's disk on its new peg. Use a [`Board`](crate::Board) to check the move.
    #[inline]
    pub fn apply(&mut self, step: Move) {
        self.0[step.disk as usize] = step.to;
    }

    /// The state after a move, which is not checked.
    pub fn after(&self, step: Move) -> Self {
        let mut next = self.clone();
        next.apply(step);
        next
    }

    /// The legal moves, ordered by the peg left and then by the peg entered.
    pub fn moves(&self, rules: &Rules) -> Vec<Move> {
        let mut tops = vec![u32::MAX; rules.pegs()];
        for (disk, &peg) in self.iter().enumerate().rev() {
            tops[usize::from(peg)] = disk as u32;
        }
        let mut moves = Vec::new();
        for (from, &disk) in (0..).zip(&tops).filter(|(_, disk)| **disk != u32::MAX) {
            let open = rules.targets(from).filter(|&to| disk < tops[usize::from(to)]);
            moves.extend(open.map(|to| Move { disk, from, to }));
        }
        moves
    }
}

impl Deref for State {
    type Target = [Peg];

    #[inline]
    fn deref(&self) -> &[Peg] {
        &self.0
    }
}

impl From<Vec<Peg>> for State {
    fn from(pegs: Vec<Peg>) -> Self {
        Self(pegs)
    }
}

impl FromIterator<Peg> for State {
    fn from_iter<I: IntoIterator<Item = Peg>>(pegs: I) -> Self {
        Self(pegs.into_iter().collect())
    }
}
