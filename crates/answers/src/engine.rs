//! Picks the search engine for each question, and falls back on another where one does not fit.

mod pairs;
mod sweeps;

use std::sync::atomic::AtomicU64;

use hanoigraph_puzzle::{Error, Result, Rules};
use hanoigraph_search::faces::{self, Tables};
use hanoigraph_search::{Patterns, Reservation, Resources, Team, Watch, tiles};

/// The most states in a tile; on three pegs, the frontier is too thin to fill a large one.
const TILE_STATES: usize = 8000;
const THIN_TILE_STATES: usize = 512;

/// The engines for one set of rules, with the tables that they have built.
#[derive(Debug)]
pub(crate) struct Engines {
    pub rules: Rules,
    pub resources: Resources,
    /// For the answers that a checkpoint holds.
    pub answers: Reservation,
    tables: Tables,
    patterns: Patterns,
    /// How many long searches there have been. Larger tables pay once there are many.
    long_searches: AtomicU64,
}

impl Engines {
    pub fn new(rules: Rules, resources: Resources) -> Self {
        Self {
            rules,
            answers: resources.reservation(),
            resources,
            tables: Tables::default(),
            patterns: Patterns::default(),
            long_searches: 0.into(),
        }
    }

    fn faces<'a>(&'a self, watch: &'a Watch) -> faces::Engine<'a> {
        faces::Engine { tables: &self.tables, resources: &self.resources, watch }
    }

    /// The disks within a tile, up to `most`.
    fn tile_disks(&self, most: usize) -> usize {
        let pegs = self.rules.pegs();
        let quickest =
            tiles::disks_within(pegs, if pegs <= 3 { THIN_TILE_STATES } else { TILE_STATES });
        let asked = self.resources.variation().block_disks;
        asked.map_or(quickest, |asked| asked.min(tiles::max_small_disks(pegs))).min(most)
    }

    /// Sizes of block for the face engine to try in turn: the quickest, then ever larger ones, as
    /// each halves the labels. None has a table of more than half the budget.
    fn block_sizes(&self, quickest: usize, most: usize) -> Vec<usize> {
        if let Some(asked) = self.resources.variation().block_disks {
            return vec![asked.min(most).min(faces::MAX_SMALL_DISKS)];
        }
        let fits =
            |&small: &usize| faces::table_bytes(&self.rules, small) <= self.resources.budget() / 2;
        let largest =
            (1..=most.min(faces::MAX_SMALL_DISKS)).take_while(fits).last().unwrap_or(most.min(1));
        let mut sizes = vec![
            quickest.min(largest),
            (quickest + 1).min(largest),
            largest,
            largest.saturating_sub(1).max(most.min(1)),
        ];
        sizes.dedup();
        sizes.truncate(if quickest + 2 < largest { 3 } else { 4 });
        sizes
    }

    /// Tries each setting until one fits the budget, freeing the tables in between.
    fn first_that_fits<S, T>(
        &self,
        settings: impl IntoIterator<Item = S>,
        watch: &Watch,
        mut attempt: impl FnMut(S) -> Result<T>,
    ) -> Result<T> {
        let mut shortfall = None;
        for setting in settings {
            match attempt(setting) {
                // The rest of a team would not know to start again.
                Err(error @ Error::Memory { .. }) if watch.team().is_none() => {
                    shortfall.get_or_insert(error)
                }
                outcome => return outcome,
            };
            self.tables.clear();
            self.patterns.clear();
        }
        Err(shortfall.expect("there is a setting to try"))
    }

    /// Refuses a job that is known to need at least this many bytes, if the budgets are less.
    fn require(&self, bytes: f64, watch: &Watch) -> Result<()> {
        let bytes = bytes / watch.team().map_or(1, Team::size) as f64;
        if bytes > self.resources.budget() as f64 {
            Err(self.resources.shortfall(bytes as u64))
        } else {
            Ok(())
        }
    }

    /// The number of states of this many disks.
    fn states(&self, disks: usize) -> f64 {
        (self.rules.pegs() as f64).powi(disks as i32)
    }
}
