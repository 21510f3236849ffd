//! The frontier of a search on tiles: which letters are due, and where it meets another.

mod saved;

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::Arc;

use fearless_simd::{Simd, dispatch};
use hanoigraph_puzzle::Result;
use rustc_hash::FxHashMap;

use super::guide::TileGuide;
use super::layer::Layer;
use super::shape::{self, Line, Shape};
use super::step::{Letter, Mail, ORIGIN, Outcome, Setting, Shard, Task, Tile};
use crate::blocks::Key;
use crate::checkpoint::{Input, Output};
use crate::origin::Origin;
use crate::pool::Pool;
use crate::scratch::Scratch;
use crate::two_ends::{Aim, End, Wave};
use crate::{Guide, Resources, Watch};

/// Fewer letters than this are opened on one thread.
const MIN_PARALLEL_LETTERS: usize = 1 << 10;

/// The waves meet within this much time of each other's frontier, so older layers can go.
const REMEMBERED_TIME: i64 = 4;

/// A search on tiles from one end.
pub(super) struct TileWave {
    setting: Setting,
    shards: Vec<Shard>,
    /// By time, and within a time by distance: a step down the potential takes no time.
    due: BTreeMap<(i64, u64), Vec<Mail>>,
    layers: VecDeque<Arc<Layer>>,
    keeps_layers: bool,
    work: u64,
    scratch: Scratch<Vec<Line>>,
}

impl TileWave {
    pub fn new(end: End, threads: usize, resources: &Resources) -> Self {
        let shape = Shape::new(&end.blocks);
        // On three pegs the frontier is too thin to share out.
        let count =
            if threads > 1 && end.blocks.rules.pegs() > 3 { (4 * threads).min(256) } else { 1 };
        let shard = |_| Shard {
            tiles: FxHashMap::default(),
            pool: Pool::new(shape.lines, resources),
            memory: resources.reservation(),
        };
        Self {
            shards: (0..count).map(shard).collect(),
            setting: Setting {
                origin_bits: shape.origin(&end.origin),
                end,
                shape,
                shards: count,
                resources: resources.clone(),
            },
            due: BTreeMap::new(),
            layers: VecDeque::new(),
            keeps_layers: false,
            work: 0,
            scratch: Scratch::default(),
        }
    }

    /// Starts the search from the states of an origin in these tiles.
    pub fn seed_from(&mut self, origin: &Origin, keys: Vec<Key>) -> Result<()> {
        let (bits, lines, memory) = (
            self.setting.shape.origin(origin),
            self.setting.shape.lines,
            self.setting.resources.reservation(),
        );
        let layer = Arc::new(Layer {
            distance: 0,
            states: 0,
            time: 0,
            keys: Vec::new(),
            bits,
            lines,
            memory,
        });
        let mut by_time = BTreeMap::new();
        for key in keys {
            let mail = by_time
                .entry(self.setting.end.potential.at(key))
                .or_insert_with(|| self.setting.mail(&layer));
            self.setting.post(mail, Letter { to: key, from: 0, way: ORIGIN, element: 0 })?;
        }
        by_time
            .into_iter()
            .for_each(|(time, mail)| self.due.entry((time, 0)).or_default().push(mail));
        Ok(())
    }

    /// The layers of the latest time.
    pub fn newest(&self) -> Vec<&Layer> {
        let time = self.layers.back().map(|layer| layer.time);
        self.layers.iter().filter(|layer| Some(layer.time) == time).map(|layer| &**layer).collect()
    }

    #[inline]
    fn tile(&self, key: Key) -> Option<&Tile> {
        self.shards[self.setting.shard_of(key)].tiles.get(&key)
    }

    /// A lower bound on the distance of a tile's states, if the wave has any of them.
    #[inline]
    pub fn nearest(&self, key: Key) -> Option<u64> {
        let End { blocks, origin, .. } = &self.setting.end;
        if origin.touches(blocks, key) { Some(0) } else { self.tile(key).map(|tile| tile.nearest) }
    }

    /// Whether the wave has any of these states of a tile.
    #[inline(always)]
    pub fn holds_any<S: Simd>(&self, simd: S, key: Key, bits: &[Line]) -> bool {
        match self.tile(key) {
            Some(Tile { seen: Some(seen), .. }) => shape::overlap(simd, bits, seen),
            Some(_) => true,
            None => self.holds_at_origin(simd, key, bits),
        }
    }

    #[inline(always)]
    fn holds_at_origin<S: Simd>(&self, simd: S, key: Key, bits: &[Line]) -> bool {
        self.setting.end.origin.touches(&self.setting.end.blocks, key)
            && shape::overlap(simd, bits, &self.setting.origin_bits)
    }

    /// The least distance that the wave has for any of these states.
    fn least_distance(&self, contacts: &FxHashMap<Key, &[Line]>) -> Option<u64> {
        dispatch!(self.setting.resources.level(), simd => {
            if contacts.iter().any(|(&key, bits)| self.holds_at_origin(simd, key, bits)) {
                return Some(0);
            }
            let is_met = |(key, bits): (Key, &[Line])| contacts.get(&key).is_some_and(|theirs| shape::overlap(simd, bits, theirs));
            self.layers.iter().filter(|layer| layer.tiles().any(is_met)).map(|layer| layer.distance).min()
        })
    }
}

impl Wave for TileWave {
    fn seed(&mut self, keys: Vec<Key>) -> Result<()> {
        self.seed_from(&self.setting.end.origin.clone(), keys)
    }

    fn time(&self) -> Option<i64> {
        self.due.keys().next().map(|due| due.0)
    }

    fn work(&self) -> u64 {
        self.work.div_ceil(16)
    }

    fn advance(&mut self, aim: Aim<'_, Self>, watch: &Watch) -> Result<Option<u64>> {
        let (Some(time), mut best) = (self.time(), None) else { return Ok(None) };
        while !self.keeps_layers
            && self.layers.pop_front_if(|layer| layer.time < time - remembered(aim)).is_some()
        {
        }
        while let Some(entry) = self.due.first_entry().filter(|entry| entry.key().0 == time) {
            let ((_, distance), mail) = entry.remove_entry();
            let letters: usize = mail.iter().flat_map(|mail| &mail.letters).map(Vec::len).sum();
            self.work += letters as u64;
            let (setting, shards) = (&self.setting, self.shards.iter_mut().enumerate().collect());
            let outcomes = setting.resources.map(
                shards,
                letters >= MIN_PARALLEL_LETTERS,
                &self.scratch,
                |padded, (index, shard)| {
                    let task = Task { setting, mail: &mail, index, time, distance, aim, watch };
                    dispatch!(setting.resources.level(), simd => task.run(simd, shard, padded))
                },
            )?;
            drop(mail);
            let contacts = outcomes
                .iter()
                .flat_map(|o| o.contacts.iter().map(|&at| (o.layer.keys[at], o.layer.bits(at))));
            let contacts: FxHashMap<Key, &[Line]> = contacts.collect();
            if let (Aim::Meeting(other), false) = (aim, contacts.is_empty()) {
                best = best
                    .into_iter()
                    .chain(other.least_distance(&contacts).map(|rest| distance + rest))
                    .min();
            }
            for Outcome { layer, mail, .. } in outcomes {
                self.layers.push_back(layer);
                for (delay, mail) in (0..).zip(mail).filter(|(_, mail)| mail.memory.bytes() > 0) {
                    self.due.entry((time + delay, distance + 1)).or_default().push(mail);
                }
            }
        }
        Ok(best)
    }

    fn reached_of(&self, origin: &Origin) -> Vec<Key> {
        let keys = self.shards.iter().flat_map(|shard| shard.tiles.keys().copied());
        keys.filter(|&key| origin.touches(&self.setting.end.blocks, key)).collect()
    }

    fn keep_distances(&mut self) {
        self.keeps_layers = true;
    }

    fn save(&self, out: &mut Output) -> io::Result<()> {
        self.write(out)
    }

    fn load(&mut self, input: &mut Input) -> Result<()> {
        self.restore(input)
    }

    fn into_guide(self) -> Result<Box<dyn Guide>> {
        drop(self.shards);
        let Setting { end, shape, resources, .. } = self.setting;
        Ok(Box::new(TileGuide::new(end.blocks, shape, self.layers.into(), &resources)?))
    }
}

fn remembered(aim: Aim<'_, TileWave>) -> i64 {
    if matches!(aim, Aim::Meeting(_)) { REMEMBERED_TIME } else { 0 }
}
