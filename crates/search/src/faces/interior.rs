//! The census: every finished block is cut into leaves, whose insides are filled in and counted
//! a vector's worth at a time.

use std::io;

use fearless_simd::{Simd, dispatch, prelude::*};
use hanoigraph_puzzle::Result;

use super::circuit::{self, Circuit, WHOLE_DISKS};
use super::label::{Label, Labels, load, splat};
use super::quad::{Inside, Quad};
use super::store::Store;
use super::sweep::{Harvest, sweep};
use super::wave::Finished;
use super::{Engine, Stop};
use crate::Subject;
use crate::checkpoint::{Input, Output, Run, put, take};
use crate::scratch::Scratch;
use crate::team::share;
use crate::two_ends::End;

/// What the circuit takes while it is built, for each state of a leaf.
const CIRCUIT_BYTES: u64 = 256;

/// So many labels are counted in one pass.
const AT_ONCE: usize = 4;

/// Blocks of about this many states, for each thread, are counted between two chances to save.
const STATES_AT_ONCE: usize = 1 << 31;

/// What all threads share.
struct Counter<'a, L> {
    inside: &'a Inside<L>,
    circuit: Circuit<L>,
    leaf: usize,
    /// For each face state of a leaf: its label's index, and its place in the leaf's level.
    face_states: Vec<(usize, usize)>,
}

/// One thread's working space.
#[derive(Default)]
struct Desk<L> {
    quads: Vec<Quad<L>>,
    leaves: Leaves<L>,
    buffer: Labels<L>,
}

/// The census of the blocks that are finished.
struct Tally<'a, L> {
    engine: Engine<'a>,
    end: &'a End,
    counter: Counter<'a, L>,
    scratch: Scratch<Desk<L>>,
    census: Vec<u64>,
}

/// Leaves of one block that wait to be counted, one in each lane.
#[derive(Default)]
struct Leaves<L> {
    /// The circuit's levels, from that of the smallest blocks up to that of the leaves.
    levels: Vec<Labels<L>>,
    waiting: usize,
    /// The states counted in this block: entry `i` of row `r` is for the label `r + i`. Rows never
    /// overlap, so an update need not wait for the one before.
    counts: Vec<[u32; AT_ONCE]>,
}

pub(super) fn census<L: Label>(
    engine: Engine<'_>,
    end: &End,
    subject: &Subject,
    leaf: usize,
) -> Result<Vec<u64>, Stop> {
    let setup = engine.sweep_setup::<L>(end, subject)?;
    let (inside, leaf) = (Inside::<L>::new(engine, end)?, leaf.min(end.blocks.small));
    let state_bytes = CIRCUIT_BYTES + 32 * engine.resources.threads() as u64;
    let _memory = engine.resources.reserve(state_bytes << (2 * leaf))?;
    let table = &inside.tables[leaf];
    let indices = (0..table.faces.len())
        .flat_map(|face| (0..1 << leaf).map(move |entry| face * table.face_len + entry));
    let circuit = Circuit::new(engine, &end.blocks.rules, leaf)?;
    let places = circuit::face_states(&table.faces, leaf).map(|state| circuit.place(leaf, state));
    let counter =
        Counter { inside: &inside, leaf, face_states: indices.zip(places).collect(), circuit };

    let mut tally = Tally { engine, end, counter, scratch: Scratch::default(), census: Vec::new() };
    sweep(engine, end, &inside, Run::new(engine.watch, Some(subject.clone()), setup), &mut tally)?;

    let mut census = Vec::new();
    share(engine.watch.team(), tally.census).iter().for_each(|part| add(&mut census, 0, 1, part));
    while census.pop_if(|count| *count == 0).is_some() {}
    Ok(census)
}

/// Adds counts that start at a distance, `weight` times over.
fn add(census: &mut Vec<u64>, distance: usize, weight: u64, counts: &[u64]) {
    census.resize(census.len().max(distance + counts.len()), 0);
    census[distance..].iter_mut().zip(counts).for_each(|(total, count)| *total += weight * count);
}

impl<L: Label> Harvest<L> for Tally<'_, L> {
    fn most(&self) -> usize {
        (STATES_AT_ONCE >> (2 * self.end.blocks.small)).min(256) * self.engine.resources.threads()
    }

    fn take(&mut self, finished: Vec<Finished<L>>, store: &Store<L>) -> Result<(), Stop> {
        let (Self { engine, counter, .. }, End { blocks, origin, .. }) = (&*self, self.end);
        let counted = engine.resources.map(finished, true, &self.scratch, |desk, block| {
            engine.watch.check()?;
            let Desk { quads, leaves, buffer } = desk;
            quads.resize_with(blocks.small, Quad::default);
            if leaves.levels.is_empty() {
                let level = |disks| Labels::new(L::LANES * counter.circuit.len(disks));
                leaves.levels = (counter.leaf.min(WHOLE_DISKS)..=counter.leaf).map(level).collect();
            }
            let labels = store.whole(&block.labels, buffer)?;
            let outcome = counter.cut(labels, origin.touches(blocks, block.key), quads, leaves);
            let outcome = outcome.and_then(|()| counter.count(leaves));
            Ok(outcome.map(|()| (block.key, block.base, leaves.take_counts())))
        })?;
        for outcome in counted {
            let (key, base, counts) = outcome?;
            add(&mut self.census, base as usize, blocks.class_size(key), &counts);
        }
        Ok(())
    }

    fn save(&self, _: &Store<L>, out: &mut Output) -> io::Result<()> {
        put(out, &self.census)
    }

    fn load(&mut self, _: &Store<L>, input: &mut Input) -> Result<()> {
        take(input).map(|census| self.census = census)
    }
}

impl<L: Label> Counter<'_, L> {
    /// Cuts a block of as many disks as there are `quads`. The circuit knows no ways from an
    /// origin within a leaf, so that leaf is cut down to single states.
    fn cut(
        &self,
        labels: &[L],
        has_origin: bool,
        quads: &mut [Quad<L>],
        leaves: &mut Leaves<L>,
    ) -> Result<(), Stop> {
        let disks = quads.len();
        if disks == self.leaf && !has_origin {
            let values =
                &mut leaves.levels.last_mut().expect("leaves have a level")[leaves.waiting..];
            self.face_states
                .iter()
                .for_each(|&(index, place)| values[place * L::LANES] = labels[index]);
            leaves.waiting += 1;
            return if leaves.waiting == L::LANES { self.count(leaves) } else { Ok(()) };
        }
        let Some((quad, deeper)) = quads.split_last_mut() else {
            leaves.make_room(labels[0].get() as usize);
            leaves.counts[labels[0].get() as usize][0] += 1;
            return Ok(());
        };
        self.inside.open(disks, labels, has_origin, quad)?;
        let mut parts = (0..).zip(quad.parts().chunks_exact(quad.parts().len() / 4));
        parts.try_for_each(|(peg, part)| {
            self.cut(part, has_origin && self.inside.origin_enters(disks, peg), deeper, leaves)
        })
    }

    /// Fills in and counts the leaves that wait.
    #[inline(never)]
    fn count(&self, leaves: &mut Leaves<L>) -> Result<(), Stop> {
        if leaves.waiting == 0 {
            return Ok(());
        }
        let counted = WHOLE_DISKS.min(self.leaf);
        dispatch!(self.inside.level, simd => {
            for first in (0..1 << (2 * self.leaf)).step_by(1 << (2 * counted)) {
                // Depth first, so that the states at hand stay in the nearest cache.
                for disks in (counted..self.leaf).rev().filter(|disks| first % (1 << (2 * disks)) == 0) {
                    let [level, above, ..] = &mut leaves.levels[disks - counted..] else { unreachable!() };
                    let part = first >> (2 * disks) & 3;
                    if part == 0 {
                        self.circuit.run(simd, disks + 1, above);
                    }
                    self.circuit.enter(disks, part, above, level);
                }
                let values = &mut leaves.levels[0];
                for disks in (1..=counted).rev() {
                    for block in values.chunks_exact_mut(L::LANES << (2 * disks)) {
                        self.circuit.run(simd, disks, block);
                    }
                }
                leaves.count_block(simd)?;
            }
            leaves.waiting = 0;
            Ok(())
        })
    }
}

impl<L: Label> Leaves<L> {
    fn make_room(&mut self, label: usize) {
        self.counts.resize(self.counts.len().max(label + 1), [0; AT_ONCE]);
    }

    /// The states counted since the last call, by label.
    fn take_counts(&mut self) -> Vec<u64> {
        let mut counts = vec![0; self.counts.len() + AT_ONCE];
        for (label, row) in self.counts.drain(..).enumerate() {
            counts[label..].iter_mut().zip(row).for_each(|(count, more)| *count += u64::from(more));
        }
        counts
    }

    /// Counts the lowest level in every lane at once, by height above the lane's least. It has at
    /// most 256 states, and they are not all equally far, so a count fits a byte.
    #[inline(always)]
    fn count_block<S: Simd>(&mut self, simd: S) -> Result<(), Stop> {
        let (zero, one) = (splat(simd, L::default()), splat(simd, L::of(1)));
        let (mut low, mut high) = (splat(simd, L::NONE), zero);
        for value in self.levels[0].chunks_exact(L::LANES) {
            let value = load(simd, value, 0);
            (low, high) = (low.min(value), high.max(value));
        }
        let in_use = L::Piece::<S>::from_fn(simd, |lane| L::of(lane as u64))
            .simd_lt(splat(simd, L::of(self.waiting as u64)));
        let (top, heights) = (
            in_use.select(high, zero).reduce_max(),
            in_use.select(high - low, zero).reduce_max().get() as usize + 1,
        );
        if top == L::NONE {
            return Err(Stop::TooNarrow);
        }
        self.make_room(top.get() as usize + heights);
        let values = &self.levels[0];
        for height in (0..heights).step_by(AT_ONCE) {
            let (mut wanted, mut sums) = ([zero; AT_ONCE], [zero; AT_ONCE]);
            for (step, wanted) in wanted.iter_mut().enumerate() {
                *wanted = low.saturating_add(splat(simd, L::of((height + step) as u64)));
            }
            for value in values.chunks_exact(L::LANES) {
                let value = load(simd, value, 0);
                for (sum, &wanted) in sums.iter_mut().zip(&wanted) {
                    *sum = value.simd_eq(wanted).select(*sum + one, *sum);
                }
            }
            for (lane, low) in low.as_slice()[..self.waiting].iter().enumerate() {
                let counts = &mut self.counts[low.get() as usize + height];
                for (count, sum) in counts.iter_mut().zip(&sums) {
                    *count += sum[lane].get() as u32;
                }
            }
        }
        Ok(())
    }
}
