//! An attempt, out of a text or a list.

use std::fmt::Write;

use hanoigraph::grading::{Attempt, Listing, Reader, Step};
use hanoigraph::{Error, MAX_PEGS, Notation, Peg, PegNames, Rules, State};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyFloat, PyList, PyString, PyTuple};

use crate::arguments::{Value, items, state_text};
use crate::failure::Outcome;
use crate::numbers::small;

/// The most items of a list. Lazy solutions go far beyond what memory holds.
const MAX_ITEMS: usize = 100_000_000;

/// An attempt that no longer needs the GIL.
pub enum Given {
    Text(PyBackedStr),
    Lines(String),
    Moves(Attempt),
}

impl Given {
    pub fn new(attempt: &Value<'_>, reader: &Reader<'_>) -> Outcome<Self> {
        if let Ok(text) = attempt.cast::<PyString>() {
            // Half of a surrogate pair, as at the end of a cut-off response, has no UTF-8.
            let lossy = |_| Self::Lines(text.to_string_lossy().into_owned());
            return Ok(text.clone().try_into().map_or_else(lossy, Self::Text));
        }
        let is_list = attempt.is_instance_of::<PyList>() || attempt.is_instance_of::<PyTuple>();
        if !is_list && is_missing(attempt)? {
            return Ok(Self::Lines(String::new()));
        }
        let listed =
            (!is_list && attempt.hasattr("tolist")?).then(|| attempt.call_method0("tolist"));
        let listed = listed.transpose()?;
        let mut list = items(listed.as_ref().unwrap_or(attempt), true)?.peekable();
        let is_text = matches!(list.peek(), Some(Ok(item)) if item.is_instance_of::<PyString>());
        let (mut lines, mut moves) = (String::new(), Attempt::default());
        let first = i64::from(reader.notation.names != PegNames::From0);
        if is_list {
            moves.steps.reserve(attempt.len()?);
        }
        for (index, item) in list.enumerate() {
            check_in(attempt.py(), index)?;
            let item = item?;
            if reader.listing == Listing::States || is_text {
                let _ = writeln!(lines, "{}", state_text(&item, reader.notation, true)?);
            } else if let Some(step) = step(&item, first) {
                moves.steps.push(step);
            } else {
                let number = index + 1;
                moves.unreadable =
                    Some(format!("move {number} is not (disk, from, to) or (from, to)"));
                break;
            }
        }
        Ok(if lines.is_empty() { Self::Moves(moves) } else { Self::Lines(lines) })
    }

    /// About as many steps as it takes to read and play it.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Lines(text) => text.len(),
            Self::Moves(attempt) => 8 * attempt.steps.len(),
        }
    }

    pub fn read(self, reader: &Reader<'_>, rules: &Rules, start: &State) -> Attempt {
        match self {
            Self::Text(text) => reader.read(&text, rules, start),
            Self::Lines(text) => reader.read(&text, rules, start),
            Self::Moves(attempt) => reader.settle_numbers(attempt, rules),
        }
    }
}

/// Whether the value is one of those that stand for an empty cell in pandas.
fn is_missing(value: &Value<'_>) -> PyResult<bool> {
    Ok(value.is_none()
        || value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan())
        || value.get_type().name()? == "NAType")
}

#[inline]
fn check_in(py: Python<'_>, index: usize) -> Outcome<()> {
    if index >= MAX_ITEMS {
        return Err(Error::limit(format!("a list may have {MAX_ITEMS} moves")).into());
    }
    if (index + 1).is_multiple_of(1 << 16) {
        py.check_signals()?;
    }
    Ok(())
}

/// A move as it is given: its disk and pegs need not exist.
#[inline]
fn step(item: &Value<'_>, first: i64) -> Option<Step> {
    if let Ok(list) = item.cast_exact::<PyList>() {
        return step_of(list.len(), first, |at| number(&list.get_item(at).ok()?, first));
    }
    if let Ok(tuple) = item.cast::<PyTuple>() {
        return step_of(tuple.len(), first, |at| {
            number(&*tuple.get_borrowed_item(at).ok()?, first)
        });
    }
    let is_sequence = !item.is_instance_of::<PyString>() && items(item, false).is_ok();
    let parts = item.len().ok().filter(|_| is_sequence)?;
    step_of(parts, first, |at| number(&item.get_item(at).ok()?, first))
}

/// A part of a move as a number. A letter is the number of its peg, where the first is `first`.
#[inline]
fn number(part: &Value<'_>, first: i64) -> Option<i64> {
    small(part).or_else(|| {
        let Ok(name) = part.cast::<PyString>() else { return part.extract().ok() };
        let (name, names) = (name.to_str().ok()?, PegNames::Letters);
        let letter = || Notation { names, ..Notation::default() }.read_peg(name, MAX_PEGS).ok();
        name.parse().ok().or_else(|| Some(i64::from(letter()?) + first))
    })
}

#[inline]
fn step_of(parts: usize, first: i64, number: impl Fn(usize) -> Option<i64>) -> Option<Step> {
    let peg = |number: i64| match number.saturating_sub(first) {
        // This one alone may yet be read as counting from 0.
        -1 => Step::NO_PEG,
        index => index.cast_unsigned().min(MAX_PEGS as u64) as Peg,
    };
    let disk = match parts {
        2 => None,
        3 => Some(number(0)?.saturating_sub(1).try_into().unwrap_or(Step::NO_DISK)),
        _ => return None,
    };
    Some(Step::Between { disk, from: peg(number(parts - 2)?), to: peg(number(parts - 1)?) })
}
