//! A wave on tiles as a checkpoint holds it: its work, tiles, layers and letters.
//!
//! Shards are no part of it, so a run may resume with other threads.

use std::io;
use std::sync::Arc;

use hanoigraph_puzzle::{Error, Result};
use rustc_hash::FxHashMap;

use super::TileWave;
use crate::blocks::Key;
use crate::checkpoint::{Input, Output, put, take};
use crate::tiles::layer::Layer;
use crate::tiles::shape::Line;
use crate::tiles::step::{Letter, Tile};

fn pack(bits: &[Line]) -> Vec<u8> {
    lz4_flex::block::compress(bytemuck::cast_slice(bits))
}

fn unpack(bytes: &[u8], into: &mut [Line]) -> Result<()> {
    let unpacked = lz4_flex::block::decompress_into(bytes, bytemuck::cast_slice_mut(into));
    unpacked
        .map(drop)
        .map_err(|error| Error::input(format!("the checkpoint cannot be read: {error}")))
}

/// A layer's bits are packed this many lines at a time.
const PACKED_LINES: usize = 1 << 12;

impl TileWave {
    pub(super) fn write(&self, out: &mut Output) -> io::Result<()> {
        let tiles = self.shards.iter().map(|shard| shard.tiles.len() as u64).sum::<u64>();
        put(out, &(self.work, tiles))?;
        for (key, tile) in self.shards.iter().flat_map(|shard| &shard.tiles) {
            put(out, &(key, tile.nearest, tile.unseen, tile.seen.as_deref().map(pack)))?;
        }

        // The layers that are remembered, then any others that letters point into.
        let (mut numbers, mut layers) = (FxHashMap::default(), Vec::new());
        for layer in self.layers.iter().chain(self.due.values().flatten().map(|mail| &mail.layer)) {
            numbers.entry(Arc::as_ptr(layer)).or_insert_with(|| {
                layers.push(layer);
                layers.len() as u64 - 1
            });
        }
        put(out, &(layers.len() as u64, self.layers.len() as u64))?;
        for layer in layers {
            put(
                out,
                &(layer.distance, layer.states, layer.time, &layer.keys, layer.bits.len() as u64),
            )?;
            layer.bits.chunks(PACKED_LINES).try_for_each(|bits| put(out, &pack(bits)))?;
        }

        put(out, &(self.due.values().map(Vec::len).sum::<usize>() as u64))?;
        for (due, mail) in
            self.due.iter().flat_map(|(due, all)| all.iter().map(move |mail| (due, mail)))
        {
            let letters = mail.letters.iter().map(|letters| letters.len() as u64).sum::<u64>();
            put(out, &(due, numbers[&Arc::as_ptr(&mail.layer)], letters))?;
            for &Letter { to, from, way, element } in mail.letters.iter().flatten() {
                put(out, &(to, from, way, element))?;
            }
        }
        Ok(())
    }

    pub(super) fn restore(&mut self, input: &mut Input) -> Result<()> {
        let (setting, tiles): (_, u64);
        (setting, (self.work, tiles)) = (&self.setting, take(input)?);
        for _ in 0..tiles {
            let (key, nearest, unseen, packed): (Key, u64, u32, Option<Vec<u8>>) = take(input)?;
            let shard = &mut self.shards[setting.shard_of(key)];
            let mut tile = Tile { seen: None, nearest, unseen, place: u32::MAX };
            if let Some(packed) = packed {
                unpack(&packed, tile.seen.insert(shard.pool.take()?))?;
            }
            shard.memory.make_room(&mut shard.tiles)?;
            shard.tiles.insert(key, tile);
        }

        let ((count, remembered), mut layers) = (take::<(u64, u64)>(input)?, Vec::new());
        for _ in 0..count {
            let (distance, states, time, keys, len): (u64, u64, i64, Vec<Key>, usize) =
                take(input)?;
            let memory = setting
                .resources
                .reserve((size_of_val(&*keys) + len * size_of::<Line>()) as u64)?;
            let (mut bits, lines) = (vec![Line::default(); len], setting.shape.lines);
            bits.chunks_mut(PACKED_LINES)
                .try_for_each(|bits| unpack(&take::<Vec<u8>>(input)?, bits))?;
            layers.push(Arc::new(Layer { distance, states, time, keys, bits, lines, memory }));
        }
        self.layers = layers[..remembered as usize].iter().cloned().collect();

        for _ in 0..take::<u64>(input)? {
            let (due, layer, letters): ((i64, u64), usize, u64) = take(input)?;
            let mut mail = setting.mail(&layers[layer]);
            for _ in 0..letters {
                let (to, from, way, element) = take(input)?;
                setting.post(&mut mail, Letter { to, from, way, element })?;
            }
            self.due.entry(due).or_default().push(mail);
        }
        Ok(())
    }
}
