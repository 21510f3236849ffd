//! The short way to read a state that is already one number for each disk.
//!
//! Any other state, and any with a mistake, goes through the notation, which has the messages.

use hanoigraph::{Form, Notation, Peg, PegNames};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use crate::arguments::Value;

/// What the states of a call must be like.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub notation: Notation,
    pub pegs: usize,
    pub disks: Option<u64>,
}

impl Numbers {
    /// Reads the numbers into `state`, and says whether they are a state.
    #[inline]
    pub fn read<T: From<Peg>>(
        &self,
        numbers: impl Iterator<Item = u16>,
        state: &mut Vec<T>,
    ) -> bool {
        let Notation { form, names, largest_first } = self.notation;
        let mut is_right = form == Form::Digits && names != PegNames::Letters;
        state.clear();
        state.extend(numbers.map(|number| {
            let peg = number.wrapping_sub((names == PegNames::From1).into());
            is_right &= usize::from(peg) < self.pegs;
            T::from(peg)
        }));
        if largest_first {
            state.reverse();
        }
        is_right && !state.is_empty() && self.disks.is_none_or(|disks| disks == state.len() as u64)
    }

    /// The same for digits that are run together.
    #[inline]
    pub fn read_digits<T: From<Peg>>(&self, text: &str, state: &mut Vec<T>) -> bool {
        self.pegs <= 9 && self.read(text.bytes().map(|byte| byte.wrapping_sub(b'0').into()), state)
    }

    /// The state in a string, a tuple or a list, if the short way reads it.
    #[inline]
    pub fn of<T: From<Peg>>(&self, value: &Value<'_>) -> Option<Vec<T>> {
        let number = |item: &Value<'_>| {
            small(item).and_then(|number| number.try_into().ok()).unwrap_or(u16::MAX)
        };
        let mut state = Vec::new();
        let is_read = if let Ok(text) = value.cast_exact::<PyString>() {
            self.read_digits(text.to_str().ok()?, &mut state)
        } else if let Ok(list) = value.cast_exact::<PyList>() {
            self.read(list.iter().map(|item| number(&item)), &mut state)
        } else {
            let tuple = value.cast_exact::<PyTuple>().ok()?;
            self.read(tuple.iter_borrowed().map(|item| number(&item)), &mut state)
        };
        is_read.then_some(state)
    }
}

/// The value of a plain `int` that fits a word.
#[inline]
pub fn small(value: &Value<'_>) -> Option<i64> {
    value.is_exact_instance_of::<PyInt>().then(|| value.extract().ok())?
}
