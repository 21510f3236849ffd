//! What a `Puzzle` holds: rules, a notation, and a solver with its tables.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use hanoigraph::grading::{Detail, Grader, Reader};
use hanoigraph::{Description, Error, FrameStewart, Notation, Peg, Resources, Rules, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyString};

use crate::arguments::{Size, Value, state_text};
use crate::failure::{Outcome, guarded, note_optimality};
use crate::grading;
use crate::graph::Graph;
use crate::job::{self, Reporter};
use crate::numbers::Numbers;
use crate::problem::Problem;
use crate::values::{integer, record};

/// Formulas take well under a millisecond on this many disks.
pub const QUICK_DISKS: usize = 256;

/// So does a search of a graph whose states, times its pegs, are no more than this.
const QUICK_STATES_TIMES_PEGS: u64 = 80_000;

/// How many forks lie between the first process and this one.
static FORKS: AtomicU32 = AtomicU32::new(0);

/// Says that this process is a new fork, which has none of the threads of its solvers.
#[pyfunction]
pub fn note_fork() {
    FORKS.fetch_add(1, Relaxed);
}

#[pyclass(frozen, module = "hanoigraph._native")]
pub struct Engine {
    pub rules: Rules,
    pub notation: Notation,
    is_notation_named: bool,
    disks: Option<Size>,
    threads: Option<usize>,
    memory: Option<u64>,
    /// The solver, and the value of [`FORKS`] when it was made.
    solver: Mutex<(Arc<Solver>, u32)>,
    /// The last grader used, with its searches.
    grader: Mutex<Option<(Detail, Grader)>>,
}

impl Engine {
    #[inline]
    pub fn solver(&self) -> Outcome<Arc<Solver>> {
        let mut held = self.solver.lock().unwrap_or_else(PoisonError::into_inner);
        if held.1 != FORKS.load(Relaxed) {
            let new = Self::new_solver(&self.rules, self.threads, self.memory)?;
            // To drop the old one would take locks that the parent's threads may have held.
            std::mem::forget(std::mem::replace(&mut *held, new));
            std::mem::forget(self.swap_grader(None));
        }
        Ok(held.0.clone())
    }

    /// Takes the kept grader, and leaves this in its place.
    pub fn swap_grader(&self, new: Option<(Detail, Grader)>) -> Option<(Detail, Grader)> {
        std::mem::replace(&mut *self.grader.lock().unwrap_or_else(PoisonError::into_inner), new)
    }

    /// How one attempt is read.
    pub fn reader(&self) -> Reader<'static> {
        let may_count_from_0 = !self.is_notation_named;
        Reader { notation: self.notation, may_count_from_0, ..Reader::default() }
    }

    fn new_solver(
        rules: &Rules,
        threads: Option<usize>,
        memory: Option<u64>,
    ) -> Outcome<(Arc<Solver>, u32)> {
        let solver = Solver::new(rules.clone(), Resources::new(threads, memory)?);
        Ok((Arc::new(solver), FORKS.load(Relaxed)))
    }

    /// What a call's states must be like. Its number of disks defaults to the puzzle's.
    #[inline]
    pub fn numbers(&self, disks: Option<Size>) -> Numbers {
        let disks = disks.or(self.disks).map(|disks| disks.0);
        Numbers { notation: self.notation, pegs: self.rules.pegs(), disks }
    }

    #[inline]
    pub fn read(
        &self,
        start: Option<&Value<'_>>,
        goal: Option<&Value<'_>>,
        disks: Option<Size>,
    ) -> Outcome<hanoigraph::Problem> {
        let numbers @ Numbers { notation, disks, .. } = self.numbers(disks);
        if let Some(start) = start.and_then(|start| numbers.of::<Peg>(start))
            && let Some(goal) = goal.and_then(|goal| numbers.of::<Option<Peg>>(goal))
        {
            return Ok(hanoigraph::Problem::new(self.rules.clone(), start.into(), goal)?);
        }
        let from = start.map(|state| state_text(state, notation, disks.is_some())).transpose()?;
        let to = goal.map(|state| state_text(state, notation, disks.is_some())).transpose()?;
        let (from, to) = (from.as_deref(), to.as_deref());
        guarded(|| Description { notation, disks, from, to }.problem(&self.rules))
    }
}

/// Whether a distance to this goal takes too little time to be worth a thread.
#[inline]
pub fn is_quick(rules: &Rules, goal: &[Option<Peg>]) -> bool {
    if rules.pegs() <= 3 {
        return goal.len() <= QUICK_DISKS;
    }
    (rules.pegs() as u64).saturating_pow(goal.len() as u32 + 1) <= QUICK_STATES_TIMES_PEGS
        && goal.iter().all(Option::is_some)
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        pegs: Size,
        rules: &str,
        disks: Option<Size>,
        notation: Option<&str>,
        threads: Option<Size>,
        memory: Option<Value<'_>>,
    ) -> Outcome<Self> {
        let is_notation_named = notation.is_some();
        let notation: Notation = notation.unwrap_or_default().parse()?;
        let rules = guarded(|| notation.read_rules(rules, pegs.get()))?;
        disks.map(|disks| hanoigraph::checked_disks(disks.0)).transpose()?;
        let (threads, memory) = (threads.map(Size::get), memory.map(bytes).transpose()?);
        let solver = Mutex::new(Self::new_solver(&rules, threads, memory)?);
        Ok(Self {
            rules,
            notation,
            is_notation_named,
            disks,
            threads,
            memory,
            solver,
            grader: None.into(),
        })
    }

    /// The arguments that make an engine like this one.
    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        Ok(record!(
            py,
            self {
                pegs: self.rules.pegs(),
                rules: self.notation.rules(&self.rules),
                disks: self.disks.map(|disks| disks.0),
                notation: self.is_notation_named.then(|| self.notation.to_string()),
                threads,
                memory,
            }
        ))
    }

    fn problem(
        &self,
        start: Option<Value<'_>>,
        goal: Option<Value<'_>>,
        disks: Option<Size>,
    ) -> Outcome<Problem> {
        let problem = self.read(start.as_ref(), goal.as_ref(), disks)?;
        Ok(Problem { problem, notation: self.notation, solver: self.solver()? })
    }

    fn graph(&self, disks: Option<Size>) -> Outcome<Graph> {
        let disks = self.read(None, None, disks)?.disks();
        Ok(Graph { disks, notation: self.notation, solver: self.solver()? })
    }

    fn distance<'py>(
        &self,
        py: Python<'py>,
        start: Option<&Value<'py>>,
        goal: Option<&Value<'py>>,
        disks: Option<Size>,
        prove: bool,
        progress: Reporter<'_, 'py>,
    ) -> Outcome<Option<Value<'py>>> {
        let (problem, solver) = (self.read(start, goal, disks)?, self.solver()?);
        let is_quick = !prove && is_quick(&self.rules, problem.goal());
        let distance = job::run_unless_quick(is_quick, progress, move |watch| {
            if prove { solver.prove(&problem, watch) } else { solver.distance(&problem, watch) }
        })?;
        note_optimality(py, distance.optimality)?;
        Ok(distance.length.map(|length| integer(py, &length)).transpose()?)
    }

    fn check<'py>(
        &self,
        attempt: &Value<'py>,
        start: Option<&Value<'py>>,
        goal: Option<&Value<'py>>,
        disks: Option<Size>,
        options: grading::Options,
        progress: Reporter<'_, 'py>,
    ) -> Outcome<Bound<'py, PyDict>> {
        grading::check(self, attempt, self.read(start, goal, disks)?, options, progress)
    }

    fn frame_stewart<'py>(
        &self,
        py: Python<'py>,
        disks: Option<Size>,
        prove: bool,
        progress: Reporter<'_, 'py>,
    ) -> Outcome<Bound<'py, PyDict>> {
        if !self.rules.is_complete() {
            return Err(Error::input("Frame–Stewart needs complete rules").into());
        }
        let (disks, solver) = (self.read(None, None, disks)?.disks(), self.solver()?);
        let row = job::run_unless_quick(!prove && disks <= QUICK_DISKS, progress, move |watch| {
            let row = FrameStewart::new(solver.rules().pegs(), disks)?;
            if prove { row.searched(solver.resources(), watch) } else { Ok(row) }
        })?;
        Ok(record!(py, row { pegs, disks, length, splits, optimality: row.optimality.name() }))
    }
}

fn bytes(size: Value<'_>) -> Outcome<u64> {
    let size = if size.is_instance_of::<PyFloat>() { size.call_method0("__int__")? } else { size };
    let Ok(text) = size.cast::<PyString>() else { return Ok(size.extract::<Size>()?.0) };
    parse_size::parse_size(text.to_str()?)
        .map_err(|_| Error::input("give a size such as 512MiB or 2GiB").into())
}
