//! The farthest states, found by opening only the blocks that could hold one.
//!
//! No state is further than a fixed depth from the nearest face of its block, so a block's
//! greatest label plus that depth bounds all its states.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hanoigraph_puzzle::Result;

use super::label::{Label, Labels};
use super::quad::{Inside, Quad};
use super::store::Store;
use super::sweep::{Harvest, sweep};
use super::wave::Finished;
use super::{Engine, Stop};
use crate::checkpoint::{Input, Output, Run, put, take};
use crate::farthest::Gatherer;
use crate::scratch::Scratch;
use crate::team::share;
use crate::two_ends::End;
use crate::{Farthest, Subject, lock};

/// Branch and bound over the parts of blocks.
struct Climb<'a, L> {
    inside: &'a Inside<L>,
    /// For 0, 1, … disks: the greatest distance of a state from the faces of its block.
    depths: &'a [u64],
    /// Only states at least this far are of interest.
    wanted: &'a AtomicU64,
    /// Told of each such state, by its number within its block and its distance.
    found: &'a dyn Fn(usize, u64) -> Result<(), Stop>,
    base: u64,
}

impl<L: Label> Climb<'_, L> {
    fn block(
        &self,
        labels: &[L],
        has_origin: bool,
        number: usize,
        quads: &mut [Quad<L>],
    ) -> Result<(), Stop> {
        let (disks, greatest) = (quads.len(), self.base + self.inside.greatest(labels).get());
        if greatest + self.depths[disks] < self.wanted.load(Relaxed) {
            return Ok(());
        }
        let Some((quad, deeper)) = quads.split_last_mut() else {
            return (self.found)(number, greatest);
        };
        self.inside.open(disks, labels, has_origin, quad)?;
        let mut parts: Vec<(u16, &[L])> =
            (0..).zip(quad.parts().chunks_exact(quad.parts().len() / 4)).collect();
        parts.sort_by_cached_key(|(_, part)| std::cmp::Reverse(self.inside.greatest(part)));
        parts.into_iter().try_for_each(|(peg, part)| {
            self.block(
                part,
                has_origin && self.inside.origin_enters(disks, peg),
                4 * number + usize::from(peg),
                deeper,
            )
        })
    }
}

/// Each depth is the farthest state of a block whose labels are all zero, climbed with the
/// depths before it.
fn depths<L: Label>(engine: Engine<'_>, inside: &Inside<L>) -> Result<Vec<u64>, Stop> {
    let (mut depths, mut quads) = (vec![0], Vec::new());
    for table in &inside.tables[1..] {
        let (mut labels, wanted) = (Labels::new(table.len), AtomicU64::new(0));
        labels.fill(L::default());
        quads.push(Quad::default());
        depths.push(L::NONE.get());
        let found = |_, distance: u64| {
            wanted.store(distance + 1, Relaxed);
            Ok(engine.watch.check()?)
        };
        Climb { inside, depths: &depths, wanted: &wanted, found: &found, base: 0 }
            .block(&labels, false, 0, &mut quads)?;
        depths[table.disks] = wanted.into_inner() - 1;
    }
    Ok(depths)
}

/// The finished blocks that could hold a farthest state.
struct Hopefuls<'a, L> {
    engine: Engine<'a>,
    depth: u64,
    /// The greatest distance of a face state.
    best: u64,
    blocks: Vec<Finished<L>>,
}

impl<L: Label> Harvest<L> for Hopefuls<'_, L> {
    fn most(&self) -> usize {
        usize::MAX
    }

    fn take(&mut self, mut finished: Vec<Finished<L>>, store: &Store<L>) -> Result<(), Stop> {
        if let Some(best) =
            finished.iter().map(|block| block.greatest).max().filter(|&best| best > self.best)
        {
            self.best = best;
            self.blocks.retain(|block| block.greatest + self.depth >= best);
        }
        if store.is_spilling() {
            let cool = |(): &mut (), block: &mut Finished<L>| store.cool(&mut block.labels);
            self.engine.resources.map(
                finished.iter_mut().collect(),
                true,
                &Scratch::default(),
                cool,
            )?;
        }
        self.blocks.append(&mut finished);
        Ok(())
    }

    fn save(&self, store: &Store<L>, out: &mut Output) -> io::Result<()> {
        put(out, &(self.best, self.blocks.len() as u64))?;
        self.blocks.iter().try_for_each(|Finished { key, base, greatest, labels }| {
            put(out, &(key, base, greatest, store.packed(labels)?))
        })
    }

    fn load(&mut self, store: &Store<L>, input: &mut Input) -> Result<()> {
        let count: u64;
        (self.best, count) = take(input)?;
        for _ in 0..count {
            let (key, base, greatest, labels) = take(input)?;
            self.blocks.push(Finished { key, base, greatest, labels: store.restore(&labels)? });
        }
        Ok(())
    }
}

pub(super) fn farthest<L: Label>(
    engine: Engine<'_>,
    end: &End,
    subject: &Subject,
    keeps_all: bool,
) -> Result<Farthest, Stop> {
    let setup = engine.sweep_setup::<L>(end, subject)?;
    let inside = Inside::<L>::new(engine, end)?;
    let (depths, small, team) = (depths(engine, &inside)?, end.blocks.small, engine.watch.team());
    let mut hopefuls = Hopefuls { engine, depth: depths[small], best: 0, blocks: Vec::new() };
    let run = Run::new(engine.watch, Some(subject.clone()), setup);
    let store = sweep(engine, end, &inside, run, &mut hopefuls)?;

    hopefuls.blocks.sort_unstable_by_key(|block| std::cmp::Reverse(block.greatest));
    let wanted = AtomicU64::new(share(team, hopefuls.best).into_iter().max().unwrap_or(0));
    let gatherer = Mutex::new(Gatherer::new(keeps_all, engine.resources));
    let scratch = Scratch::<(Vec<Quad<L>>, Labels<L>)>::default();
    let are_whole =
        engine.resources.map(hopefuls.blocks, true, &scratch, |(quads, buffer), block| {
            engine.watch.check()?;
            quads.resize_with(small, Quad::default);
            let Finished { key, base, labels, .. } = block;
            let found = |number: usize, distance: u64| {
                wanted.fetch_max(distance, Relaxed);
                Ok(lock(&gatherer).offer(&end.blocks, key, number, distance)?)
            };
            let climb =
                Climb { inside: &inside, depths: &depths, wanted: &wanted, found: &found, base };
            match climb.block(
                store.whole(&labels, buffer)?,
                end.origin.touches(&end.blocks, key),
                0,
                quads,
            ) {
                Err(Stop::Failed(error)) => Err(error),
                outcome => Ok(outcome.is_ok()),
            }
        })?;
    if share(team, are_whole.contains(&false)).contains(&true) {
        return Err(Stop::TooNarrow);
    }
    Ok(gatherer.into_inner().expect("no thread panicked").finish(team))
}
