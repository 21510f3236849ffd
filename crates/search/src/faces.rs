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
//! 5. `two_ends` runs a wave from each end until they have met for good.
//! 6. `guide` reads the path out, opening blocks with `quad` only where it passes.
//!
//! A census opens every block (`interior`), and an eccentricity those that could win (`summit`).

mod circuit;
mod geometry;
mod guide;
mod interior;
mod label;
mod quad;
mod relax;
mod summit;
mod sweep;
mod table;
mod visit;
mod wave;

use hanoigraph_puzzle::{Error, Peg, Problem, Result, Rules, Symmetries};

use crate::blocks::{self, Blocks};
use crate::origin::Origin;
use crate::two_ends::{self, End};
use crate::{Farthest, Found, Guide, Patterns, Resources, Tuning, Watch};
use label::Label;
pub use table::Tables;
use wave::FaceWave;

/// The most disks within a block. Its table takes 1 GiB or more.
pub const MAX_SMALL_DISKS: usize = 14;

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
    /// Searches from both ends of a problem whose largest disk is out of place.
    pub fn search(self, problem: &Problem, tuning: Tuning, patterns: &Patterns) -> Result<Found> {
        fn search<L: Label>(
            engine: Engine<'_>,
            ends: &[End; 2],
            tuning: Tuning,
        ) -> Result<Found, Stop> {
            let insides =
                [quad::Inside::<L>::new(engine, &ends[0])?, quad::Inside::new(engine, &ends[1])?];
            let wave = |end: usize| {
                Ok(FaceWave::new(ends[end].clone(), insides[end].clone(), engine.resources))
            };
            Ok(two_ends::search(ends, wave, tuning, engine.watch)?)
        }
        let ends = End::both(problem, tuning, patterns, self.resources, self.watch)?;
        narrowest!(search(self, &ends, tuning))
    }

    /// The distances from every state to a goal.
    pub fn chart(
        self,
        rules: &Rules,
        goal: &[Option<Peg>],
        small: usize,
    ) -> Result<Box<dyn Guide>> {
        fn chart<L: Label>(engine: Engine<'_>, end: &End) -> Result<Box<dyn Guide>, Stop> {
            let wave =
                FaceWave::new(end.clone(), quad::Inside::<L>::new(engine, end)?, engine.resources);
            Ok(two_ends::chart(wave, end, engine.watch)?)
        }
        let group = Symmetries::fixing(rules, goal.iter().flatten().copied());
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
        narrowest!(census(self, &from_state(rules, start, small), leaf))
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
        narrowest!(farthest(self, &from_state(rules, start, small), keeps_all))
    }
}

fn from_state(rules: &Rules, start: &[Peg], small: usize) -> End {
    let group = Symmetries::fixing(rules, start.iter().copied());
    End::alone(Blocks::new(rules, start.len(), small, group), Origin::state(start))
}
