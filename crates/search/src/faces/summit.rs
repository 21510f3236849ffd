//! The farthest states, found by opening only the blocks that could hold one.
//!
//! No state is further than a fixed depth from the nearest face of its block, so a block's
//! greatest label plus that depth bounds all its states.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::label::{Label, Labels};
use super::quad::{Inside, Quad};
use super::sweep::sweep;
use super::wave::Finished;
use super::{Engine, Stop};
use crate::farthest::Gatherer;
use crate::scratch::Scratch;
use crate::two_ends::End;
use crate::{Farthest, lock};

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

pub(super) fn farthest<L: Label>(
    engine: Engine<'_>,
    end: &End,
    keeps_all: bool,
) -> Result<Farthest, Stop> {
    let inside = Inside::<L>::new(engine, end)?;
    let (depths, small) = (depths(engine, &inside)?, end.blocks.small);
    let (mut best, mut hopefuls) = (0, Vec::<(u64, Finished<L>)>::new());
    sweep(engine, end, &inside, |finished| {
        hopefuls.extend(
            finished
                .into_iter()
                .map(|block| (block.base + inside.greatest(&block.labels).get(), block)),
        );
        best = hopefuls.iter().map(|hopeful| hopeful.0).fold(best, u64::max);
        hopefuls.retain(|hopeful| hopeful.0 + depths[small] >= best);
        Ok(())
    })?;

    hopefuls.sort_unstable_by_key(|hopeful| std::cmp::Reverse(hopeful.0));
    let (wanted, gatherer) =
        (AtomicU64::new(best), Mutex::new(Gatherer::new(keeps_all, engine.resources)));
    let scratch = Scratch::<Vec<Quad<L>>>::default();
    let outcomes = engine.resources.map(
        hopefuls,
        true,
        &scratch,
        |quads, (_, Finished { key, base, labels })| {
            engine.watch.check()?;
            quads.resize_with(small, Quad::default);
            let found = |number: usize, distance: u64| {
                wanted.fetch_max(distance, Relaxed);
                Ok(lock(&gatherer).offer(&end.blocks, key, number, distance)?)
            };
            let climb =
                Climb { inside: &inside, depths: &depths, wanted: &wanted, found: &found, base };
            Ok(climb.block(&labels, end.origin.touches(&end.blocks, key), 0, quads))
        },
    )?;
    outcomes.into_iter().collect::<Result<(), Stop>>()?;
    Ok(gatherer.into_inner().expect("no thread panicked").finish())
}
