//! Four pegs: search the faces, skip the interior.
//!
//! On four pegs a face of a block of k disks has only 2^k of the block's 4^k states.
//!
//! 1. `table`: all blocks are alike, so one table of face-to-face distances serves them all.
//!    `quad` builds it, one disk at a time.
//! 2. `label`: a block that has been reached holds a base distance and a small label for each
//!    face state.
//! 3. `wave`: blocks are visited in order of the least distance on offer from their neighbours.
//! 4. `relax`: a visit applies a table row for each offer that counts, and skips the pieces of it
//!    that cannot improve anything.
//! 5. `two_ends` runs a wave from each end until they have met for good. `terrain` steers them.
//! 6. `guide` reads the path out, opening blocks with `quad` only where it passes.
//!
//! A census opens every block (`interior`), and an eccentricity those that could win (`summit`).
//! Labels that outgrow memory go to disk (`store`).

mod circuit;
mod geometry;
mod guide;
mod interior;
mod label;
mod packed;
mod quad;
mod relax;
mod store;
mod summit;
mod sweep;
mod table;
mod terrain;
mod visit;
mod wave;

use hanoigraph_puzzle::{Error, Peg, Problem, Result, Rules, Symmetries};

use crate::blocks::{self, Blocks};
use crate::checkpoint::{Method, Run, Setup};
use crate::origin::Origin;
use crate::pool::Pool;
use crate::team::share;
use crate::two_ends::{self, End, Wave};
use crate::{Farthest, Found, Guide, Patterns, Resources, Subject, Tuning, Watch, lock};
use label::Label;
pub use table::Tables;
use terrain::Terrain;
pub use terrain::suits_terrain;
use wave::FaceWave;

/// The most disks within a block. Its table takes 1 GiB or more.
pub const MAX_SMALL_DISKS: usize = 14;

/// The most memory for labels that is kept from one search to the next.
const MAX_KEPT_BYTES: u64 = 512 << 20;

/// Why work with labels of one width stopped.
enum Stop {
    /// A distance does not fit; the next width may hold it.
    TooNarrow,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TooNarrow => Self::limit("the distances in this search outgrow its labels"),
            Stop::Failed(error) => error,
        }
    }
}

/// Calls a function that is generic in its label with the narrowest that holds the distances.
macro_rules! narrowest {
    ($function:ident $arguments:tt) => {
        match $function::<u8> $arguments {
            Err(Stop::TooNarrow) => match $function::<u16> $arguments {
                Err(Stop::TooNarrow) => $function::<u32> $arguments,
                outcome => outcome,
            },
            outcome => outcome,
        }
        .map_err(Error::from)
    };
}

/// The tables, threads and memory that the engine works with.
#[derive(Clone, Copy)]
pub struct Engine<'a> {
    /// The tables built so far.
    pub tables: &'a Tables,
    /// The threads and memory.
    pub resources: &'a Resources,
    /// Progress and cancellation.
    pub watch: &'a Watch,
}

/// Whether the engine can hold this many disks, `small` of them within a block.
pub fn can_hold(rules: &Rules, disks: usize, small: usize) -> bool {
    rules.pegs() == 4 && rules.arc_count() > 0 && disks - small <= Blocks::max_large(4)
}

/// About how many bytes the labels of one block take.
pub fn block_bytes(rules: &Rules, small: usize) -> u64 {
    (blocks::faces(rules).len() as u64 * if rules.is_complete() { 1 } else { 2 }) << small
}

/// About how many bytes the tables for this many disks take, with all those below them.
pub fn table_bytes(rules: &Rules, small: usize) -> u64 {
    let symmetries = Symmetries::fixing(rules, []).elements().len();
    let (matrices, label) = match rules.is_complete() {
        true => (4, 1),
        false => (
            blocks::faces(rules).len().pow(2).div_ceil(symmetries) + 1,
            if rules.connects_all_states(2) { 2 } else { 4 },
        ),
    };
    let directions = if rules.is_two_way() { 1 } else { 2 };
    ((matrices * label * directions) << (2 * small)) as u64 * 3 / 2
}

impl Engine<'_> {
    /// The sizes to search with: those of a search that is to be resumed, and one for all of a team.
    fn agreed(self, tuning: Tuning, subject: Option<&Subject>) -> Tuning {
        let tuning = tuning.resuming(Method::Faces, self.watch.inherited(subject));
        let team = self.watch.team().filter(|_| !tuning.wants_guide);
        let (small_disks, pattern_disks) =
            share(team, (tuning.small_disks, tuning.pattern_disks))[0];
        Tuning { small_disks, pattern_disks, ..tuning }
    }

    /// The set-up with labels of one width, unless an earlier run found those too narrow.
    fn setup<L: Label>(self, tuning: Tuning, subject: Option<&Subject>) -> Result<Setup, Stop> {
        let label_bytes = size_of::<L>() as u8;
        if self.watch.inherited(subject).is_some_and(|saved| saved.label_bytes > label_bytes) {
            return Err(Stop::TooNarrow);
        }
        Ok(Setup {
            label_bytes,
            keeps_floors: tuning.wants_guide,
            ..tuning.setup(Method::Faces, self.resources)
        })
    }

    fn sweep_setup<L: Label>(self, end: &End, subject: &Subject) -> Result<Setup, Stop> {
        self.setup::<L>(Tuning::sweep(end.blocks.small), Some(subject))
    }

    fn sweep_end(self, rules: &Rules, start: &[Peg], small: usize, subject: &Subject) -> End {
        let small = self.agreed(Tuning::sweep(small), Some(subject)).small_disks;
        End::alone(Blocks::around(rules, start, small, self.resources), Origin::state(start))
    }

    /// Searches from both ends of a problem whose largest disk is out of place.
    pub fn search(self, problem: &Problem, tuning: Tuning, patterns: &Patterns) -> Result<Found> {
        fn search<L: Label>(
            engine: Engine<'_>,
            problem: &Problem,
            ends: &[End; 2],
            tuning: Tuning,
        ) -> Result<Found, Stop> {
            let (subject, watch) = (tuning.subject(problem), engine.watch);
            let setup = engine.setup::<L>(tuning, subject.as_ref())?;
            let mirror =
                geometry::mirror(problem).filter(|_| setup.uses_symmetry && !tuning.wants_guide);
            let forward = quad::Inside::<L>::new(engine, &ends[0])?;
            // A mirrored search never uses its second wave, and so needs no reversed tables.
            let backward = if mirror.is_some() {
                forward.clone()
            } else {
                quad::Inside::new(engine, &ends[1])?
            };
            let terrains = Terrain::both(engine, problem, tuning)?;
            let (shelved, len) = (&L::shelf(engine.tables).pool, forward.table().len);
            let pool = lock(shelved).take().filter(|pool| pool.slot_len() == len);
            let pool = pool.unwrap_or_else(|| Pool::new(len, engine.resources));
            let wave = |end: usize| {
                let mut wave =
                    FaceWave::new(engine, ends[end].clone(), [&forward, &backward][end].clone());
                wave.store.pool = pool.clone();
                wave.terrain = terrains.as_ref().map(|terrains| terrains[end].clone());
                Ok(if tuning.wants_guide {
                    wave.for_guide()
                } else {
                    wave.shared(watch, mirror.as_deref())
                })
            };
            let run = Run::new(
                watch,
                subject.filter(|_| watch.team().is_none() || !tuning.wants_guide),
                setup,
            );
            let found = two_ends::search(ends, wave, mirror.as_deref(), tuning, run, watch)?;
            if pool.bytes() <= MAX_KEPT_BYTES.min(engine.resources.budget() / 8) {
                *lock(shelved) = Some(pool);
            }
            Ok(found)
        }
        let tuning = self.agreed(tuning, tuning.subject(problem).as_ref());
        let has_terrain = terrain::charted_disks(problem, tuning).is_some();
        let of_blocks = if has_terrain { Tuning { pattern_disks: 0, ..tuning } } else { tuning };
        let ends = End::both(problem, of_blocks, patterns, self.resources, self.watch)?;
        narrowest!(search(self, problem, &ends, tuning))
    }

    /// The distances from every state to a goal.
    pub fn chart(
        self,
        rules: &Rules,
        goal: &[Option<Peg>],
        small: usize,
    ) -> Result<Box<dyn Guide>> {
        fn chart<L: Label>(engine: Engine<'_>, end: &End) -> Result<Box<dyn Guide>, Stop> {
            let wave = FaceWave::new(engine, end.clone(), quad::Inside::<L>::new(engine, end)?);
            Ok(two_ends::chart(wave, end, engine.watch)?.into_guide()?)
        }
        let group = self.resources.symmetries(rules, goal.iter().flatten().copied());
        let end = End::alone(
            Blocks::new(&rules.reversed(), goal.len(), small, group),
            Origin::goal(goal, 4),
        );
        narrowest!(chart(self, &end))
    }

    /// The number of states at each distance, under rules that connect all states.
    ///
    /// Blocks of `small` disks are cut into blocks of `leaf`, which are opened many at a time.
    pub fn census(
        self,
        rules: &Rules,
        start: &[Peg],
        small: usize,
        leaf: usize,
    ) -> Result<Vec<u64>> {
        use interior::census;
        let subject = &Subject::census(rules, start);
        let end = &self.sweep_end(rules, start, small, subject);
        narrowest!(census(self, end, subject, leaf))
    }

    /// The farthest states, under rules that connect all states.
    pub fn farthest(
        self,
        rules: &Rules,
        start: &[Peg],
        small: usize,
        keeps_all: bool,
    ) -> Result<Farthest> {
        use summit::farthest;
        let subject = &Subject::farthest(rules, start, keeps_all);
        let end = &self.sweep_end(rules, start, small, subject);
        narrowest!(farthest(self, end, subject, keeps_all))
    }
}
