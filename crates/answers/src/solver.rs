//! Shortest solutions and their lengths: by a formula where one applies, and else by search.

use hanoigraph_formulas::{Plan, Routes, frame_stewart, star, three_pegs};
use hanoigraph_puzzle::{Error, Goal, Peg, Problem, Result, Rules, State};
use hanoigraph_search::{Reservation, Resources, Watch};
use num_bigint::BigUint;

use crate::engine::Engines;
use crate::small::SmallGraphs;
use crate::solutions::first_route;
use crate::{Distance, FrameStewart, Optimality, Solution};

/// Answers questions about one set of rules.
///
/// It keeps its tables from call to call, within its memory budget, and threads may share it.
#[derive(Debug)]
pub struct Solver {
    pub(crate) engines: Engines,
    pub(crate) small: SmallGraphs,
}

impl Solver {
    /// A solver that has built nothing yet.
    pub fn new(rules: Rules, resources: Resources) -> Self {
        Self { small: SmallGraphs::new(&rules), engines: Engines::new(rules, resources) }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.engines.rules
    }

    /// The threads and the memory budget.
    pub fn resources(&self) -> &Resources {
        &self.engines.resources
    }

    pub(crate) fn check_rules(&self, problem: &Problem) -> Result<()> {
        if problem.rules() != self.rules() {
            return Err(Error::input(
                "the problem has other rules than the solver; make a solver for them",
            ));
        }
        Ok(())
    }

    /// The length of a shortest solution.
    pub fn distance(&self, problem: &Problem, watch: &Watch) -> Result<Distance> {
        self.check_rules(problem)?;
        self.measure(problem.start(), problem.goal(), watch)
    }

    /// [`Solver::distance`] for callers who hold many states and would rather not copy them.
    #[inline]
    pub fn distance_between(
        &self,
        start: &[Peg],
        goal: &[Option<Peg>],
        watch: &Watch,
    ) -> Result<Distance> {
        self.rules().check_pair(start, goal)?;
        self.measure(start, goal, watch)
    }

    #[inline]
    pub(crate) fn measure(
        &self,
        start: &[Peg],
        goal: &[Option<Peg>],
        watch: &Watch,
    ) -> Result<Distance> {
        let disks = Goal::disks_in_play(goal, start);
        let (start, goal) = (&start[..disks], &goal[..disks]);
        if disks == 0 {
            return Ok(Distance::proved(Some(0u8)));
        }
        if self.rules().pegs() <= 3 {
            return three_pegs::distance(self.rules(), start, goal, &disks_done(disks, watch))
                .map(Distance::proved);
        }
        if let Some(length) = self.small.distance(self.rules(), start, goal, self.resources()) {
            return Ok(Distance::proved(length));
        }
        let problem = Problem::new(self.rules().clone(), start.to_vec().into(), goal.to_vec())?;
        match tower_formula(&problem) {
            Some((length, optimality, _)) => Ok(Distance { length: Some(length), optimality }),
            None => self.engines.distance(&problem, watch).map(Distance::proved),
        }
    }

    /// The length of a shortest solution by search alone, with no formula.
    pub fn prove(&self, problem: &Problem, watch: &Watch) -> Result<Distance> {
        self.check_rules(problem)?;
        self.engines.distance(&problem.in_play(), watch).map(Distance::proved)
    }

    /// A shortest solution; `None` if the goal cannot be reached.
    ///
    /// A problem always gives the same solution, whatever the threads, budget or earlier calls.
    pub fn solve(&self, problem: &Problem, watch: &Watch) -> Result<Option<Solution>> {
        self.check_rules(problem)?;
        let in_play = problem.in_play();
        let found = if let Some(found) = tower_formula(&in_play) {
            Some(found)
        } else if self.rules().pegs() <= 3 && in_play.disks() > 0 {
            three_peg_routes(&in_play, &self.resources().reservation(), watch)?
                .map(|(length, routes)| (length, Optimality::Proved, first_route(&routes)))
        } else {
            let moves = self.engines.path(&in_play, watch)?;
            moves.map(|moves| (moves.len().into(), Optimality::Proved, Plan::listed(moves)))
        };
        let start: &State = problem.start();
        Ok(found.map(|(length, optimality, plan)| {
            Solution::new(start.clone(), length, optimality, plan)
        }))
    }

    /// A shortest solution whose middle is regular, as the Frame–Stewart solution's is.
    pub fn solve_regular(&self, problem: &Problem, watch: &Watch) -> Result<Option<Solution>> {
        crate::solutions::check_has_middles(problem)?;
        self.solve(problem, watch)
    }
}

/// The length and every shortest solution on up to three pegs, at a charge to `memory`.
pub(crate) fn three_peg_routes(
    problem: &Problem,
    memory: &Reservation,
    watch: &Watch,
) -> Result<Option<(BigUint, Routes)>> {
    // A kilobyte for each disk. Looking up the budget would take longer than a small problem.
    memory.grow((problem.disks() as u64 / 1024) << 20)?;
    three_pegs::routes(problem, &disks_done(problem.disks(), watch))
}

fn disks_done(disks: usize, watch: &Watch) -> impl Fn(usize) -> Result<()> {
    move |done| watch.report("disks", done as u64, Some(disks as u64))
}

/// The answer of a theorem about towers on three or more pegs, if one applies.
fn tower_formula(problem: &Problem) -> Option<(BigUint, Optimality, Plan)> {
    let ((from, to), rules, disks) = (problem.tower_pegs()?, problem.rules(), problem.disks());
    if rules.is_complete() && rules.pegs() >= 3 {
        let (length, plan) = (
            frame_stewart::length(disks, rules.pegs()),
            frame_stewart::plan(disks, rules.pegs(), from, to),
        );
        return Some((length, FrameStewart::optimality(disks, rules.pegs()), plan));
    }
    star::plan(rules, disks, from, to).map(|plan| (star::length(disks), Optimality::Proved, plan))
}
