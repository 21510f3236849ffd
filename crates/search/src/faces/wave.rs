//! The frontier of a search on faces: which blocks are due, and which are finished.

mod remote;
mod saved;

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::Mutex;

use hanoigraph_puzzle::{Error, Peg, Result};
use rustc_hash::FxHashMap;

use super::guide::FaceGuide;
use super::label::{Label, Labels};
use super::quad::Inside;
use super::store::{Store, Stored};
use super::terrain::Terrain;
use super::visit::{Visit, Visitor};
use super::{Engine, geometry};
use crate::blocks::Key;
use crate::checkpoint::{Input, Output};
use crate::origin::Origin;
use crate::scratch::Scratch;
use crate::two_ends::{Aim, End, Wave};
use crate::{Guide, Reservation, Resources, Watch, lock};
use remote::{News, Remote};

/// Visits to fewer labels than this, in all, stay on one thread.
const MIN_PARALLEL_LABELS: usize = 1 << 15;

/// A step makes at most this many visits, to blocks that take at most one part in this many of
/// the budget. That bounds the calls, letters and packed labels that wait to be dealt with.
const MAX_VISITS: usize = 1 << 12;
const STEP_SHARE: u64 = 128;

/// What a block costs besides its entries in the wave's tables: its place on the disk.
const SPILLED_BLOCK_BYTES: u64 = 128;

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
        labels: Stored<L>,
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
    /// The distance of its farthest face state.
    pub greatest: u64,
    pub labels: Stored<L>,
}

/// A search on faces from one end.
pub(super) struct FaceWave<L> {
    pub end: End,
    pub inside: Inside<L>,
    /// For each symmetry and face: the face's image, and whether it is turned back to front.
    pub images: Vec<Vec<(usize, bool)>>,
    /// The potential, where the end's own is zero.
    pub terrain: Option<Terrain<L>>,
    pub store: Store<L>,
    pub remote: Option<Remote<L>>,
    pub resources: Resources,
    numbers: FxHashMap<Key, u32>,
    blocks: Vec<Block<L>>,
    /// Blocks by `due` and by `ends`. An entry that no longer agrees with its block is stale.
    due: BTreeMap<i64, Vec<u32>>,
    ending: BTreeMap<i64, Vec<u32>>,
    /// Blocks in the order in which their labels came into memory, if there is a disk.
    resident: VecDeque<u32>,
    most_visits: usize,
    keeps_labels: bool,
    work: u64,
    scratch: Scratch<Visitor<L>>,
    memory: Reservation,
}

impl<L: Label> FaceWave<L> {
    pub fn new(engine: Engine<'_>, end: End, inside: Inside<L>) -> Self {
        let (resources, faces) = (engine.resources, &inside.table().faces);
        let store = Store::new(inside.table(), resources, engine.watch);
        let most_visits = resources.budget() / STEP_SHARE / store.pool.slot_bytes() as u64;
        let images = |element: &Vec<u16>| {
            (0..faces.len()).map(|face| geometry::image(faces, element, face)).collect()
        };
        Self {
            images: end.blocks.group.elements().iter().map(images).collect(),
            store,
            terrain: None,
            remote: None,
            end,
            inside,
            resources: resources.clone(),
            numbers: FxHashMap::default(),
            blocks: Vec::new(),
            due: BTreeMap::new(),
            ending: BTreeMap::new(),
            resident: VecDeque::new(),
            most_visits: (most_visits as usize).clamp(2, MAX_VISITS),
            keeps_labels: false,
            work: 0,
            scratch: Scratch::default(),
            memory: resources.reservation(),
        }
    }

    /// Makes finished blocks keep their floors, which a guide's corridor needs.
    pub fn for_guide(mut self) -> Self {
        self.store.keeps_floors = true;
        self
    }

    /// Shares the blocks with the job's team, if it has one.
    pub fn shared(self, watch: &Watch, mirror: Option<&[Peg]>) -> Self {
        let remote =
            |team| Remote::new(team, mirror, self.inside.table().face_len, &self.resources);
        Self { remote: watch.shared_team().map(remote), ..self }
    }

    fn is_finished(&self, key: Key) -> bool {
        self.block(key)
            .is_some_and(|block| matches!(*lock(&block.content), Content::Finished { .. }))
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
            self.memory.grow(if self.store.has_disk() { SPILLED_BLOCK_BYTES } else { 0 })?;
        }
        let block = &mut self.blocks[number as usize];
        if time < block.due {
            block.due = time;
            self.memory.push(self.due.entry(time).or_default(), number)?;
        }
        Ok(())
    }

    /// Has a block finished at `time`, unless it changes before.
    fn end_at(&mut self, number: u32, time: i64) -> Result<()> {
        self.blocks[number as usize].ends = time;
        self.memory.push(self.ending.entry(time).or_default(), number)
    }

    /// Takes at most `most` of the blocks that are due, or that end, before `time`.
    fn take(&mut self, is_ending: bool, time: i64, most: usize) -> Vec<u32> {
        let queue = if is_ending { &mut self.ending } else { &mut self.due };
        let mut taken = Vec::new();
        while let Some(mut entry) =
            queue.first_entry().filter(|entry| *entry.key() < time && taken.len() < most)
        {
            let Some(number) = entry.get_mut().pop() else { unreachable!("no list is empty") };
            let block = &mut self.blocks[number as usize];
            let planned = if is_ending { &mut block.ends } else { &mut block.due };
            if planned == entry.key() {
                *planned = NEVER;
                taken.push(number);
            }
            if entry.get().is_empty() {
                self.memory.shrink(4 * entry.remove().capacity() as u64);
            }
        }
        taken
    }

    /// Moves blocks to disk until this many can come into memory. The oldest go first, but those
    /// that wait for a visit are passed over while others are near at hand.
    fn make_room(&mut self, blocks: usize) -> Result<()> {
        let wanted = blocks.saturating_sub(self.store.room());
        let (mut cold, mut passes) = (Vec::new(), self.resident.len().min(8 * wanted));
        while let Some(number) = self.resident.pop_front_if(|_| cold.len() < wanted) {
            let block = &self.blocks[number as usize];
            if !matches!(
                *lock(&block.content),
                Content::Labelled { labels: Stored::InMemory(_), .. }
            ) {
                continue;
            }
            if block.due != NEVER && passes > 0 {
                passes -= 1;
                self.resident.push_back(number);
            } else {
                cold.push(block);
            }
        }
        let cool = |_: &mut _, block: &Block<L>| match &mut *lock(&block.content) {
            Content::Labelled { labels, .. } => self.store.cool(labels),
            _ => Ok(()),
        };
        self.resources.map(cold, true, &self.scratch, cool).map(drop)
    }

    /// Visits some of the blocks that are due next, and gives the best meeting seen.
    pub fn visit_due(&mut self, aim: Aim<'_, Self>, watch: &Watch) -> Result<Option<u64>> {
        let Some(time) = self.time() else { return Ok(None) };
        if time > MAX_TIME {
            return Err(Error::limit("a search goes at most 2^31 moves deep"));
        }
        let (window, len) = (self.inside.table().window() as i64, self.inside.table().len);
        let mut numbers = self.take(false, time + (window / 10).max(1), self.most_visits);
        // A terrain's slopes spread a block's offers over more time, so fewer are worth taking early.
        let window = if self.terrain.is_some() { (window * 3 / 5).max(2) } else { window };
        self.make_room(numbers.len())?;
        // Neighbours have near keys, and find each other in the cache.
        numbers.sort_unstable_by_key(|&number| self.blocks[number as usize].key);
        let is_large = numbers.len() * (len + 1000) >= MIN_PARALLEL_LABELS;
        let reports =
            self.resources.map(numbers.clone(), is_large, &self.scratch, |visitor, number| {
                watch.check()?;
                let block = &self.blocks[number as usize];
                visitor.visit(Visit { wave: self, block, time, until: time + window, aim })
            })?;
        let mut news = News::default();
        for (number, report) in numbers.into_iter().zip(reports) {
            news.work += (len / 64 + 20 + report.sources) as u64;
            news.meeting = news.meeting.into_iter().chain(report.meeting).min();
            let from = self.blocks[number as usize].key;
            for (face, call) in report.calls.into_iter().enumerate() {
                let Some((to, due)) = call else { continue };
                self.call_across(from, face, to, due.max(time))?;
            }
            if let Some(due) = report.again {
                self.call(from, due.max(time))?;
            }
            if let Some(ends) = report.ends.filter(|_| !self.keeps_labels) {
                self.end_at(number, ends)?;
            }
            self.resident.extend((report.took_memory && self.store.has_disk()).then_some(number));
        }
        let news = self.exchange(news)?;
        self.work += news.work;
        Ok(news.meeting)
    }

    /// Whether any block waits for [`FaceWave::take_finished`].
    pub fn has_finished(&self) -> bool {
        self.ending.keys().next().is_some_and(|&ends| ends < self.time().unwrap_or(NEVER))
    }

    /// Removes the labels of at most `most` of the blocks that are finished.
    pub fn take_finished(&mut self, most: usize) -> Result<Vec<Finished<L>>> {
        let (time, mut finished, mut buffer) =
            (self.time().unwrap_or(NEVER), Vec::new(), Labels::default());
        while let Some(ends) =
            self.ending.keys().next().copied().filter(|&ends| ends < time && finished.len() < most)
        {
            for number in self.take(true, ends + 1, most - finished.len()) {
                let Block { key, potential, ref content, .. } = self.blocks[number as usize];
                let mut content = lock(content);
                let Content::Labelled { base, labels } = std::mem::take(&mut *content) else {
                    unreachable!("only a labelled block has an end")
                };
                let whole = if self.store.keeps_floors {
                    self.store.whole(&labels, &mut buffer)?
                } else {
                    &[]
                };
                let floors = whole.chunks_exact(L::LANES).map(|piece| self.inside.least(piece));
                *content = self.finished(base, floors.collect())?;
                finished.push(Finished {
                    key,
                    base,
                    greatest: (ends - potential - 2) as u64,
                    labels,
                });
                if let Some(remote) = &mut self.remote {
                    (0..6).for_each(|face| drop(remote.ghosts.remove(&(key, face))));
                }
            }
        }
        Ok(finished)
    }

    fn finished(&self, base: u64, floors: Box<[L]>) -> Result<Content<L>> {
        self.memory.grow(size_of_val(&*floors) as u64 * 9 / 8)?;
        Ok(Content::Finished { base, floors })
    }

    /// Reads a block's base and labels, if it has any. A block of the origin has, even unseeded.
    #[inline(always)]
    pub fn read<T>(
        &self,
        key: Key,
        buffer: &mut Labels<L>,
        read: impl FnOnce(u64, &[L]) -> T,
    ) -> Result<Option<T>> {
        let content = self.block(key).map(|block| lock(&block.content));
        let (base, labels) = match content.as_deref() {
            Some(Content::Labelled { base, labels }) => (*base, self.store.whole(labels, buffer)?),
            Some(Content::Finished { .. }) => return Ok(None),
            _ if self.end.origin.touches(&self.end.blocks, key) => (0, self.inside.origin_labels()),
            _ => return Ok(None),
        };
        Ok(Some(read(base, labels)))
    }
}

impl<L: Label> Wave for FaceWave<L> {
    fn seed(&mut self, keys: Vec<Key>) -> Result<()> {
        for key in keys {
            if self
                .remote
                .as_ref()
                .is_none_or(|remote| remote.other_owner(&self.end.blocks, key).is_none())
            {
                self.call(key, self.end.potential.at(key))?;
            }
        }
        self.exchange(News::default()).map(drop)
    }

    fn time(&self) -> Option<i64> {
        self.remote.as_ref().map_or_else(|| self.due.keys().next().copied(), |remote| remote.time)
    }

    fn work(&self) -> u64 {
        self.work.div_ceil(32)
    }

    fn advance(&mut self, aim: Aim<'_, Self>, watch: &Watch) -> Result<Option<u64>> {
        let best = self.visit_due(aim, watch)?;
        if matches!(aim, Aim::Meeting(_) | Aim::Mirror(_)) {
            self.take_finished(usize::MAX)?;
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

    fn save(&self, out: &mut Output) -> io::Result<()> {
        self.write(out)
    }

    fn load(&mut self, input: &mut Input) -> Result<()> {
        self.restore(input)
    }

    fn into_guide(self) -> Result<Box<dyn Guide>> {
        Ok(Box::new(FaceGuide::new(self)))
    }
}
