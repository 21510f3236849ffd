//! An attempt, out of a text or a list.

use std::fmt::Write;

use hanoigraph::grading::{Attempt, Listing, Reader, Step};
use hanoigraph::{Error, Notation, Peg, PegNames, Rules, State};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyFloat, PyList, PyString, PyTuple};

use crate::arguments::{Value, items, state_text};
use crate::failure::Outcome;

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
        if is_missing(attempt)? {
            return Ok(Self::Lines(String::new()));
        }
        let is_list = attempt.is_instance_of::<PyList>() || attempt.is_instance_of::<PyTuple>();
        let listed =
            (!is_list && attempt.hasattr("tolist")?).then(|| attempt.call_method0("tolist"));
        let listed = listed.transpose()?;
        let mut list = items(listed.as_ref().unwrap_or(attempt), true)?.peekable();
        let is_text = matches!(list.peek(), Some(Ok(item)) if item.is_instance_of::<PyString>());
        let (mut lines, mut moves) = (String::new(), Attempt::default());
        for (index, item) in list.enumerate() {
            check_in(attempt.py(), index)?;
            let item = item?;
            if reader.listing == Listing::States || is_text {
                let _ = writeln!(lines, "{}", state_text(&item, reader.notation, true)?);
            } else if let Some(step) = step(&item, reader.notation) {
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
        || !value.is_instance_of::<PyList>() && value.get_type().name()? == "NAType")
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

#[inline]
fn step(item: &Value<'_>, notation: Notation) -> Option<Step> {
    if let Ok(tuple) = item.cast::<PyTuple>() {
        return step_of(tuple.len(), |at| tuple.get_item(at).ok(), notation);
    }
    if let Ok(list) = item.cast::<PyList>() {
        return step_of(list.len(), |at| list.get_item(at).ok(), notation);
    }
    let is_sequence = !item.is_instance_of::<PyString>() && items(item, false).is_ok();
    step_of(item.len().ok().filter(|_| is_sequence)?, |at| item.get_item(at).ok(), notation)
}

/// A move as it is given: its disk and pegs need not exist.
#[inline]
fn step_of<'py>(
    parts: usize,
    part: impl Fn(usize) -> Option<Value<'py>>,
    notation: Notation,
) -> Option<Step> {
    let index = |number: i64, first: i64, none: u32| {
        number.checked_sub(first).and_then(|index| u32::try_from(index).ok()).unwrap_or(none)
    };
    let peg = |at: usize| {
        let (value, first) = (part(at)?, i64::from(notation.names != PegNames::From0));
        let number = match value.cast::<PyString>() {
            Err(_) => value.extract().ok()?,
            Ok(name) => match name.to_str().ok()?.parse() {
                Ok(number) => number,
                Err(_) => {
                    let letters = Notation { names: PegNames::Letters, ..notation };
                    return letters.read_peg(name.to_str().ok()?, hanoigraph::MAX_PEGS).ok();
                }
            },
        };
        // Only the peg just before the first is `NO_PEG`, which may be read as counting from 0.
        let beyond = Step::NO_PEG - 2;
        Some(match number {
            number if number == first - 1 => Step::NO_PEG,
            number => index(number, first, beyond.into()).min(beyond.into()) as Peg,
        })
    };
    let disk = match parts {
        2 => None,
        3 => Some(index(part(0)?.extract().ok()?, 1, Step::NO_DISK)),
        _ => return None,
    };
    Some(Step::Between { disk, from: peg(parts - 2)?, to: peg(parts - 1)? })
}
