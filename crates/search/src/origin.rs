//! The states from which a search starts.

use hanoigraph_puzzle::Peg;

use crate::blocks::{Blocks, Key};

/// The states in which each disk is on one of a set of pegs.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// For each disk, smallest first, a bit for each peg allowed.
    pub allowed: Vec<u32>,
}

impl Origin {
    pub fn state(state: &[Peg]) -> Self {
        Self { allowed: state.iter().map(|peg| 1 << peg).collect() }
    }

    pub fn goal(goal: &[Option<Peg>], pegs: usize) -> Self {
        Self {
            allowed: goal
                .iter()
                .map(|place| place.map_or(every_peg(pegs), |peg| 1 << peg))
                .collect(),
        }
    }

    #[inline]
    pub fn allows(&self, disk: usize, peg: Peg) -> bool {
        self.allowed[disk] >> peg & 1 == 1
    }

    /// Whether a block holds any of the states.
    #[inline]
    pub fn touches(&self, blocks: &Blocks, key: Key) -> bool {
        blocks.pegs(key).enumerate().all(|(disk, peg)| self.allows(blocks.small + disk, peg))
    }

    /// How many blocks hold any of the states.
    pub fn block_count(&self, blocks: &Blocks) -> u64 {
        self.allowed[blocks.small..]
            .iter()
            .fold(1, |count, pegs| count.saturating_mul(pegs.count_ones().into()))
    }

    /// The blocks that hold any of the states and stand for their classes.
    pub fn keys(&self, blocks: &Blocks) -> Vec<Key> {
        let mut keys = vec![0];
        for disk in (blocks.small..self.allowed.len()).rev() {
            let pegs = || (0..=blocks.rules.last_peg()).filter(move |&peg| self.allows(disk, peg));
            keys = keys
                .iter()
                .flat_map(|key| pegs().map(move |peg| key << blocks.digit_bits() | Key::from(peg)))
                .collect();
        }
        keys.retain(|&key| blocks.representative(key).0 == key);
        keys
    }
}

pub(crate) fn every_peg(pegs: usize) -> u32 {
    u32::MAX >> (32 - pegs)
}
