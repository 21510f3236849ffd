//! Searches of a whole graph from one state or goal.

use std::ops::ControlFlow;

use hanoigraph_puzzle::{Error, Peg, Result, Space};
use hanoigraph_search::plain::{self, UNREACHED};
use hanoigraph_search::{Farthest, Guide, Subject, Watch, faces, sweep_blocks, tiles};

use super::Engines;

/// Up to this many disks, the face engine's tables would cost more than the tiles' whole sweep.
const MAX_DISKS_ON_TILES: usize = 9;

/// A chart of this many states takes a few hundredths of a second: on four pegs, and on more.
const QUICK_CHART_STATES: [f64; 2] = [5e9, 2e7];

impl Engines {
    fn suits_faces(&self, disks: usize) -> bool {
        self.rules.pegs() == 4
            && disks > MAX_DISKS_ON_TILES
            && self.rules.connects_all_states(disks)
    }

    /// Refuses a sweep whose blocks of `small` disks cannot all be held at this many bytes each.
    fn require_blocks(
        &self,
        start: &[Peg],
        small: usize,
        block_bytes: u64,
        watch: &Watch,
    ) -> Result<()> {
        if !self.rules.connects_all_states(start.len()) {
            return Ok(());
        }
        let blocks = sweep_blocks(&self.rules, start, small, &self.resources);
        self.require(blocks * block_bytes as f64, watch)
    }

    /// Runs a sweep on faces with the first size of block that fits.
    fn on_fitting_blocks<T>(
        &self,
        start: &[Peg],
        quickest: usize,
        watch: &Watch,
        sweep: impl Fn(usize) -> Result<T>,
    ) -> Result<T> {
        self.first_that_fits(self.block_sizes(quickest, start.len()), watch, |small| {
            // Under complete rules the frontier is so deep that most blocks are on it at once.
            let live_bytes = if self.rules.is_complete() && watch.checkpoint().is_none() {
                faces::block_bytes(&self.rules, small) / 3
            } else {
                0
            };
            self.require_blocks(start, small, 100 + live_bytes, watch)?;
            sweep(small)
        })
    }

    /// The sweep on tiles; `None` if there are too many pegs for tiles.
    fn on_tiles_from<'a>(
        &'a self,
        start: &'a [Peg],
        watch: &'a Watch,
    ) -> Result<Option<tiles::Sweep<'a>>> {
        let small = self.tile_disks(start.len());
        self.require_blocks(start, small, 50, watch)?;
        let sweep =
            tiles::Sweep { rules: &self.rules, start, small, resources: &self.resources, watch };
        Ok(tiles::can_hold(self.rules.pegs(), start.len(), small).then_some(sweep))
    }

    fn quickest_block(&self, disks: usize) -> usize {
        if self.rules.is_complete() {
            (disks / 2 + 2).min(faces::MAX_SMALL_DISKS)
        } else {
            (disks / 2 + 1).min(12)
        }
    }

    /// The number of states at each distance.
    pub fn census(&self, start: &[Peg], watch: &Watch) -> Result<Vec<u64>> {
        let subject = || Subject::census(&self.rules, start);
        watch.remembered(subject, &self.answers, || self.search_census(start, watch))
    }

    fn search_census(&self, start: &[Peg], watch: &Watch) -> Result<Vec<u64>> {
        if self.suits_faces(start.len()) {
            // A larger leaf takes longer to prepare, and leaves less to cut.
            let blocks = sweep_blocks(&self.rules, start, 0, &self.resources);
            let leaf = ((blocks.log(4.0) as usize + 7) / 3).clamp(5, 8);
            let leaf = leaf.min((self.resources.budget() / 1024).max(1).ilog(4) as usize);
            let quickest = self.quickest_block(start.len()).max(leaf + 3);
            let census = |small: usize| {
                self.faces(watch).census(
                    &self.rules,
                    start,
                    small,
                    leaf.min(small.saturating_sub(3)).max(1),
                )
            };
            return self.on_fitting_blocks(start, quickest, watch, census);
        }
        if let Some(sweep) = self.on_tiles_from(start, watch)? {
            return sweep.census();
        }
        let mut census = Vec::new();
        self.plainly(start, watch, &mut |_, distance| {
            census.resize(distance as usize + 1, 0);
            census[distance as usize] += 1;
            ControlFlow::Continue(())
        })?;
        Ok(census)
    }

    /// The farthest states; `None` if some state cannot be reached.
    pub fn farthest(
        &self,
        start: &[Peg],
        keeps_all: bool,
        watch: &Watch,
    ) -> Result<Option<Farthest>> {
        let subject = || Subject::farthest(&self.rules, start, keeps_all);
        watch.remembered(subject, &self.answers, || self.search_farthest(start, keeps_all, watch))
    }

    fn search_farthest(
        &self,
        start: &[Peg],
        keeps_all: bool,
        watch: &Watch,
    ) -> Result<Option<Farthest>> {
        let is_stranded = |&peg: &Peg| self.rules.hops(peg).contains(&None);
        if !self.rules.is_complete()
            && start.iter().collect::<std::collections::BTreeSet<_>>().into_iter().any(is_stranded)
        {
            return Ok(None);
        }
        if self.suits_faces(start.len()) {
            let farthest =
                |small: usize| self.faces(watch).farthest(&self.rules, start, small, keeps_all);
            return self
                .on_fitting_blocks(start, self.quickest_block(start.len()), watch, farthest)
                .map(Some);
        }
        if let Some(sweep) = self.on_tiles_from(start, watch)? {
            return sweep.farthest(keeps_all);
        }
        let census = self.census(start, watch)?;
        let (distance, count, mut states) =
            (census.len() as u64 - 1, census[census.len() - 1], Vec::new());
        let _memory = self.resources.reserve(if keeps_all { count * 96 } else { 0 })?;
        self.plainly(start, watch, &mut |state, at| {
            states.extend((at == distance).then(|| state.to_vec()));
            if keeps_all || states.is_empty() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        states.sort_unstable();
        Ok((census.iter().sum::<u64>() as f64 == self.states(start.len())).then_some(Farthest {
            distance,
            count,
            states,
        }))
    }

    /// Calls `visit` with each state and its distance, nearest first.
    pub fn for_each_distance(
        &self,
        start: &[Peg],
        watch: &Watch,
        visit: &mut dyn FnMut(&[Peg], u64) -> ControlFlow<()>,
    ) -> Result<()> {
        match self.on_tiles_from(start, watch)? {
            Some(sweep) => sweep.for_each(visit),
            None => self.plainly(start, watch, visit),
        }
    }

    /// [`Engines::for_each_distance`] by plain search, for graphs of very many pegs.
    fn plainly(
        &self,
        start: &[Peg],
        watch: &Watch,
        visit: &mut dyn FnMut(&[Peg], u64) -> ControlFlow<()>,
    ) -> Result<()> {
        let space = Space::new(&self.rules, start.len())?;
        if space.states() >= UNREACHED.into() {
            return Err(Error::limit(
                "on this many pegs, a sweep needs a graph of fewer than 2^32 states",
            ));
        }
        let _memory = self.resources.reserve(space.states() * 16)?;
        let (mut done, mut outcome) = (0u64, Ok(()));
        plain::walk(&space, [space.index(start)], |state, distance| {
            if done.is_multiple_of(1 << 10) {
                outcome = watch.report("states", done, Some(space.states()));
            }
            done += 1;
            match outcome {
                Ok(()) => visit(&space.state(state), distance.into()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        outcome
    }

    /// Whether to search this many disks once from the goal, after this many far searches.
    pub fn is_worth_a_chart(&self, disks: usize, far_searches: usize) -> bool {
        let quick = QUICK_CHART_STATES[usize::from(self.rules.pegs() > 4)];
        // Each disk multiplies a chart's cost by more than it does a search's.
        disks > 0 && self.states(disks) <= quick * (1 + far_searches * far_searches) as f64
    }

    /// The distances from every state to a goal; `None` if they do not fit.
    pub fn chart(&self, goal: &[Option<Peg>], watch: &Watch) -> Result<Option<Box<dyn Guide>>> {
        let (disks, tile) = (goal.len(), self.tile_disks(goal.len()));
        let chart = if self.rules.pegs() == 4
            && disks > MAX_DISKS_ON_TILES
            && faces::can_hold(&self.rules, disks, 0)
        {
            self.faces(watch).chart(
                &self.rules,
                goal,
                self.block_sizes(self.quickest_block(disks) - 1, disks)[0],
            )
        } else if tiles::can_hold(self.rules.pegs(), disks, tile) {
            tiles::chart(&self.rules, goal, tile, &self.resources, watch)
        } else {
            return Ok(None);
        };
        chart.map(Some).or_else(|error| if error.is_too_large() { Ok(None) } else { Err(error) })
    }
}
