//! One shortest solution, and all of them.

use std::collections::BTreeMap;

use hanoigraph::{BigUint, Move, Moves, Notation, Optimality, Peg, Rules, State};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::Seed;
use crate::engine::{Engine, QUICK_DISKS};
use crate::failure::{Outcome, guarded};
use crate::job::{self, Reporter};
use crate::values;

/// A start, its moves and whether they are proved shortest, in values that pickle.
type Listing = (Vec<Peg>, Vec<(u32, Peg, Peg)>, bool);

#[pyclass(frozen, module = "hanoigraph._native")]
#[derive(Clone)]
pub struct Solution {
    pub solution: hanoigraph::Solution,
    pub rules: Rules,
    pub notation: Notation,
}

impl Solution {
    /// Reads from the state after `skip` moves, and from the moves that follow it.
    fn after<T: Send + 'static>(
        &self,
        py: Python<'_>,
        skip: BigUint,
        read: impl FnOnce(State, Moves) -> T + Send + 'static,
    ) -> Outcome<T> {
        let solution = self.solution.clone();
        job::run_unless_quick(
            solution.start().disks() <= QUICK_DISKS,
            &job::unreported(py),
            move |_| solution.after(&skip).map(|(state, moves)| read(state, moves)),
        )
    }
}

#[pymethods]
impl Solution {
    #[new]
    fn from_listing(engine: &Engine, listing: Listing) -> Outcome<Self> {
        let (start, moves, is_proved) = listing;
        let moves = moves.into_iter().map(|(disk, from, to)| Move { disk, from, to }).collect();
        let optimality = if is_proved { Optimality::Proved } else { Optimality::Presumed };
        let solution = hanoigraph::Solution::listed(start.into(), moves, optimality);
        Ok(Self { solution, rules: engine.rules.clone(), notation: engine.notation })
    }

    fn listing(&self) -> Listing {
        let moves = self.solution.moves().map(|step| (step.disk, step.from, step.to));
        let is_proved = self.solution.optimality() == Optimality::Proved;
        (self.solution.start().to_vec(), moves.collect(), is_proved)
    }

    #[getter]
    fn length(&self) -> &BigUint {
        self.solution.length()
    }

    #[getter]
    fn disks(&self) -> usize {
        self.solution.start().disks()
    }

    #[getter]
    fn optimality(&self) -> &'static str {
        self.solution.optimality().name()
    }

    fn moves<'py>(
        &self,
        py: Python<'py>,
        skip: BigUint,
        take: usize,
    ) -> Outcome<Bound<'py, PyList>> {
        let moves: Vec<Move> = self.after(py, skip, move |_, moves| moves.take(take).collect())?;
        Ok(values::moves(py, self.notation, moves)?)
    }

    /// The state after `skip` moves, and as many of the next as make `take` states.
    fn states(&self, py: Python<'_>, skip: BigUint, take: usize) -> Outcome<Vec<String>> {
        let (notation, pegs) = (self.notation, self.rules.pegs());
        self.after(py, skip, move |mut state, moves| {
            let first = notation.state(&state, pegs);
            let rest = moves.map(|step| {
                state.apply(step);
                notation.state(&state, pegs)
            });
            std::iter::once(first).chain(rest).take(take).collect()
        })
    }
}

#[pyclass(frozen, module = "hanoigraph._native")]
pub struct Solutions {
    pub solutions: hanoigraph::Solutions,
    pub rules: Rules,
    pub notation: Notation,
}

impl Solutions {
    fn wrap(&self, solution: hanoigraph::Solution) -> Solution {
        Solution { solution, rules: self.rules.clone(), notation: self.notation }
    }
}

#[pymethods]
impl Solutions {
    #[getter]
    fn count(&self) -> &BigUint {
        self.solutions.count()
    }

    fn get(&self, rank: BigUint) -> Outcome<Solution> {
        let missing = || hanoigraph::Error::input("there are not that many solutions");
        guarded(|| self.solutions.get(&rank).map(|found| self.wrap(found)).ok_or_else(missing))
    }

    fn sample(&self, seed: Seed) -> Outcome<Solution> {
        guarded(|| Ok(self.wrap(self.solutions.sample(seed.0))))
    }

    fn by_largest_moves(&self, progress: Reporter<'_, '_>) -> Outcome<BTreeMap<usize, BigUint>> {
        let solutions = self.solutions.clone();
        job::run(progress, move |watch| solutions.by_largest_moves(watch))
    }
}
