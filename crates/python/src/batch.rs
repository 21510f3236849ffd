//! Many distances in one call.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hanoigraph::{
    BigUint, Compass, Description, Distance, Error, Form, Goal, Notation, Optimality, Peg,
    PegNames, Problem, Result, Solver, Space, Watch,
};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};
use rayon::prelude::*;

use crate::arguments::{Size, Value, state_text};
use crate::engine::{Engine, is_quick};
use crate::failure::{Outcome, note_optimality};
use crate::job::{self, Reporter};
use crate::values::array;

/// The rows that a thread takes at a time.
const CHUNK: usize = 1 << 12;

/// Stands in the results for a goal that cannot be reached.
const UNREACHABLE: i64 = -1;

/// The starts or the goals of all rows. A column of one row stands for every row.
enum Column {
    /// The number of each disk's peg, row after row.
    Pegs { cells: Vec<u16>, disks: usize },
    /// States in integer notation.
    Numbers(Vec<u64>, Space),
    /// States as text, run together, and where each begins and ends.
    Texts { text: String, bounds: Vec<usize> },
}

impl Column {
    /// Takes a list of states, or an array that is one of the other two kinds.
    fn new(engine: &Engine, rows: &Value<'_>, disks: Option<usize>) -> Outcome<Self> {
        let (py, notation) = (rows.py(), engine.notation);
        if let Ok(rows) = rows.cast::<PyList>() {
            let (mut text, mut bounds) = (String::new(), vec![0]);
            for (row, state) in rows.iter().enumerate() {
                if row % CHUNK == 0 {
                    py.check_signals()?;
                }
                text +=
                    &state_text(&state, notation, true).map_err(|error| error.on_row(py, row))?;
                bounds.push(text.len());
            }
            return Ok(Self::Texts { text, bounds });
        }
        if let Some(disks) = disks.filter(|_| notation.form == Form::Integer) {
            let Ok(space) = Space::new(&engine.rules, disks) else {
                return Self::new(engine, &rows.call_method0("tolist")?, Some(disks));
            };
            return Ok(Self::Numbers(PyBuffer::get(rows)?.to_vec(py)?, space));
        }
        let buffer = PyBuffer::get(rows)?;
        Ok(Self::Pegs { cells: buffer.to_vec(py)?, disks: buffer.shape()[1] })
    }

    fn rows(&self) -> usize {
        match self {
            Self::Pegs { cells, disks } => cells.len() / disks,
            Self::Numbers(numbers, _) => numbers.len(),
            Self::Texts { bounds, .. } => bounds.len() - 1,
        }
    }
}

struct Batch<'a> {
    solver: &'a Solver,
    notation: Notation,
    disks: Option<usize>,
    prove: bool,
    /// Each column with the mask that takes a row to its place there: 0 if it has one row.
    columns: [(&'a Column, usize); 2],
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

impl Batch<'_> {
    /// Reads a row. Text, and a row with a mistake, go through the notation.
    #[inline]
    fn read(&self, row: usize, pair: &mut Pair) -> Result<()> {
        if self.read_numbers(0, row, &mut pair.start) && self.read_numbers(1, row, &mut pair.goal) {
            return Ok(());
        }
        let (rules, notation, disks) = (self.solver.rules(), self.notation, self.disks);
        let (from, to) = (self.text(0, row), self.text(1, row));
        if disks != Some(0) && (from.trim().is_empty() || to.trim().is_empty()) {
            return Err(Error::input("a state is missing; fill in both start and goal"));
        }
        let (from, to, disks) = (Some(&*from), Some(&*to), disks.map(|disks| disks as u64));
        let problem = Description { notation, disks, from, to }.problem(rules)?;
        (**problem.start()).clone_into(&mut pair.start);
        (**problem.goal()).clone_into(&mut pair.goal);
        Ok(())
    }

    /// Reads a state if it is given as numbers or as one digit for each disk, and is right.
    #[inline]
    fn read_numbers<T: From<Peg>>(&self, side: usize, row: usize, state: &mut Vec<T>) -> bool {
        let ((column, mask), pegs) = (self.columns[side], self.solver.rules().pegs());
        let (row, first) = (row & mask, Peg::from(self.notation.names == PegNames::From1));
        let mut is_right =
            self.notation.form == Form::Digits && self.notation.names != PegNames::Letters;
        let mut peg = |number: u16| {
            is_right &= usize::from(number.wrapping_sub(first)) < pegs;
            T::from(number.wrapping_sub(first))
        };
        state.clear();
        match column {
            Column::Pegs { cells, disks } => {
                state.extend(cells[row * disks..][..*disks].iter().map(|&number| peg(number)));
            }
            Column::Texts { text, bounds } if pegs <= 9 => {
                let digits = &text.as_bytes()[bounds[row]..bounds[row + 1]];
                state.extend(digits.iter().map(|digit| peg(digit.wrapping_sub(b'0').into())));
            }
            Column::Texts { .. } => return false,
            Column::Numbers(numbers, space) => {
                state.extend(space.pegs(numbers[row]).map(T::from));
                return numbers[row] < space.states();
            }
        }
        if self.notation.largest_first {
            state.reverse();
        }
        is_right && !state.is_empty() && self.disks.is_none_or(|disks| disks == state.len())
    }

    fn text(&self, side: usize, row: usize) -> std::borrow::Cow<'_, str> {
        let row = row & self.columns[side].1;
        match self.columns[side].0 {
            Column::Pegs { cells, disks } => {
                format!("{:?}", &cells[row * disks..][..*disks]).into()
            }
            Column::Numbers(numbers, _) => numbers[row].to_string().into(),
            Column::Texts { text, bounds } => text[bounds[row]..bounds[row + 1]].into(),
        }
    }

    /// Answers the quick rows on all threads, and then the others one by one, each on all threads.
    /// So a bad row is found before any long search.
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
        let has_one_goal = self.columns[1].1 == 0 && slow.len() > 1;
        for row in slow {
            self.read(row, &mut pair)?;
            let (solver, start, goal) = (self.solver, &pair.start, Goal::from(pair.goal.clone()));
            let distance = if self.prove {
                let problem = Problem::new(solver.rules().clone(), start.clone().into(), goal)?;
                solver.prove(&problem, &silent)
            } else if has_one_goal
                && **compass.get_or_insert_with(|| Compass::new(goal.clone())).goal() == *goal
            {
                compass.as_mut().expect("it was just made").distance(solver, start, &silent)
            } else {
                solver.distance_between(start, &goal, &silent)
            };
            results[row] = remarks.enter(row, distance.map_err(on(row))?);
            advance(1)?;
        }
        Ok((results, remarks))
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
    let (py, notation, solver) = (starts.py(), engine.notation, engine.solver()?);
    let disks = engine.disks(disks).map(hanoigraph::checked_disks).transpose()?;
    let (starts, goals) = (Column::new(engine, starts, disks)?, Column::new(engine, goals, disks)?);
    let rows = match (starts.rows(), goals.rows()) {
        (1, rows) | (rows, 1) => rows,
        (starts, goals) if starts == goals => starts,
        (starts, goals) => {
            return Err(Error::input(format!(
                "there are {starts} starts and {goals} goals; give as many of each, or one of either"
            ))
            .into());
        }
    };
    let (results, remarks) = job::run(progress, move |watch| {
        let columns =
            [&starts, &goals].map(|column| (column, if column.rows() == 1 { 0 } else { !0 }));
        Batch { solver: &solver, notation, disks, prove, columns }.answer(rows, watch)
    })?;
    if remarks.is_presumed {
        note_optimality(py, Optimality::Presumed)?;
    }
    Ok((array(py, &results)?, remarks.large))
}
