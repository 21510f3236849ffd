//! Searches between a start and a goal.
//!
//! Nothing cheap tells a near pair from a far one, so a search first tries set-ups that cost
//! little to prepare, each for a short while, and only then builds large tables.

use std::sync::atomic::Ordering::Relaxed;

use hanoigraph_puzzle::{Error, Move, Problem, Result};
use hanoigraph_search::{Found, Guide, Subject, Tuning, Watch, faces, sparse, tiles};

use super::Engines;

/// The work of a first try, in microseconds.
const FIRST_TRY: u64 = 3000;

/// From this many pegs under complete rules, the sparse search's bound is close enough to beat tiles.
const MANY_PEGS: usize = 6;

/// Up to this many pegs, the symmetry between two towers gains tiles more than that bound does.
const SYMMETRIC_PEGS: usize = 8;

/// From this many disks, a pattern database of all but the largest and a few of the smallest pays,
/// if it takes no more than so many bytes.
const MIN_CHARTED_DISKS: usize = 18;
const UNCHARTED_DISKS: usize = 5;
const MAX_CHART_BYTES: f64 = 1e9;

/// A far pair's search holds at least this share of all blocks: far below any that was measured.
const LEAST_SHARE_ON_FOUR_PEGS: f64 = 1e-3;
const LEAST_SHARE_ON_MORE_PEGS: f64 = 1e-6;

impl Engines {
    /// The length of a shortest solution. The problem must have no disks that are out of play.
    pub fn distance(&self, problem: &Problem, watch: &Watch) -> Result<Option<u64>> {
        watch.remembered(
            || Subject::of(problem),
            &self.answers,
            || Ok(self.search(problem, false, watch)?.map(|found| found.0)),
        )
    }

    /// The length, and the guide to all solutions of that length.
    pub fn guide(&self, problem: &Problem, watch: &Watch) -> Result<Option<(u64, Box<dyn Guide>)>> {
        Ok(self
            .search(problem, true, watch)?
            .map(|(length, guide)| (length, guide.expect("a guide was wanted"))))
    }

    /// The shortest solution that always takes the first move, by its pegs, that stays on one.
    /// That makes it the same whichever engine ran.
    pub fn path(&self, problem: &Problem, watch: &Watch) -> Result<Option<Vec<Move>>> {
        let Some((length, mut guide)) = self.guide(problem, watch)? else { return Ok(None) };
        let _memory = self.resources.reserve(length.saturating_mul(64))?;
        let (mut state, mut path) = (problem.start().clone(), Vec::new());
        'path: for left in (0..length).rev() {
            watch.report("moves", length - left, Some(length))?;
            for step in state.moves(&self.rules) {
                let after = state.after(step);
                if guide.length_within(&after, left, watch)?.is_some() {
                    state = after;
                    path.push(step);
                    continue 'path;
                }
            }
            unreachable!("the guide knows a way on from every state of a shortest solution");
        }
        Ok(Some(path))
    }

    #[expect(clippy::type_complexity, reason = "the two callers name its parts")]
    fn search(
        &self,
        problem: &Problem,
        wants_guide: bool,
        watch: &Watch,
    ) -> Result<Option<(u64, Option<Box<dyn Guide>>)>> {
        let (pegs, disks) = (self.rules.pegs(), problem.disks());
        let tile = self.tile_disks(disks.saturating_sub(1));
        let found = if disks > 0 && faces::can_hold(&self.rules, disks, disks.min(6)) {
            self.on_faces(problem, wants_guide, watch)?
        } else if disks > 0 && tiles::can_hold(pegs, disks, tile) {
            self.on_tiles(problem, tile, wants_guide, watch)?
        } else {
            sparse::search(problem, u64::MAX, &self.resources, watch)?
        };
        match found {
            Found::Length(length, guide) => Ok(Some((length, guide))),
            Found::Unreachable => Ok(None),
            Found::GaveUp => Err(Error::limit(format!(
                "on {pegs} pegs with this many disks in play, search is limited to solutions of {} moves, and none is that short",
                sparse::MAX_MOVES
            ))),
        }
    }

    fn on_faces(&self, problem: &Problem, wants_guide: bool, watch: &Watch) -> Result<Found> {
        let disks = problem.disks();
        let search = |small_disks: usize, pattern_disks: usize, max_work: u64| {
            let tuning = Tuning { small_disks, pattern_disks, max_work, wants_guide };
            self.faces(watch).search(problem, tuning, &self.patterns)
        };
        if disks > 14 {
            match self.first_that_fits([(); 2], watch, |()| search(6, 5, FIRST_TRY))? {
                Found::GaveUp => {}
                found => return Ok(found),
            }
        }
        // One more disk in a block quadruples the table's cost, and halves that of each search.
        let repeats = match self.long_searches.fetch_add(1, Relaxed) {
            0..2 => 0,
            2..64 => 1,
            _ => 2,
        };
        let quickest = if self.rules.is_complete() {
            ((2 * disks).saturating_sub(5) / 3).min(disks / 2 + 1)
        } else {
            disks / 2 + 1
        };
        let quickest =
            quickest.clamp(disks.min(6), if self.rules.is_complete() { 13 } else { 12 }) + repeats;
        // Keeping to the size of the searches before also keeps their memory.
        let quickest = self.tables.most_disks().clamp(quickest, quickest + 1);
        let mut sizes = self.block_sizes(quickest, disks - 1);
        sizes.retain(|&small| faces::can_hold(&self.rules, disks, small));
        let Some(&largest) = sizes.iter().max() else { return Ok(Found::GaveUp) };
        let block_bytes = if self.rules.is_complete() && watch.checkpoint().is_none() {
            faces::block_bytes(&self.rules, largest)
        } else {
            100
        };
        self.refuse_if_hopeless(
            problem,
            LEAST_SHARE_ON_FOUR_PEGS * block_bytes as f64 / self.states(largest),
            watch,
        )?;
        self.first_that_fits(sizes, watch, |small| {
            search(small, self.pattern_disks(problem, small), u64::MAX)
        })
    }

    /// The size of pattern database for a long search on faces.
    fn pattern_disks(&self, problem: &Problem, small: usize) -> usize {
        let (disks, charted) = (problem.disks(), small.saturating_sub(UNCHARTED_DISKS));
        let blocks = self.states(disks - small - 1) / 4.0;
        let bytes = blocks * (200 + faces::block_bytes(&self.rules, charted)) as f64;
        let suits_chart = faces::suits_terrain(problem)
            && disks >= MIN_CHARTED_DISKS
            && charted > 0
            && bytes <= MAX_CHART_BYTES.min(self.resources.budget() as f64 / 8.0);
        if suits_chart { disks - 1 - UNCHARTED_DISKS } else { (disks - small - 1).min(11) }
    }

    fn on_tiles(
        &self,
        problem: &Problem,
        small_disks: usize,
        wants_guide: bool,
        watch: &Watch,
    ) -> Result<Found> {
        let (pegs, disks) = (self.rules.pegs(), problem.disks());
        let search = |pattern_states: f64, max_work: u64| {
            let pattern_states = pattern_states.min(self.resources.budget() as f64 / 8.0) as usize;
            let pattern_disks =
                if pegs <= 3 { 0 } else { tiles::disks_within(pegs, pattern_states.max(1)) };
            tiles::search(
                problem,
                Tuning { small_disks, pattern_disks, max_work, wants_guide },
                &self.patterns,
                &self.resources,
                watch,
            )
        };
        let is_symmetric = pegs <= SYMMETRIC_PEGS && problem.tower_pegs().is_some();
        let is_many = pegs >= MANY_PEGS && self.rules.is_complete() && !is_symmetric;
        let sparse_work = if is_many {
            (self.states(disks) / if pegs == MANY_PEGS { 3e5 } else { 100.0 }) as u64 + FIRST_TRY
        } else {
            FIRST_TRY / 10
        };
        // A size of block is asked for to confirm an answer by other means.
        let sparse_work =
            if self.resources.variation().block_disks.is_some() { 0 } else { sparse_work };
        match sparse::search(problem, sparse_work, &self.resources, watch) {
            Ok(Found::GaveUp) | Err(Error::Memory { .. }) => {}
            outcome => return outcome,
        }
        match self.first_that_fits([(); 2], watch, |()| search(1e5, 10 * FIRST_TRY))? {
            Found::GaveUp => {}
            found => return Ok(found),
        }
        self.refuse_if_hopeless(problem, LEAST_SHARE_ON_MORE_PEGS / 8.0, watch)?;
        let pattern_states = (self.states(disks) / 1e4).clamp(1e5, 2e9);
        self.first_that_fits([pattern_states], watch, |states| search(states, u64::MAX))
    }

    /// Refuses a problem whose search would plainly not fit, at this many bytes for each state.
    ///
    /// If some run of disks is far from its goal on its own, all smaller disks must keep making
    /// way for it, and the search covers a fair share of their graph.
    fn refuse_if_hopeless(&self, problem: &Problem, state_bytes: f64, watch: &Watch) -> Result<()> {
        let run = tiles::disks_within(self.rules.pegs(), 1 << 20);
        let too_large =
            |&disks: &usize| self.require(self.states(disks) * state_bytes, watch).is_err();
        let mut ends = (run + 1..=problem.disks()).rev().take_while(too_large).peekable();
        if ends.peek().is_none() || !self.rules.connects_all_states(run) {
            return Ok(());
        }
        let quiet = watch.aside();
        let far = self
            .distance(&Problem::towers(self.rules.clone(), run)?, &quiet)?
            .map(|length| length / 2);
        for end in ends {
            let (start, goal) =
                (problem.start()[end - run..end].to_vec(), problem.goal()[end - run..end].to_vec());
            if self.distance(
                &Problem::new(self.rules.clone(), start.into(), goal)?.in_play(),
                &quiet,
            )? >= far
            {
                return self.require(self.states(end) * state_bytes, watch);
            }
        }
        Ok(())
    }
}
