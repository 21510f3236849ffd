//! The distance to one goal from many states.

use hanoigraph_puzzle::{Goal, Peg, Result};
use hanoigraph_search::{Guide, Watch};

use crate::{Distance, Solver};

/// Tells the distance to a goal from any state, from one search where that pays.
pub struct Compass {
    goal: Goal,
    /// Distances to the goal of the smallest disks, for as many as have been in play.
    chart: Option<(usize, Box<dyn Guide>)>,
    /// How many long searches a chart would have saved.
    far_searches: usize,
}

impl Compass {
    /// A compass that has searched nothing yet.
    pub fn new(goal: Goal) -> Self {
        Self { goal, chart: None, far_searches: 0 }
    }

    /// The goal.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The distance from a state to the goal. Use one solver for all calls on a compass.
    #[inline]
    pub fn distance(&mut self, solver: &Solver, state: &[Peg], watch: &Watch) -> Result<Distance> {
        solver.rules().check_pair(state, &self.goal)?;
        if solver.rules().pegs() <= 3 {
            return solver.measure(state, &self.goal, watch);
        }
        let disks = Goal::disks_in_play(&self.goal, state);
        let (start, goal) = (&state[..disks], &self.goal[..disks]);
        if let Some(length) = solver.small.distance(solver.rules(), start, goal, solver.resources())
        {
            return Ok(Distance::proved(length));
        }
        if self.chart.as_ref().is_none_or(|chart| chart.0 < disks)
            && solver.engines.is_worth_a_chart(disks, self.far_searches)
        {
            // If it does not fit, a search for each state may.
            (self.chart, self.far_searches) = (None, 0);
            self.chart =
                solver.engines.chart(&self.goal[..disks], watch)?.map(|chart| (disks, chart));
        }
        if let Some((covered, chart)) = self.chart.as_mut().filter(|chart| chart.0 >= disks) {
            return chart.length_within(&state[..*covered], u64::MAX, watch).map(Distance::proved);
        }
        let distance = solver.measure(state, &self.goal, watch)?;
        self.far_searches +=
            usize::from(distance.length.as_ref().is_none_or(|length| *length > (2 * disks).into()));
        Ok(distance)
    }
}
