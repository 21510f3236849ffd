//! A potential for every face state, under complete rules.
//!
//! It steers a search as [`crate::potential`] does, but its pattern database holds all the disks
//! except the largest and a few of the smallest. That is a graph some hundred times smaller than
//! the problem's, which this same engine charts. A closer bound is slower: past the largest disk's
//! move, a search then spreads at no cost in every direction.
//!
//! A block's base lies up to its greatest height below its first offer. That height is at most the
//! chart's block diameter, so with up to 14 disks in a block every label stays below 255.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*};
use hanoigraph_puzzle::{Peg, Problem, Result, Rules};

use super::label::{self, Label, Labels, load, splat, store};
use super::quad::Inside;
use super::wave::FaceWave;
use super::{Engine, Stop, geometry};
use crate::blocks::{Blocks, Key};
use crate::origin::Origin;
use crate::two_ends::{self, End};
use crate::{Tuning, lock};

/// The potential of a search from one end.
#[derive(Clone)]
pub(super) struct Terrain<L> {
    /// The distance from every face state to the nearest state that leaves pegs 0 and 1 empty.
    chart: Arc<FaceWave<L>>,
    /// The largest disk's pegs at this end and at the other.
    pegs: [Peg; 2],
    /// The disks of the chart's blocks and of the search's.
    small: [usize; 2],
}

/// The potential across one block: `floor` plus the height of each face state.
#[derive(Default)]
pub(super) struct Relief<L> {
    pub floor: i64,
    pub heights: Labels<L>,
    /// The greatest height.
    pub top: L,
    face: Labels<L>,
    buffer: Labels<L>,
}

impl<L: Label> Terrain<L> {
    /// For the start and the goal, if the tuning's pattern database reaches into the blocks.
    pub fn both(
        engine: Engine<'_>,
        problem: &Problem,
        tuning: Tuning,
    ) -> Result<Option<[Self; 2]>, Stop> {
        let Some(small) = charted_disks(problem, tuning) else { return Ok(None) };
        let (disks, goal) = (tuning.pattern_disks, problem.goal().state().expect("it is charted"));
        let (shelf, key) = (&L::shelf(engine.tables).charts, (disks, small));
        let known = lock(shelf).get(&key).cloned();
        let chart = match known {
            Some(chart) => chart,
            None => {
                let chart = Arc::new(chart(engine, problem.rules(), disks, small)?);
                lock(shelf).entry(key).or_insert(chart).clone()
            }
        };
        let [from, to] = [problem.start(), &goal].map(|state| state[state.len() - 1]);
        let small = [small, tuning.small_disks];
        Ok(Some([[from, to], [to, from]].map(|pegs| Self { chart: chart.clone(), pegs, small })))
    }

    /// Works out a block's potential.
    #[inline(always)]
    pub fn survey<S: Simd>(&self, simd: S, key: Key, relief: &mut Relief<L>) -> Result<()> {
        let (blocks, table) = (&self.chart.end.blocks, self.chart.inside.table());
        let Relief { heights, face: turned, buffer, .. } = relief;
        let len = table.faces.len() * L::LANES.max(1 << self.small[1]);
        heights.fit(len);
        let largest = (key >> (2 * blocks.large)) as Peg;
        let Some(end) = self.pegs.iter().position(|&peg| peg == largest) else {
            heights.fill(L::default());
            (relief.floor, relief.top) = (0, L::default());
            return Ok(());
        };

        // The largest disk can leave for any of three pegs, and the nearest chance counts.
        let views = [1, 2, 3].map(|step| {
            let names: [Peg; 4] = std::array::from_fn(|peg| {
                let place = peg as Peg ^ largest;
                if place == step {
                    1
                } else if place == 1 {
                    step
                } else {
                    place
                }
            });
            let (key, elements) = blocks.representative(blocks.renamed(key, &names));
            (key, names.map(|name| blocks.group.elements()[elements[0]][usize::from(name)]))
        });
        let mut base = u64::MAX;
        for (key, _) in views {
            base = base.min(self.chart.read(key, buffer, |base, _| base)?.expect("all is charted"));
        }
        let least = &mut heights[..table.len];
        least.fill(L::NONE);
        turned.fit(table.face_len);
        for (key, names) in views {
            self.chart.read(
                key,
                buffer,
                #[inline(always)]
                |own_base, labels| {
                    for (face, least) in least.chunks_exact_mut(table.face_len).enumerate() {
                        let (face, is_mirrored) = geometry::image(&table.faces, &names, face);
                        let from = &labels[face * table.face_len..][..table.face_len];
                        let change = (own_base - base) as i64;
                        label::copy_face(simd, from, is_mirrored, change, L::NONE, turned);
                        for piece in 0..table.face_len / L::LANES {
                            let nearer = load(simd, turned, piece).min(load(simd, least, piece));
                            store::<S, L>(nearer, least, piece);
                        }
                    }
                },
            )?;
        }

        // Distances count upwards on this end's peg, and downwards on the other's.
        let (low, high) = (label::least(simd, least), label::greatest(simd, least));
        for piece in 0..table.len / L::LANES {
            let distance = load(simd, least, piece);
            let height =
                if end == 0 { distance - splat(simd, low) } else { splat(simd, high) - distance };
            store::<S, L>(height, least, piece);
        }
        for disks in self.small[0]..self.small[1] {
            add_smallest_disk(simd, table.faces.len(), disks, heights);
        }
        relief.top = L::of(high.get() - low.get());
        relief.floor =
            if end == 0 { (base + low.get()) as i64 } else { -((base + high.get()) as i64) };
        Ok(())
    }
}

/// Whether a pattern database that reaches into the blocks can steer this problem's search.
pub fn suits_terrain(problem: &Problem) -> bool {
    problem.rules().is_complete() && problem.goal().state().is_some()
}

/// How many of a block's disks the pattern database holds, if the problem suits a terrain.
pub(super) fn charted_disks(problem: &Problem, tuning: Tuning) -> Option<usize> {
    let large = problem.disks() - tuning.small_disks;
    let small = tuning.pattern_disks.checked_sub(large - 1)?;
    (suits_terrain(problem) && (1..tuning.small_disks).contains(&small)).then_some(small)
}

fn chart<L: Label>(
    engine: Engine<'_>,
    rules: &Rules,
    disks: usize,
    small: usize,
) -> Result<FaceWave<L>, Stop> {
    let engine = Engine { watch: &engine.watch.aside(), ..engine };
    let group = engine.resources.symmetries(&Rules::custom(4, [(0, 1), (1, 0)])?, [].into_iter());
    let origin = Origin { allowed: vec![0b1100; disks] };
    let end = End::alone(Blocks::new(rules, disks, small, group), origin);
    let wave = FaceWave::new(engine, end.clone(), Inside::new(engine, &end)?);
    Ok(two_ends::chart(wave, &end, engine.watch)?)
}

/// Turns the faces of `disks` disks into those of one more, whose place makes no difference.
#[inline(always)]
fn add_smallest_disk<S: Simd, L: Label>(simd: S, faces: usize, disks: usize, labels: &mut [L]) {
    for piece in (0..faces * (1usize << disks).div_ceil(L::LANES)).rev() {
        let value = load(simd, labels, piece);
        if 1 << disks < L::LANES {
            store::<S, L>(value.zip_low(value), labels, piece);
        } else {
            store::<S, L>(value.zip_low(value), labels, 2 * piece);
            store::<S, L>(value.zip_high(value), labels, 2 * piece + 1);
        }
    }
}

impl<L: Label> Relief<L> {
    /// Copies the offers that come to at most `limit` with their heights.
    #[inline(always)]
    pub fn keep_due<S: Simd>(&self, simd: S, offers: &[L], limit: L, into: &mut Labels<L>) {
        let (limit, none) = (splat(simd, limit), splat(simd, L::NONE));
        into.fit(offers.len());
        for piece in 0..offers.len() / L::LANES {
            let offer = load(simd, offers, piece);
            let is_due = offer.saturating_add(load(simd, &self.heights, piece)).simd_le(limit);
            store::<S, L>(is_due.select(offer, none), into, piece);
        }
    }

    /// The greatest label plus height; `NONE` if that does not fit.
    #[inline(always)]
    pub fn greatest<S: Simd>(&self, simd: S, labels: &[L]) -> L {
        let mut greatest = splat(simd, L::default());
        for piece in 0..labels.len() / L::LANES {
            let sum = load(simd, labels, piece).saturating_add(load(simd, &self.heights, piece));
            greatest = greatest.max(sum);
        }
        greatest.reduce_max()
    }

    /// A lower bound on label plus height where `labels + extra` is below `others`, or `NONE` if
    /// it nowhere is. Both begin at the entry `first`.
    #[inline(always)]
    pub fn least_below<S: Simd>(
        &self,
        simd: S,
        first: usize,
        labels: &[L],
        extra: L,
        others: &[L],
    ) -> L {
        let (none, extra) = (splat(simd, L::NONE), splat(simd, extra));
        let (heights, most) = (&self.heights[first..], splat(simd, L::of(L::NONE.get() - 1)));
        let mut least = none;
        for piece in 0..labels.len() / L::LANES {
            let label = load(simd, labels, piece);
            let sum = label.saturating_add(load(simd, heights, piece)).min(most);
            let is_below = label.saturating_add(extra).simd_lt(load(simd, others, piece));
            least = least.min(is_below.select(sum, none));
        }
        least.reduce_min()
    }
}
