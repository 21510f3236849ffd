//! The starts or the goals of a batch, in a form that needs no GIL.

use std::borrow::Cow;

use hanoigraph::{Form, Peg, Space};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{Value, state_text};
use crate::engine::Engine;
use crate::failure::Outcome;
use crate::numbers::Numbers;

/// A state for each row. A column of one row stands for every row.
pub struct Column {
    pub rows: usize,
    cells: Cells,
}

enum Cells {
    /// The number of each disk's peg, row after row, and the number of disks.
    Pegs(Vec<u16>, usize),
    /// States in integer notation.
    Integers(Vec<u64>, Space),
    /// States as text, run together, and where each begins and ends.
    Texts(String, Vec<usize>),
}

impl Column {
    /// Takes a list of states, or an array of one of the other two kinds of [`Cells`].
    pub fn new(engine: &Engine, rows: &Value<'_>, disks: Option<usize>) -> Outcome<Self> {
        let (py, notation) = (rows.py(), engine.notation);
        let cells = if let Ok(rows) = rows.cast::<PyList>() {
            let (mut text, mut bounds) = (String::new(), vec![0]);
            for (row, state) in rows.iter().enumerate() {
                if row.is_multiple_of(1 << 12) {
                    py.check_signals()?;
                }
                let state = state_text(&state, notation, true);
                text += &state.map_err(|error| error.on_row(py, row))?;
                bounds.push(text.len());
            }
            Cells::Texts(text, bounds)
        } else if notation.form == Form::Integer {
            let Some(Ok(space)) = disks.map(|disks| Space::new(&engine.rules, disks)) else {
                return Self::new(engine, &rows.call_method0("tolist")?, disks);
            };
            Cells::Integers(PyBuffer::get(rows)?.to_vec(py)?, space)
        } else {
            let buffer = PyBuffer::get(rows)?;
            Cells::Pegs(buffer.to_vec(py)?, buffer.shape()[1])
        };
        Ok(Self { rows: rows.len()?, cells })
    }

    /// Reads a row's state the short way, if that can be done.
    #[inline]
    pub fn read<T: From<Peg>>(&self, row: usize, numbers: &Numbers, state: &mut Vec<T>) -> bool {
        let row = row.min(self.rows - 1);
        match &self.cells {
            Cells::Pegs(pegs, disks) => {
                numbers.read(pegs[row * disks..][..*disks].iter().copied(), state)
            }
            Cells::Texts(text, bounds) => {
                numbers.read_digits(&text[bounds[row]..bounds[row + 1]], state)
            }
            Cells::Integers(integers, space) => {
                state.clear();
                state.extend(space.pegs(integers[row]).map(T::from));
                integers[row] < space.states()
            }
        }
    }

    /// A row's state as the notation reads it.
    pub fn text(&self, row: usize) -> Cow<'_, str> {
        let row = row.min(self.rows - 1);
        match &self.cells {
            Cells::Pegs(pegs, disks) => format!("{:?}", &pegs[row * disks..][..*disks]).into(),
            Cells::Integers(integers, _) => integers[row].to_string().into(),
            Cells::Texts(text, bounds) => text[bounds[row]..bounds[row + 1]].into(),
        }
    }
}
