//! Reading distances out of the layers that a search on tiles has kept.

use std::sync::Arc;

use hanoigraph_puzzle::{Peg, Result};

use super::layer::Layer;
use super::shape::{self, Shape};
use crate::blocks::{Blocks, Key};
use crate::{Guide, Reservation, Resources, Watch};

pub(super) struct TileGuide {
    blocks: Blocks,
    shape: Shape,
    layers: Vec<Arc<Layer>>,
    /// Each tile's key with a layer that it is in and its place there, sorted.
    entries: Vec<(Key, u32, u32)>,
    _memory: Reservation,
}

impl TileGuide {
    pub fn new(
        blocks: Blocks,
        shape: Shape,
        layers: Vec<Arc<Layer>>,
        resources: &Resources,
    ) -> Result<Self> {
        let count = layers.iter().map(|layer| layer.keys.len()).sum();
        let _memory = resources.reserve((count * size_of::<(Key, u32, u32)>()) as u64)?;
        let mut entries = Vec::with_capacity(count);
        for (at, layer) in (0..).zip(&layers) {
            entries.extend((0..).zip(&layer.keys).map(|(place, &key)| (key, at, place)));
        }
        entries.sort_unstable();
        Ok(Self { blocks, shape, layers, entries, _memory })
    }
}

impl Guide for TileGuide {
    fn length_within(&mut self, state: &[Peg], most: u64, _: &Watch) -> Result<Option<u64>> {
        let (key, small) = self.blocks.locate(state);
        let bit = self.shape.bit(small);
        let entries = self.entries[self.entries.partition_point(|entry| entry.0 < key)..].iter();
        let mut layers = entries
            .take_while(|entry| entry.0 == key)
            .map(|&(_, at, place)| (&self.layers[at as usize], place));
        let found = layers.find(|(layer, place)| shape::has(layer.bits(*place as usize), bit));
        Ok(found.map(|(layer, _)| layer.distance).filter(|&distance| distance <= most))
    }
}
