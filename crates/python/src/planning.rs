//! Problems and plans in PDDL and ASP.

use std::sync::Arc;

use hanoigraph::grading::{Detail, Grader, Reader};
use hanoigraph::planning::{self, Dialect, Domain, Language, PlanWriter};
use hanoigraph::{BigUint, Board, Error, Notation};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Value;
use crate::attempt::Given;
use crate::engine::Engine;
use crate::failure::Outcome;
use crate::grading::grade_record;
use crate::job::{self, Reporter};
use crate::problem::Problem;
use crate::solution::Solution;

#[pyclass(frozen, module = "hanoigraph._native")]
pub struct Task(Arc<planning::Task>);

#[pymethods]
impl Task {
    #[new]
    fn new(py: Python<'_>, problem: String, domain: Option<String>) -> Outcome<Self> {
        job::run(&job::unreported(py), move |_| {
            let domain = domain.as_deref().map(Domain::read).transpose();
            let domain = domain.map_err(|error| error.at("the domain"))?;
            Ok(Self(planning::Task::read(&problem, domain.as_ref())?.into()))
        })
    }

    /// The numbers of pegs and disks, the start and the goals.
    fn ends(&self) -> (usize, usize, String, Vec<String>) {
        let (notation, pegs) = (Notation::default(), self.0.rules.pegs());
        let goals = self.0.goals.iter().map(|goal| notation.goal(goal, pegs));
        (pegs, self.0.start.disks(), notation.state(&self.0.start, pegs), goals.collect())
    }

    fn nearest_goal(&self, engine: &Engine, progress: Reporter<'_, '_>) -> Outcome<String> {
        let (task, solver) = (self.0.clone(), engine.solver()?);
        job::run(progress, move |watch| {
            let goal = match &task.goals[..] {
                [only] => only,
                goals => solver.nearest(&task.start, goals, watch)?.1[0],
            };
            Ok(Notation::default().goal(goal, task.rules.pegs()))
        })
    }

    fn plan(&self, py: Python<'_>, engine: &Engine, solution: &Solution) -> Outcome<String> {
        let (task, solution) = (self.0.clone(), solution.solution.clone());
        let memory = engine.solver()?.resources().reservation();
        job::run(&job::unreported(py), move |watch| {
            let dialect =
                if task.language == Language::Pddl { Dialect::Pddl } else { Dialect::Asp };
            // No line is shorter than this, and Python's copy of the text doubles it.
            memory.grow((solution.length() * 24u8).try_into().unwrap_or(u64::MAX))?;
            let board = Board::new(&task.rules, solution.start());
            let (mut plan, mut text) =
                (PlanWriter::new(&task.names, dialect, board, BigUint::ZERO), String::new());
            for step in solution.moves() {
                plan.push(step, &mut text);
                watch.check()?;
                memory.grow_to(2 * text.len() as u64)?;
            }
            Ok(text)
        })
    }

    fn check<'py>(
        &self,
        engine: &Engine,
        attempt: &Value<'py>,
        each_move: bool,
        progress: Reporter<'_, 'py>,
    ) -> Outcome<Bound<'py, PyDict>> {
        let (task, solver, reader) = (self.0.clone(), engine.solver()?, engine.reader());
        let given = Given::new(attempt, &reader)?;
        let detail = if each_move { Detail::EachMove } else { Detail::Totals };
        let grade = job::run(progress, move |watch| {
            let reader = Reader { names: Some(&task.names), ..reader };
            let attempt = given.read(&reader, &task.rules, &task.start);
            let mut grader = Grader::new(reader.notation, detail);
            grader.grade_towards(&solver, &task.start, &task.goals, &attempt, watch)
        })?;
        Ok(grade_record(attempt.py(), engine, &grade)?)
    }
}

#[pyfunction]
pub fn write_pddl(py: Python<'_>, problem: &Problem) -> Outcome<String> {
    problem.ask(&job::unreported(py), |this, _| planning::write_pddl(&this.problem, "hanoi"))
}

/// The problem as facts, with the length of a shortest solution as its horizon.
#[pyfunction]
pub fn write_asp(problem: &Problem, progress: Reporter<'_, '_>) -> Outcome<String> {
    problem.ask(progress, |this, watch| {
        // A problem that has no such facts is refused before the search.
        planning::write_asp(&this.problem, 0)?;
        let length = this.solver.distance(&this.problem, watch)?.length;
        let steps = length.and_then(|length| length.try_into().ok());
        let steps = steps.ok_or_else(|| Error::limit("the solution is too long for a horizon"))?;
        planning::write_asp(&this.problem, steps)
    })
}
