//! Random choices that depend on ChaCha's output alone, and so on no machine or library version.

use hanoigraph_puzzle::{Peg, State};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    /// Each problem has a stream of its own, so it does not depend on those before it.
    pub(crate) fn new(seed: u64, problem: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(problem);
        Self(stream)
    }

    /// A uniform number below a positive bound.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < fair {
                return (draw % bound) as usize;
            }
        }
    }

    /// A uniform state.
    pub(crate) fn state(&mut self, pegs: usize, disks: usize) -> State {
        (0..disks).map(|_| self.below(pegs) as Peg).collect()
    }

    /// A tower on a uniform peg.
    pub(crate) fn tower(&mut self, pegs: usize, disks: usize) -> State {
        State::tower(disks, self.below(pegs) as Peg)
    }
}
