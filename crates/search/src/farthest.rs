//! The farthest states that a sweep has seen.

use borsh::{BorshDeserialize, BorshSerialize};
use hanoigraph_puzzle::{Peg, Result};

use crate::blocks::{Blocks, Key};
use crate::team::share;
use crate::{Reservation, Resources, Team};

/// The states at the greatest distance from a start.
#[derive(Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Farthest {
    /// The distance.
    pub distance: u64,
    /// How many states lie that far.
    pub count: u64,
    /// All of them in the order of their digits if that was asked for, and otherwise the first.
    pub states: Vec<Vec<Peg>>,
}

/// Gathers a [`Farthest`] from the states of representative blocks.
pub(crate) struct Gatherer {
    found: Farthest,
    keeps_all: bool,
    memory: Reservation,
}

impl Gatherer {
    pub fn new(keeps_all: bool, resources: &Resources) -> Self {
        Self { found: Farthest::default(), keeps_all, memory: resources.reservation() }
    }

    /// Takes note of one state, given by its block and the number of its small disks.
    pub fn offer(&mut self, blocks: &Blocks, key: Key, small: usize, distance: u64) -> Result<()> {
        if distance > self.found.distance {
            self.found = Farthest { distance, count: 0, states: Vec::new() };
            self.memory.shrink(self.memory.bytes());
        }
        if distance == self.found.distance {
            self.found.count += blocks.class_size(key);
            let mut images: Vec<Vec<Peg>> =
                blocks.images(blocks.state(key, small).collect()).collect();
            if self.keeps_all {
                self.memory.grow(images.len() as u64 * (80 + 2 * images[0].len() as u64))?;
                self.found.states.append(&mut images);
            } else {
                self.found.states =
                    self.found.states.drain(..).chain(images).min().into_iter().collect();
            }
        }
        Ok(())
    }

    /// The farthest of the states that all processes have seen.
    pub fn finish(self, team: Option<&dyn Team>) -> Farthest {
        let parts = share(team, self.found);
        let distance = parts.iter().map(|part| part.distance).max().unwrap_or(0);
        let mut found = Farthest { distance, ..Farthest::default() };
        for mut part in parts.into_iter().filter(|part| part.distance == distance) {
            found.count += part.count;
            found.states.append(&mut part.states);
        }
        found.states.sort_unstable();
        found.states.dedup();
        found.states.truncate(if self.keeps_all { usize::MAX } else { 1 });
        found
    }
}
