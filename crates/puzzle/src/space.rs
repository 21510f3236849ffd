//! The whole game graph, with its states numbered.

use crate::{Error, Move, Peg, Result, Rules, State};

/// Every state of some disks, numbered in base `pegs` with the smallest disk as the lowest digit.
#[derive(Clone, Debug)]
pub struct Space {
    rules: Rules,
    /// `pegs` to the power of 0, 1, …, disks.
    powers: Vec<u64>,
}

impl Space {
    /// Fails if there are 2^64 states or more.
    pub fn new(rules: &Rules, disks: usize) -> Result<Self> {
        let pegs = rules.pegs() as u64;
        let powers = std::iter::successors(Some(1u64), |power| power.checked_mul(pegs));
        let powers: Vec<u64> = powers.take(disks.saturating_add(1)).collect();
        if powers.len() <= disks {
            return Err(Error::limit(format!(
                "{disks} disks on {pegs} pegs have too many states to number; the limit is {} disks",
                powers.len() - 1
            )));
        }
        Ok(Self { rules: rules.clone(), powers })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.powers.len() - 1
    }

    /// The number of states.
    pub fn states(&self) -> u64 {
        self.powers[self.disks()]
    }

    /// The number of a state.
    #[inline]
    pub fn index(&self, state: &[Peg]) -> u64 {
        state.iter().zip(&self.powers).map(|(&peg, power)| u64::from(peg) * power).sum()
    }

    /// The peg of each disk in the state with this number, smallest disk first.
    #[inline]
    pub fn pegs(&self, mut index: u64) -> impl Iterator<Item = Peg> + use<> {
        let pegs = self.rules.pegs() as u64;
        (0..self.disks()).map(move |_| {
            let peg = index % pegs;
            index /= pegs;
            peg as Peg
        })
    }

    /// The state with this number.
    pub fn state(&self, index: u64) -> State {
        self.pegs(index).collect()
    }

    /// Calls `visit` with each legal move from a state, and the number of the state it leads to.
    ///
    /// Moves come in the order of their disks, smallest first, and then of the pegs entered.
    #[inline]
    pub fn for_each_move(&self, index: u64, mut visit: impl FnMut(Move, u64)) {
        // A disk can neither leave nor enter a peg that holds a smaller one.
        let mut covered = [0; u64::BITS as usize];
        let mut count = 0;
        for (disk, from) in self.pegs(index).enumerate() {
            if covered[..count].contains(&from) {
                continue;
            }
            let power = self.powers[disk];
            let lifted = index - u64::from(from) * power;
            self.rules.targets(from).filter(|to| !covered[..count].contains(to)).for_each(|to| {
                visit(Move { disk: disk as u32, from, to }, lifted + u64::from(to) * power);
            });
            covered[count] = from;
            count += 1;
            if count + 1 == self.rules.pegs() {
                break;
            }
        }
    }
}
