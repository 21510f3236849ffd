//! The farthest states that a sweep has seen.

use hanoigraph_puzzle::{Result, State};

use crate::blocks::{Blocks, Key};
use crate::{Reservation, Resources};

/// The states at the greatest distance from a start.
#[derive(Debug)]
pub struct Farthest {
    /// The distance.
    pub distance: u64,
    /// How many states lie that far.
    pub count: u64,
    /// All of them in the order of their digits if that was asked for, and otherwise the first.
    pub states: Vec<State>,
}

/// Gathers a [`Farthest`] from the states of representative blocks.
pub(crate) struct Gatherer {
    found: Farthest,
    keeps_all: bool,
    memory: Reservation,
}

impl Gatherer {
    pub fn new(keeps_all: bool, resources: &Resources) -> Self {
        Self {
            found: Farthest { distance: 0, count: 0, states: Vec::new() },
            keeps_all,
            memory: resources.reservation(),
        }
    }

    /// Takes note of one state, given by its block and the number of its small disks.
    pub fn offer(&mut self, blocks: &Blocks, key: Key, small: usize, distance: u64) -> Result<()> {
        if distance > self.found.distance {
            self.found = Farthest { distance, count: 0, states: Vec::new() };
            self.memory.shrink(self.memory.bytes());
        }
        if distance == self.found.distance {
            self.found.count += blocks.class_size(key);
            let mut images: Vec<State> =
                blocks.images(blocks.state(key, small).collect()).collect();
            if self.keeps_all {
                self.memory.grow(images.len() as u64 * (80 + 2 * images[0].disks() as u64))?;
                self.found.states.append(&mut images);
            } else {
                self.found.states =
                    self.found.states.drain(..).chain(images).min().into_iter().collect();
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Farthest {
        self.found.states.sort_unstable();
        self.found.states.dedup();
        self.found
    }
}
