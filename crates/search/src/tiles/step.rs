//! One step of a search on tiles.
//!
//! Tiles are dealt among shards, and a step works on all shards at once: each opens the letters
//! that are due for its tiles, keeps the states that are new as a layer, and writes letters that
//! point into that layer. No shard writes to another's tiles, so the outcome does not depend on
//! the threads.

use std::hash::BuildHasher;
use std::sync::Arc;

use fearless_simd::Simd;
use hanoigraph_puzzle::Result;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::layer::Layer;
use super::shape::{self, Line, Shape};
use super::wave::TileWave;
use crate::blocks::Key;
use crate::pool::{Pool, Slot};
use crate::two_ends::{Aim, End};
use crate::{Reservation, Resources, Watch};

/// An offer to a tile of states one move from a tile of a layer.
#[derive(Clone, Copy)]
#[repr(C, packed(8))]
pub(super) struct Letter {
    pub to: Key,
    pub from: u32,
    /// The face crossed, or one of the two values below.
    pub way: u16,
    /// The symmetry that takes the neighbour to `to`.
    pub element: u16,
}

pub(super) const SMALL_MOVES: u16 = u16::MAX;
pub(super) const ORIGIN: u16 = u16::MAX - 1;

/// The letters of one layer that fall due together, for each shard.
pub(super) struct Mail {
    pub layer: Arc<Layer>,
    pub letters: Vec<Vec<Letter>>,
    pub memory: Reservation,
}

pub(super) struct Tile {
    /// `None` once every state has been seen, which is all that a finished tile costs.
    pub seen: Option<Slot<Line>>,
    /// The distance of its nearest state.
    pub nearest: u64,
    pub unseen: u32,
    /// Its place among the tiles of the present step, if it is one of them.
    pub place: u32,
}

pub(super) struct Shard {
    pub tiles: FxHashMap<Key, Tile>,
    pub pool: Pool<Line>,
    pub memory: Reservation,
}

/// What a step reads and no shard changes.
pub(super) struct Setting {
    pub end: End,
    pub shape: Shape,
    pub origin_bits: Vec<Line>,
    pub shards: usize,
    pub resources: Resources,
}

/// One shard's part of a step.
pub(super) struct Outcome {
    pub layer: Arc<Layer>,
    /// By the time that the letters take: 0, 1 or 2.
    pub mail: [Mail; 3],
    /// The places in the layer of tiles that share a state with the other wave.
    pub contacts: Vec<usize>,
}

impl Setting {
    #[inline]
    pub fn shard_of(&self, key: Key) -> usize {
        // The maps use the hash's lowest and highest bits.
        (((FxBuildHasher.hash_one(key) >> 32) as u16) as usize * self.shards) >> 16
    }

    pub fn mail(&self, layer: &Arc<Layer>) -> Mail {
        Mail {
            layer: layer.clone(),
            letters: vec![Vec::new(); self.shards],
            memory: self.resources.reservation(),
        }
    }

    #[inline]
    pub fn post(&self, mail: &mut Mail, letter: Letter) -> Result<()> {
        mail.memory.push(&mut mail.letters[self.shard_of(letter.to)], letter)
    }
}

/// One shard's work in one step.
pub(super) struct Task<'a> {
    pub setting: &'a Setting,
    pub mail: &'a [Mail],
    pub index: usize,
    pub time: i64,
    pub distance: u64,
    pub aim: Aim<'a, TileWave>,
    pub watch: &'a Watch,
}

impl Task<'_> {
    #[inline(always)]
    pub fn run<S: Simd>(
        &self,
        simd: S,
        shard: &mut Shard,
        padded: &mut Vec<Line>,
    ) -> Result<Outcome> {
        let mut layer = self.open_letters(simd, shard, padded)?;
        self.keep_new_states(simd, shard, &mut layer);
        self.write_letters(simd, Arc::new(layer))
    }

    /// Gathers all that is offered to each tile.
    #[inline(always)]
    fn open_letters<S: Simd>(
        &self,
        simd: S,
        shard: &mut Shard,
        padded: &mut Vec<Line>,
    ) -> Result<Layer> {
        let (shape, memory, scratch) = (
            &self.setting.shape,
            self.setting.resources.reservation(),
            self.setting.resources.reservation(),
        );
        let (mut keys, mut places) = (Vec::<Key>::new(), Vec::new());
        for letter in self.mail.iter().flat_map(|mail| &mail.letters[self.index]) {
            self.watch.check()?;
            let key = letter.to;
            let is_wanted = match self.aim {
                Aim::Corridor(other, length) => {
                    other.nearest(key).is_some_and(|rest| self.distance + rest <= length)
                }
                _ => true,
            };
            let mut place = None;
            if is_wanted {
                shard.memory.make_room(&mut shard.tiles)?;
                let fresh = Tile {
                    seen: None,
                    nearest: self.distance,
                    unseen: shape.states as u32,
                    place: u32::MAX,
                };
                let tile = shard.tiles.entry(key).or_insert(fresh);
                if tile.unseen > 0 && keys.get(tile.place as usize) != Some(&key) {
                    tile.place = keys.len() as u32;
                    memory.push(&mut keys, key)?;
                    if tile.seen.is_none() {
                        tile.seen.insert(shard.pool.take()?).fill(Line::default());
                    }
                }
                place = (tile.unseen > 0).then_some(tile.place);
            }
            scratch.push(&mut places, place)?;
        }

        memory.grow((keys.len() * shape.lines * size_of::<Line>()) as u64)?;
        let (mut bits, mut places) =
            (vec![Line::default(); keys.len() * shape.lines], places.into_iter());
        for mail in self.mail {
            for (letter, place) in mail.letters[self.index].iter().zip(&mut places) {
                let Some(place) = place else { continue };
                let (from, into) = (
                    mail.layer.bits(letter.from as usize),
                    &mut bits[place as usize * shape.lines..][..shape.lines],
                );
                match letter.way {
                    SMALL_MOVES => shape.add_small_moves(simd, from, padded, into),
                    ORIGIN => shape::add(into, from),
                    face => shape.add_face(simd, from, face.into(), letter.element.into(), into),
                }
            }
            self.watch.check()?;
        }
        Ok(Layer {
            distance: self.distance,
            states: 0,
            time: self.time,
            keys,
            bits,
            lines: shape.lines,
            memory,
        })
    }

    /// Cuts the layer down to the states not seen before, and to the tiles that have any.
    #[inline(always)]
    fn keep_new_states<S: Simd>(&self, simd: S, shard: &mut Shard, layer: &mut Layer) {
        let (lines, mut kept) = (layer.lines, 0);
        for at in 0..layer.keys.len() {
            let key = layer.keys[at];
            let tile = shard.tiles.get_mut(&key).expect("a letter made the tile");
            let seen = tile.seen.as_mut().expect("a tile of the step is unfinished");
            let fresh = shape::settle(simd, &mut layer.bits[at * lines..][..lines], seen);
            tile.unseen -= fresh as u32;
            if tile.unseen == 0 {
                tile.seen = None;
            }
            if fresh > 0 {
                layer.states += fresh * self.setting.end.blocks.class_size(key);
                layer.keys[kept] = key;
                layer.bits.copy_within(at * lines..(at + 1) * lines, kept * lines);
                kept += 1;
            }
        }
        layer.keys.truncate(kept);
        layer.bits.truncate(kept * lines);
    }

    #[inline(always)]
    fn write_letters<S: Simd>(&self, simd: S, layer: Arc<Layer>) -> Result<Outcome> {
        let Setting { end: End { blocks, potential, .. }, shape, .. } = self.setting;
        let (mut mail, mut contacts) = ([(); 3].map(|()| self.setting.mail(&layer)), Vec::new());
        let own_potential = self.time - self.distance as i64;
        for (at, (key, bits)) in layer.tiles().enumerate() {
            self.watch.check()?;
            if matches!(self.aim, Aim::Meeting(other) if other.holds_any(simd, key, bits)) {
                contacts.push(at);
            }
            let from = at as u32;
            self.setting
                .post(&mut mail[1], Letter { to: key, from, way: SMALL_MOVES, element: 0 })?;
            for link in blocks.links(key) {
                if link.leads_out && shape::overlap(simd, bits, shape.face(link.face)) {
                    let delay = 1 + potential.at(link.neighbour) - own_potential;
                    let (to, elements) = blocks.representative(link.neighbour);
                    for &element in elements {
                        self.setting.post(
                            &mut mail[delay as usize],
                            Letter { to, from, way: link.face as u16, element: element as u16 },
                        )?;
                    }
                }
            }
        }
        Ok(Outcome { layer, mail, contacts })
    }
}
