//! Many distances in one call.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hanoigraph::{
    BigUint, Compass, Description, Distance, Error, Optimality, Peg, PegNames, Problem, Result,
    Solver, Watch,
};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;

use crate::arguments::{Size, Value};
use crate::column::Column;
use crate::engine::{Engine, is_quick};
use crate::failure::{Outcome, note_optimality};
use crate::job::{self, Reporter};
use crate::numbers::Numbers;
use crate::values::array;

/// The rows that a thread takes at a time.
const CHUNK: usize = 1 << 12;

/// A search among this many states is too short to keep several threads busy, and needs little memory.
const LIGHT_STATES: u64 = 1 << 24;

/// Stands in the results for a goal that cannot be reached.
const UNREACHABLE: i64 = -1;

struct Batch {
    solver: Arc<Solver>,
    numbers: Numbers,
    prove: bool,
    starts: Column,
    goals: Column,
}

/// A row's problem, in buffers that the next row uses again.
#[derive(Default)]
struct Pair {
    start: Vec<Peg>,
    goal: Vec<Option<Peg>>,
}

/// The rows whose distances need more than 63 bits, with those distances.
type Large = Vec<(usize, BigUint)>;

/// What the array of results cannot hold.
#[derive(Default)]
struct Remarks {
    large: Large,
    is_presumed: bool,
}

impl Batch {
    #[inline]
    fn read(&self, row: usize, pair: &mut Pair) -> Result<()> {
        let (starts, goals) = (&self.starts, &self.goals);
        if starts.read(row, &self.numbers, &mut pair.start)
            && goals.read(row, &self.numbers, &mut pair.goal)
        {
            return Ok(());
        }
        let Numbers { notation, pegs, disks } = self.numbers;
        let (from, to) = (starts.text(row), goals.text(row));
        for (text, rows) in [(&from, starts.rows), (&to, goals.rows)] {
            if disks != Some(0) && text.trim().is_empty() {
                return Err(Error::input("a state is missing; fill in both start and goal"));
            }
            // A spreadsheet turns 0002 into 2, which must not pass for the tower on peg 2.
            if let (Some(disks), PegNames::From0, 2..) = (disks, notation.names, rows) {
                notation.read_goal(text, pegs, Some(disks as usize))?;
            }
        }
        let (from, to) = (Some(&*from), Some(&*to));
        let problem = Description { notation, disks, from, to }.problem(self.solver.rules())?;
        (**problem.start()).clone_into(&mut pair.start);
        (**problem.goal()).clone_into(&mut pair.goal);
        Ok(())
    }

    /// Answers the quick rows, then the light ones side by side, and then the others one by one,
    /// each on all threads. So a bad row is found before any search.
    fn answer(&self, rows: usize, watch: &Watch) -> Result<(Vec<i64>, Remarks)> {
        let (mut results, done, silent) = (vec![0; rows], AtomicU64::new(0), watch.silent());
        let advance = |count: usize| {
            let done = done.fetch_add(count as u64, Relaxed) + count as u64;
            watch.report("rows", done, Some(rows as u64))
        };
        let chunk = |(chunk, results): (usize, &mut [i64])| {
            let found = self.answer_quick(chunk * CHUNK, results, &silent)?;
            advance(results.len() - found.0.len()).map(|()| found)
        };
        let chunks: Vec<Result<_>> = match rows {
            ..=CHUNK => vec![chunk((0, &mut results))],
            _ => self
                .solver
                .resources()
                .install(|| results.par_chunks_mut(CHUNK).enumerate().map(chunk).collect()),
        };
        let (mut slow, mut remarks) = (Vec::new(), Remarks::default());
        for chunk in chunks {
            let (rows, found) = chunk?;
            slow.extend(rows);
            remarks.large.extend(found.large);
        }
        let (mut pair, mut compass) = (Pair::default(), None);
        let has_one_goal = self.goals.rows == 1 && slow.len() > 1;
        if !has_one_goal && slow.len() > 1 {
            let light =
                |row: &usize| self.search_light(*row, &silent).inspect(|_| drop(advance(1)));
            let found: Vec<_> =
                self.solver.resources().install(|| slow.par_iter().map(light).collect());
            for (row, distance) in std::mem::take(&mut slow).into_iter().zip(found) {
                match distance {
                    Some(distance) => results[row] = remarks.enter(row, distance),
                    None => slow.push(row),
                }
            }
        }
        for row in slow {
            self.read(row, &mut pair)?;
            // Stacks are read to fit the start, so one text may mean several goals.
            if has_one_goal
                && compass.as_ref().is_none_or(|old: &Compass| **old.goal() != pair.goal)
            {
                compass = Some(Compass::new(pair.goal.clone().into()));
            }
            let distance = self.search(&pair, compass.as_mut(), &silent);
            results[row] = remarks.enter(row, distance.map_err(on(row))?);
            advance(1)?;
        }
        Ok((results, remarks))
    }

    /// `None` leaves the row to be searched alone: it is heavy, or it failed beside the others.
    fn search_light(&self, row: usize, watch: &Watch) -> Option<Distance> {
        let mut pair = Pair::default();
        watch.check().and_then(|()| self.read(row, &mut pair)).ok()?;
        let states = (self.numbers.pegs as u64).saturating_pow(pair.start.len() as u32);
        (states <= LIGHT_STATES).then(|| self.search(&pair, None, watch).ok())?
    }

    fn search(
        &self,
        pair: &Pair,
        compass: Option<&mut Compass>,
        watch: &Watch,
    ) -> Result<Distance> {
        let (solver, Pair { start, goal }) = (&*self.solver, pair);
        match compass {
            _ if self.prove => {
                let rules = solver.rules().clone();
                solver.prove(&Problem::new(rules, start.clone().into(), goal.clone())?, watch)
            }
            Some(compass) => compass.distance(solver, start, watch),
            None => solver.distance_between(start, goal, watch),
        }
    }

    /// Checks the rows from `first` on, answers the quick ones, and lists the others.
    fn answer_quick(
        &self,
        first: usize,
        results: &mut [i64],
        watch: &Watch,
    ) -> Result<(Vec<usize>, Remarks)> {
        watch.check()?;
        let (mut pair, mut slow, mut remarks) = (Pair::default(), Vec::new(), Remarks::default());
        for (row, result) in (first..).zip(results) {
            self.read(row, &mut pair).map_err(on(row))?;
            if !self.prove && is_quick(self.solver.rules(), &pair.goal) {
                let distance = self.solver.distance_between(&pair.start, &pair.goal, watch);
                *result = remarks.enter(row, distance.map_err(on(row))?);
            } else {
                self.solver.rules().check_pair(&pair.start, &pair.goal).map_err(on(row))?;
                slow.push(row);
            }
        }
        Ok((slow, remarks))
    }
}

impl Remarks {
    /// The distance as the array holds it.
    #[inline]
    fn enter(&mut self, row: usize, distance: Distance) -> i64 {
        self.is_presumed |= distance.optimality == Optimality::Presumed;
        let Some(length) = distance.length else { return UNREACHABLE };
        i64::try_from(&length).unwrap_or_else(|_| {
            self.large.push((row, length));
            0
        })
    }
}

fn on(row: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("row {row}"))
}

/// The distances as 64-bit numbers, and the rows whose distances are too large for those.
#[pyfunction]
pub fn distances<'py>(
    engine: &Engine,
    starts: &Value<'py>,
    goals: &Value<'py>,
    disks: Option<Size>,
    prove: bool,
    progress: Reporter<'_, 'py>,
) -> Outcome<(Bound<'py, PyByteArray>, Large)> {
    let (py, numbers, solver) = (starts.py(), engine.numbers(disks), engine.solver()?);
    let disks = numbers.disks.map(hanoigraph::checked_disks).transpose()?;
    let (starts, goals) = (Column::new(engine, starts, disks)?, Column::new(engine, goals, disks)?);
    let rows = match (starts.rows, goals.rows) {
        (1, rows) | (rows, 1) => rows,
        (starts, goals) if starts == goals => starts,
        (starts, goals) => {
            return Err(Error::input(format!(
                "there are {starts} starts and {goals} goals; give as many of each, or one of either"
            ))
            .into());
        }
    };
    let batch = Batch { solver, numbers, prove, starts, goals };
    let (results, remarks) = job::run(progress, move |watch| batch.answer(rows, watch))?;
    if remarks.is_presumed {
        note_optimality(py, Optimality::Presumed)?;
    }
    Ok((array(py, &results)?, remarks.large))
}
