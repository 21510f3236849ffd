//! Python's values as the numbers and text that the command would be given.

use std::borrow::Cow;

use hanoigraph::{Error, Form, Notation, PegNames};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    PyByteArray, PyBytes, PyFrozenSet, PyInt, PyList, PyMapping, PySet, PyString, PyTuple,
};

use crate::failure::Outcome;

pub type Value<'py> = Bound<'py, PyAny>;

/// A count. One that is too large for a word is left for its own limit to refuse.
#[derive(Clone, Copy)]
pub struct Size(pub u64);

impl Size {
    pub fn get(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

impl FromPyObject<'_, '_> for Size {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract() {
            Ok(size) => Ok(Self(size)),
            Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Err(error),
            Err(_) if value.gt(0)? => Ok(Self(u64::MAX)),
            Err(_) => Err(PyValueError::new_err("give a whole number from 0, such as 20")),
        }
    }
}

/// A whole number from 0, of any size.
pub struct Natural(pub hanoigraph::BigUint);

impl FromPyObject<'_, '_> for Natural {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract::<Size>()?.0 {
            u64::MAX => value.extract().map(Self),
            small => Ok(Self(small.into())),
        }
    }
}

/// The seed of a random choice.
#[derive(Clone, Copy)]
pub struct Seed(pub u64);

impl FromPyObject<'_, '_> for Seed {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let refuse = |_| PyValueError::new_err("a seed is a whole number from 0 to 2**64 - 1");
        value.extract().map(Self).map_err(refuse)
    }
}

/// A state as the notation reads it. A bare number is taken only if `may_be_number`, since
/// `solve(3)` more likely means three disks than one disk on peg 3.
#[inline]
pub fn state_text<'a>(
    state: &'a Value<'_>,
    notation: Notation,
    may_be_number: bool,
) -> Outcome<Cow<'a, str>> {
    if let Ok(text) = state.cast::<PyString>() {
        return Ok(text.to_str()?.into());
    }
    let mut text = String::with_capacity(32);
    if let Ok(items) = items(state, false) {
        push_list(items, true, &mut text)?;
        return Ok(text.into());
    }
    push_scalar(state, &mut text)?;
    if notation.form == Form::Digits && notation.names == PegNames::From0 {
        return Err(Error::input(format!(
            "the number {text} may have lost leading zeros; give the state or peg as a string"
        ))
        .into());
    }
    if !may_be_number {
        return Err(Error::input(format!(
            "write disks={text} for a number of disks, or '{text}' for a state"
        ))
        .into());
    }
    Ok(text.into())
}

/// The items of a value that lists them in order. A lazy one need not know its length.
pub fn items<'py>(
    value: &Value<'py>,
    may_be_lazy: bool,
) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
    let is_plain = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>();
    if !is_plain
        && (value.is_instance_of::<PyBytes>()
            || value.is_instance_of::<PyByteArray>()
            || value.is_instance_of::<PySet>()
            || value.is_instance_of::<PyFrozenSet>()
            || value.cast::<PyMapping>().is_ok()
            || !may_be_lazy && value.len().is_err())
    {
        let kind = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a sequence is needed, not {kind}")));
    }
    value.try_iter()
}

fn push_list<'py>(
    list: impl Iterator<Item = PyResult<Value<'py>>>,
    may_nest: bool,
    text: &mut String,
) -> Outcome<()> {
    text.push('[');
    for (index, item) in list.enumerate() {
        hanoigraph::checked_disks(index as u64)?;
        if index > 0 {
            text.push(',');
        }
        let item = item?;
        if item.is_instance_of::<PyInt>() {
            push_scalar(&item, text)?;
        } else if item.is_none() {
            text.push('?');
        } else if let Ok(name) = item.cast::<PyString>() {
            text.push_str(peg_name(name.to_str()?)?);
        } else if let (true, Ok(stack)) = (may_nest, items(&item, false)) {
            push_list(stack, false, text)?;
        } else {
            push_scalar(&item, text)?;
        }
    }
    text.push(']');
    Ok(())
}

/// Passes an item that cannot be read as several, or as none.
fn peg_name(name: &str) -> Result<&str, Error> {
    if name == "?" || !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Ok(name);
    }
    Err(Error::input(format!("{} is not a peg", hanoigraph::quoted(name))))
}

fn push_scalar(value: &Value<'_>, text: &mut String) -> Outcome<()> {
    if let Ok(small) = value.extract::<i64>() {
        text.push_str(itoa::Buffer::new().format(small));
    } else if let Ok(large) = value.extract::<hanoigraph::BigUint>() {
        text.push_str(&large.to_string());
    } else {
        return Err(Error::input(format!(
            "{} is no part of a state; give a string such as '221' or whole numbers such as \
             [2, 2, 1]",
            hanoigraph::quoted(value.repr()?.to_str()?)
        ))
        .into());
    }
    Ok(())
}
