//! The questions about one start and one goal.

use std::ops::ControlFlow;
use std::sync::Arc;

use hanoigraph::{BigUint, Error, Notation, Peg, Preset, Result, Rules, Solver, Space, Watch};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};

use crate::engine::QUICK_DISKS;
use crate::failure::Outcome;
use crate::job::{self, Reporter};
use crate::solution::{Solution, Solutions};
use crate::values::{self, array, record};

#[pyclass(frozen, module = "hanoigraph._native")]
#[derive(Clone)]
pub struct Problem {
    pub problem: hanoigraph::Problem,
    pub notation: Notation,
    pub solver: Arc<Solver>,
}

impl Problem {
    pub fn name(&self, state: &[Peg]) -> String {
        self.notation.state(state, self.problem.rules().pegs())
    }

    /// Asks a question that may be slow.
    pub fn ask<T: Send + 'static>(
        &self,
        progress: Reporter<'_, '_>,
        question: impl FnOnce(&Self, &Watch) -> Result<T> + Send + 'static,
    ) -> Outcome<T> {
        let this = self.clone();
        job::run(progress, move |watch| question(&this, watch))
    }

    /// Like [`Problem::ask`], for a question that a formula answers on three pegs.
    pub fn ask_of_routes<T: Send + 'static>(
        &self,
        progress: Reporter<'_, '_>,
        question: impl FnOnce(&Self, &Watch) -> Result<T> + Send + 'static,
    ) -> Outcome<T> {
        let is_quick = self.problem.rules().pegs() <= 3 && self.problem.disks() <= QUICK_DISKS;
        let this = self.clone();
        job::run_unless_quick(is_quick, progress, move |watch| question(&this, watch))
    }

    fn wrap(&self, solution: hanoigraph::Solution) -> Solution {
        Solution { solution, rules: self.problem.rules().clone(), notation: self.notation }
    }
}

/// The rules of the grand tour, for a puzzle that has them or the default ones.
pub fn tour_rules(own: &Rules) -> Result<Rules> {
    let rules = Rules::preset(Preset::Linear, 3)?;
    if *own != rules && *own != Rules::complete(3)? {
        return Err(Error::input(
            "the grand tour goes from the first to the last of three pegs in a row; \
             use Puzzle(), or solve with rules='linear'",
        ));
    }
    Ok(rules)
}

#[pymethods]
impl Problem {
    /// The start, the goal and the number of disks.
    fn ends(&self) -> (String, String, usize) {
        let goal = self.notation.goal(self.problem.goal(), self.problem.rules().pegs());
        (self.name(self.problem.start()), goal, self.problem.disks())
    }

    fn start_in(&self, notation: &str) -> Outcome<String> {
        Ok(notation.parse::<Notation>()?.state(self.problem.start(), self.problem.rules().pegs()))
    }

    fn is_regular(&self) -> bool {
        self.problem.start().is_regular()
    }

    fn neighbours<'py>(&self, py: Python<'py>) -> Outcome<(Vec<String>, Bound<'py, PyList>)> {
        let (states, moves) = self.ask_of_routes(&job::unreported(py), |this, watch| {
            let start = this.problem.start();
            let moves = start.moves(this.problem.rules());
            let bytes = moves.len() as u64 * (200 + 8 * start.disks() as u64);
            let _memory = this.solver.resources().reserve(bytes)?;
            let name = |&step: &_| watch.check().map(|()| this.name(&start.after(step)));
            Ok((moves.iter().map(name).collect::<Result<_>>()?, moves))
        })?;
        Ok((states, values::moves(py, self.notation, moves)?))
    }

    fn solve(&self, regular: bool, progress: Reporter<'_, '_>) -> Outcome<Option<Solution>> {
        self.ask_of_routes(progress, move |this, watch| {
            let solve = if regular { Solver::solve_regular } else { Solver::solve };
            Ok(solve(&this.solver, &this.problem, watch)?.map(|found| this.wrap(found)))
        })
    }

    fn solutions(&self, regular: bool, progress: Reporter<'_, '_>) -> Outcome<Option<Solutions>> {
        self.ask_of_routes(progress, move |this, watch| {
            let find = if regular { Solver::regular_solutions } else { Solver::solutions };
            let (rules, notation) = (this.problem.rules().clone(), this.notation);
            let found = find(&this.solver, &this.problem, watch)?;
            Ok(found.map(|solutions| Solutions { solutions, rules, notation }))
        })
    }

    fn tour(&self, py: Python<'_>) -> Outcome<Solution> {
        let rules = tour_rules(self.problem.rules())?;
        self.ask_of_routes(&job::unreported(py), |this, watch| {
            Ok(Solution { rules, ..this.wrap(hanoigraph::tour(this.problem.disks(), watch)?) })
        })
    }

    fn middles<'py>(
        &self,
        py: Python<'py>,
        progress: Reporter<'_, '_>,
    ) -> Outcome<(Vec<Bound<'py, PyDict>>, BigUint)> {
        let found = self.ask(progress, |this, watch| {
            Ok(this.solver.middles(&this.problem, watch)?.written(|state| this.name(state)))
        })?;
        let records = found
            .middles
            .iter()
            .map(|middle| Ok(record!(py, middle { state, regular, solutions })));
        Ok((records.collect::<PyResult<_>>()?, found.candidates))
    }

    fn census<'py>(&self, progress: Reporter<'_, 'py>) -> Outcome<Bound<'py, PyByteArray>> {
        let census =
            self.ask(progress, |this, watch| this.solver.census(this.problem.start(), watch))?;
        Ok(array(progress.py(), &census.layers)?)
    }

    /// The distance to each state by its number, or -1.
    fn distances_from<'py>(
        &self,
        py: Python<'py>,
        progress: Reporter<'_, '_>,
    ) -> Outcome<Bound<'py, PyByteArray>> {
        let (distances, _memory) = self.ask(progress, |this, watch| {
            let space = Space::new(this.problem.rules(), this.problem.disks())?;
            let memory = this.solver.resources().reserve(space.states().saturating_mul(16))?;
            let mut distances = vec![-1; space.states() as usize];
            this.solver.for_each_distance(this.problem.start(), watch, |state, distance| {
                distances[space.index(state) as usize] = distance as i64;
                ControlFlow::Continue(())
            })?;
            Ok((distances, memory))
        })?;
        Ok(array(py, &distances)?)
    }

    fn eccentricity<'py>(
        &self,
        py: Python<'py>,
        progress: Reporter<'_, '_>,
    ) -> Outcome<Bound<'py, PyDict>> {
        let found = self.ask(progress, |this, watch| {
            let found = this.solver.eccentricity(this.problem.start(), watch)?;
            Ok(found.written(|state| this.name(state)))
        })?;
        Ok(record!(py, found { eccentricity, count, witness }))
    }

    fn farthest(&self, progress: Reporter<'_, '_>) -> Outcome<Vec<String>> {
        self.ask(progress, |this, watch| {
            let found = this.solver.farthest_states(this.problem.start(), watch)?;
            Ok(found.iter().flat_map(|found| &found.1).map(|state| this.name(state)).collect())
        })
    }
}
