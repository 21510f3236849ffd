//! The states that a search on tiles found in one step.

use super::shape::{self, Line};
use crate::Reservation;
use crate::blocks::Key;

/// The states of some tiles that lie at one distance.
pub(super) struct Layer {
    pub distance: u64,
    /// The number of states, with each tile standing for its class.
    pub states: u64,
    pub time: i64,
    pub keys: Vec<Key>,
    pub bits: Vec<Line>,
    pub lines: usize,
    #[expect(dead_code, reason = "held until the layer is dropped")]
    pub memory: Reservation,
}

impl Layer {
    #[inline]
    pub fn bits(&self, tile: usize) -> &[Line] {
        &self.bits[tile * self.lines..][..self.lines]
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Key, &[Line])> {
        self.keys.iter().copied().zip(self.bits.chunks_exact(self.lines))
    }

    /// Each state as its tile and its bit.
    pub fn each_state(&self) -> impl Iterator<Item = (Key, usize)> {
        self.tiles().flat_map(|(key, bits)| shape::ones(bits).map(move |bit| (key, bit)))
    }
}
