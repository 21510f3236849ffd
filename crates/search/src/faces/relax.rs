//! The kernel: bringing a block's labels up to date with what its neighbours offer.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::label::{self, Label, Labels, load, splat, store};
use super::table::Table;
use crate::ones;

/// Pieces are applied in batches of about this many, so that their loads overlap in the memory
/// system. In a larger batch, more of them are made needless by the ones before.
const BATCH: usize = 96;

/// Working space for [`Relaxer::relax`].
#[derive(Default)]
pub(super) struct Relaxer<L> {
    /// For each piece, its least offer that may still beat its label.
    lows: Labels<L>,
    /// For each piece, its greatest label.
    ceilings: Labels<L>,
    /// The sources at the present distance, as indices into the labels.
    sources: Vec<u32>,
    batch: Box<Batch>,
}

/// A skip test of one vector of a row's minima, which some pieces passed.
#[derive(Clone, Copy, Default)]
struct Test {
    /// A bit for each piece that passed, from `first` on.
    passes: u64,
    first: u32,
    /// Where the places of the row's pieces begin, and the row's offset from them.
    places: u32,
    row: u32,
}

/// The pieces that wait to be applied. Byte indices need no bounds checks.
struct Batch {
    tests: [Test; 256],
    /// For each piece, its test's number and its lane there.
    pieces: [[u8; 2]; 256],
    /// For each piece, its number among the labels and in the table.
    places: [[u32; 2]; 256],
}

impl Default for Batch {
    fn default() -> Self {
        Self { tests: [Test::default(); 256], pieces: [[0; 2]; 256], places: [[0; 2]; 256] }
    }
}

/// What a call did.
pub(super) struct Relaxed<L> {
    /// The number of rows applied.
    pub sources: usize,
    /// The least offer beyond the limit that still beats its label, or `NONE`.
    pub pending: L,
}

impl<L: Label> Relaxer<L> {
    /// Goes through the offers up to `limit` in rising order. One that still beats its label is a
    /// source: `label = min(label, offer + table row)` for the whole block.
    #[inline(never)]
    pub fn relax(
        &mut self,
        level: Level,
        table: &Table<L>,
        offers: &[L],
        limit: L,
        labels: &mut [L],
    ) -> Relaxed<L> {
        dispatch!(level, simd => self.run(simd, table, offers, limit, labels))
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        table: &Table<L>,
        offers: &[L],
        limit: L,
        labels: &mut [L],
    ) -> Relaxed<L> {
        let (pieces, none) = (table.len / L::LANES, splat(simd, L::NONE));
        self.lows.reset(pieces);
        for (piece, low) in self.lows[..pieces].iter_mut().enumerate() {
            let offer = load(simd, offers, piece);
            let beats = offer.simd_lt(load(simd, labels, piece));
            if beats.any_true() {
                *low = beats.select(offer, none).reduce_min();
            }
        }
        let mut sources = 0;
        loop {
            let distance = label::least(simd, &self.lows);
            if distance > limit || distance == L::NONE {
                let pending = if sources == 0 || distance == L::NONE {
                    distance
                } else {
                    label::least_below(simd, offers, L::default(), labels)
                };
                return Relaxed { sources, pending };
            }
            if sources == 0 {
                self.ceilings.fit(pieces);
                self.ceilings[pieces..].fill(L::default());
                for (piece, ceiling) in self.ceilings[..pieces].iter_mut().enumerate() {
                    *ceiling = load(simd, labels, piece).reduce_max();
                }
            }
            self.find_sources(simd, table, offers, distance, labels);
            sources += self.sources.len();
            self.apply_sources(simd, table, distance, labels);
        }
    }

    /// Lists the offers of exactly `distance` that beat their labels. None can spoil another.
    #[inline(always)]
    fn find_sources<S: Simd>(
        &mut self,
        simd: S,
        table: &Table<L>,
        offers: &[L],
        distance: L,
        labels: &[L],
    ) {
        let (now, none, lows) = (splat(simd, distance), splat(simd, L::NONE), &mut self.lows[..]);
        // A face that repeats to fill its piece offers each state once.
        let distinct = u64::MAX >> (64 - L::LANES.min(1 << table.disks));
        self.sources.clear();
        for vector in 0..lows.len() / L::LANES {
            for lane in ones(load(simd, lows, vector).simd_eq(now).to_bitmask()) {
                let piece = vector * L::LANES + lane;
                let offer = load(simd, offers, piece);
                let live = offer.simd_lt(load(simd, labels, piece)).select(offer, none);
                let is_now = live.simd_eq(now);
                lows[piece] = is_now.select(none, live).reduce_min();
                for entry in ones(is_now.to_bitmask() & distinct) {
                    let source = (piece * L::LANES + entry) as u32;
                    let (face, entry) = table.face_and_entry(source);
                    let (places, row) = table.minima_rows.row(face, entry);
                    places.iter().for_each(|place| label::prefetch(&table.minima, place.of(row)));
                    self.sources.push(source);
                }
            }
        }
    }

    /// Applies each source's row to the pieces where `distance + row minimum < label maximum`.
    #[inline(always)]
    fn apply_sources<S: Simd>(&mut self, simd: S, table: &Table<L>, distance: L, labels: &mut [L]) {
        let (now, minima) = (splat(simd, distance), &table.minima[..]);
        let (ceilings, batch) = (&mut self.ceilings[..], &mut self.batch);
        let (mut tests, mut passed) = (0u8, 0);
        for &source in &self.sources {
            let (face, entry) = table.face_and_entry(source);
            let (of_minima, minima_row) = table.minima_rows.row(face, entry);
            let (places, row) = table.rows.start(face, entry);
            for (vector, place) in of_minima.iter().enumerate() {
                let least = load(simd, minima, place.of(minima_row)).saturating_add(now);
                let passes = least.simd_lt(load(simd, ceilings, vector)).to_bitmask();
                let first = (vector * L::LANES) as u32;
                batch.tests[usize::from(tests)] = Test { passes, first, places, row };
                passed += passes.count_ones() as usize;
                tests += u8::from(passes != 0);
                if passed >= BATCH {
                    batch.apply(simd, tests, table, now, labels, ceilings);
                    (tests, passed) = (0, 0);
                }
            }
        }
        batch.apply(simd, tests, table, now, labels, ceilings);
    }
}

impl Batch {
    #[inline(always)]
    fn apply<S: Simd, L: Label>(
        &mut self,
        simd: S,
        tests: u8,
        table: &Table<L>,
        now: L::Piece<S>,
        labels: &mut [L],
        ceilings: &mut [L],
    ) {
        let mut count = 0u8;
        for test in 0..tests {
            // Most tests pass few pieces, so listing four at a time seldom mispredicts.
            let mut passes = self.tests[usize::from(test)].passes;
            let mut at = count;
            count += passes.count_ones() as u8;
            while {
                for _ in 0..4 {
                    self.pieces[usize::from(at)] = [test, passes.trailing_zeros() as u8];
                    (at, passes) = (at.wrapping_add(1), passes & passes.wrapping_sub(1));
                }
                passes != 0
            } {}
        }
        let (pieces, all_places) = (&table.pieces[..], &table.rows.places[..]);
        for (&[test, lane], into) in self.pieces[..count.into()].iter().zip(&mut self.places) {
            let Test { first, places, row, .. } = self.tests[usize::from(test)];
            let piece = first + u32::from(lane);
            let place = all_places[(places + piece) as usize].of(row);
            label::prefetch(pieces, place);
            *into = [piece, place as u32];
        }
        for places in &self.places[..count.into()] {
            let [piece, place] = places.map(|number| number as usize);
            let offer = load(simd, pieces, place);
            let improved = offer.saturating_add(now).min(load(simd, labels, piece));
            store::<S, L>(improved, labels, piece);
            ceilings[piece] = improved.reduce_max();
        }
    }
}
