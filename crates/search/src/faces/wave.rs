//! The frontier of a search on faces: which blocks are due, and which are finished.

use std::collections::BTreeMap;
use std::sync::Mutex;

use hanoigraph_puzzle::{Error, Result};
use rustc_hash::FxHashMap;

use super::geometry;
use super::guide::FaceGuide;
use super::label::Label;
use super::quad::Inside;
use super::visit::{Visit, Visitor};
use crate::blocks::Key;
use crate::origin::Origin;
use crate::pool::{Pool, Slot};
use crate::scratch::Scratch;
use crate::two_ends::{Aim, End, Wave};
use crate::{Guide, Reservation, Resources, Watch, lock};

/// Visits to fewer labels than this, in all, stay on one thread.
const MIN_PARALLEL_LABELS: usize = 1 << 15;

/// Visits are made this many at a time, which bounds the calls that wait to be entered.
const MAX_VISITS: usize = 1 << 12;

/// The greatest time, at which a 32-bit label plus a table's distance still fits.
const MAX_TIME: i64 = 1 << 31;

const NEVER: i64 = i64::MAX;

/// What a wave holds of one block.
#[derive(Default)]
pub(super) enum Content<L> {
    #[default]
    Unvisited,
    Labelled {
        base: u64,
        labels: Slot<L>,
    },
    /// No offer can change it, and its neighbours have taken all of its own. `floors` has the
    /// least label of each piece, if the wave keeps those.
    Finished {
        base: u64,
        floors: Box<[L]>,
    },
}

pub(super) struct Block<L> {
    pub key: Key,
    pub potential: i64,
    /// The time of its next visit, and the time at which it is finished if it stays as it is.
    due: i64,
    ends: i64,
    pub content: Mutex<Content<L>>,
}

/// A finished block, on its way out of a wave.
pub(super) struct Finished<L> {
    pub key: Key,
    pub base: u64,
    pub labels: Slot<L>,
}

/// A search on faces from one end.
pub(super) struct FaceWave<L> {
    pub end: End,
    pub inside: Inside<L>,
    /// For each symmetry and face: the face's image, and whether it is turned back to front.
    pub images: Vec<Vec<(usize, bool)>>,
    pub pool: Pool<L>,
    pub resources: Resources,
    numbers: FxHashMap<Key, u32>,
    blocks: Vec<Block<L>>,
    /// Blocks by `due` and by `ends`. An entry that no longer agrees with its block is stale.
    due: BTreeMap<i64, Vec<u32>>,
    ending: BTreeMap<i64, Vec<u32>>,
    keeps_labels: bool,
    work: u64,
    scratch: Scratch<Visitor<L>>,
    memory: Reservation,
}

impl<L: Label> FaceWave<L> {
    pub fn new(end: End, inside: Inside<L>, resources: &Resources) -> Self {
        let faces = &inside.table().faces;
        let images = |element: &Vec<u16>| {
            (0..faces.len()).map(|face| geometry::image(faces, element, face)).collect()
        };
        Self {
            images: end.blocks.group.elements().iter().map(images).collect(),
            pool: Pool::new(inside.table().len, resources),
            end,
            inside,
            resources: resources.clone(),
            numbers: FxHashMap::default(),
            blocks: Vec::new(),
            due: BTreeMap::new(),
            ending: BTreeMap::new(),
            keeps_labels: false,
            work: 0,
            scratch: Scratch::default(),
            memory: resources.reservation(),
        }
    }

    #[inline]
    pub fn block(&self, key: Key) -> Option<&Block<L>> {
        self.numbers.get(&key).map(|&number| &self.blocks[number as usize])
    }

    /// Has a block visited no later than `time`.
    fn call(&mut self, key: Key, time: i64) -> Result<()> {
        self.memory.make_room(&mut self.numbers)?;
        let next = self.blocks.len() as u32;
        let number = *self.numbers.entry(key).or_insert(next);
        if number == next {
            let block = Block {
                key,
                potential: self.end.potential.at(key),
                due: NEVER,
                ends: NEVER,
                content: Mutex::default(),
            };
            self.memory.push(&mut self.blocks, block)?;
        }
        let block = &mut self.blocks[number as usize];
        if time < block.due {
            block.due = time;
            self.memory.push(self.due.entry(time).or_default(), number)?;
        }
        Ok(())
    }

    /// Takes the blocks that are due, or that end, before `time`.
    fn take(&mut self, is_ending: bool, time: i64) -> Vec<u32> {
        let queue = if is_ending { &mut self.ending } else { &mut self.due };
        let mut taken = Vec::new();
        while let Some(entry) = queue.first_entry().filter(|entry| *entry.key() < time) {
            let (time, numbers) = entry.remove_entry();
            self.memory.shrink(4 * numbers.capacity() as u64);
            taken.extend(numbers.into_iter().filter(|&number| {
                let block = &mut self.blocks[number as usize];
                let entry = if is_ending { &mut block.ends } else { &mut block.due };
                let is_true = *entry == time;
                *entry = if is_true { NEVER } else { *entry };
                is_true
            }));
        }
        taken
    }

    /// Visits the blocks that are due next, and gives the best meeting seen.
    pub fn visit_due(&mut self, aim: Aim<'_, Self>, watch: &Watch) -> Result<Option<u64>> {
        let Some(time) = self.time() else { return Ok(None) };
        if time > MAX_TIME {
            return Err(Error::limit("a search goes at most 2^31 moves deep"));
        }
        let (window, len) = (self.inside.table().window() as i64, self.inside.table().len);
        let (mut numbers, mut best) = (self.take(false, time + (window / 10).max(1)), None);
        // Neighbours have near keys, and find each other in the cache.
        numbers.sort_unstable_by_key(|&number| self.blocks[number as usize].key);
        for numbers in numbers.chunks(MAX_VISITS) {
            let is_large = numbers.len() * (len + 1000) >= MIN_PARALLEL_LABELS;
            let reports = self.resources.map(
                numbers.to_vec(),
                is_large,
                &self.scratch,
                |visitor, number| {
                    watch.check()?;
                    visitor.visit(Visit {
                        wave: self,
                        block: &self.blocks[number as usize],
                        time,
                        until: time + window,
                        aim,
                    })
                },
            )?;
            for (&number, report) in numbers.iter().zip(reports) {
                self.work += (len / 64 + 20 + report.sources) as u64;
                best = best.into_iter().chain(report.meeting).min();
                report
                    .calls
                    .into_iter()
                    .flatten()
                    .try_for_each(|(key, due)| self.call(key, due.max(time)))?;
                if let Some(ends) = report.ends.filter(|_| !self.keeps_labels) {
                    self.blocks[number as usize].ends = ends;
                    self.memory.push(self.ending.entry(ends).or_default(), number)?;
                }
            }
        }
        Ok(best)
    }

    /// Removes the labels of the blocks that are finished, leaving their floors if asked to.
    pub fn take_finished(&mut self, keeps_floors: bool) -> Result<Vec<Finished<L>>> {
        let mut finished = Vec::new();
        for number in self.take(true, self.time().unwrap_or(NEVER)) {
            let block = &self.blocks[number as usize];
            let mut content = lock(&block.content);
            if let Content::Labelled { base, labels } = std::mem::take(&mut *content) {
                let pieces = labels.chunks_exact(L::LANES).filter(|_| keeps_floors);
                let floors: Box<[L]> = pieces.map(|piece| self.inside.least(piece)).collect();
                self.memory.grow(size_of_val(&*floors) as u64 * 9 / 8)?;
                *content = Content::Finished { base, floors };
                finished.push(Finished { key: block.key, base, labels });
            }
        }
        Ok(finished)
    }

    /// Reads a block's base and labels, if it has any. A block of the origin has, even unseeded.
    pub fn read<T>(&self, key: Key, read: impl FnOnce(u64, &[L]) -> T) -> Option<T> {
        match self.block(key).map(|block| lock(&block.content)).as_deref() {
            Some(Content::Labelled { base, labels }) => Some(read(*base, labels)),
            Some(Content::Finished { .. }) => None,
            _ => self
                .end
                .origin
                .touches(&self.end.blocks, key)
                .then(|| read(0, self.inside.origin_labels())),
        }
    }
}

impl<L: Label> Wave for FaceWave<L> {
    fn seed(&mut self, keys: Vec<Key>) -> Result<()> {
        keys.into_iter().try_for_each(|key| self.call(key, self.end.potential.at(key)))
    }

    fn time(&self) -> Option<i64> {
        self.due.keys().next().copied()
    }

    fn work(&self) -> u64 {
        self.work.div_ceil(32)
    }

    fn advance(&mut self, aim: Aim<'_, Self>, watch: &Watch) -> Result<Option<u64>> {
        let best = self.visit_due(aim, watch)?;
        if matches!(aim, Aim::Meeting(_)) {
            self.take_finished(true)?;
        }
        Ok(best)
    }

    fn reached_of(&self, origin: &Origin) -> Vec<Key> {
        self.blocks
            .iter()
            .map(|block| block.key)
            .filter(|&key| origin.touches(&self.end.blocks, key))
            .collect()
    }

    fn keep_distances(&mut self) {
        self.keeps_labels = true;
    }

    fn into_guide(self) -> Result<Box<dyn Guide>> {
        Ok(Box::new(FaceGuide::new(self)))
    }
}
