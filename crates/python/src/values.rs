//! The library's values as Python's.

use hanoigraph::{BigUint, Move, Notation, Peg, PegNames};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};
use rustc_hash::FxHashMap;

use crate::arguments::Value;
use crate::failure::Failure;

/// A dictionary written like a struct. A key with no value takes that field of `$from`.
macro_rules! record {
    ($py:expr, $from:ident { $($key:ident $(: $value:expr)?),* $(,)? }) => {{
        use pyo3::types::IntoPyDict;
        // To copy a dictionary that has the keys is faster than to grow an empty one.
        static KEYS: pyo3::sync::PyOnceLock<Py<PyDict>> = pyo3::sync::PyOnceLock::new();
        let keys = || [$((pyo3::intern!($py, stringify!($key)), ())),*].into_py_dict($py);
        let record = KEYS.get_or_try_init($py, || keys().map(Bound::unbind))?.bind($py).copy()?;
        $(record.set_item(pyo3::intern!($py, stringify!($key)), record!(@ $from.$key $(, $value)?))?;)*
        record
    }};
    (@ $from:ident.$key:ident) => { &$from.$key };
    (@ $from:ident.$key:ident, $value:expr) => { $value };
}

pub(crate) use record;

/// An integer. The stable ABI converts large ones slowly, so small ones go their own way.
#[inline]
pub fn integer<'py>(py: Python<'py>, number: &BigUint) -> PyResult<Value<'py>> {
    match u64::try_from(number) {
        Ok(small) => small.into_bound_py_any(py),
        Err(_) => number.into_bound_py_any(py),
    }
}

/// A peg's number, or its letter.
pub fn peg(py: Python<'_>, notation: Notation, peg: Peg) -> PyResult<Value<'_>> {
    match notation.names {
        PegNames::Letters => notation.peg(peg).into_bound_py_any(py),
        names => (peg + Peg::from(names == PegNames::From1)).into_bound_py_any(py),
    }
}

/// The same for a peg that is already written.
pub fn peg_named<'py>(py: Python<'py>, notation: Notation, name: &str) -> PyResult<Value<'py>> {
    let index = notation.read_peg(name, hanoigraph::MAX_PEGS).map_err(Failure::from)?;
    peg(py, notation, index)
}

/// A list of `Move`s. A long one repeats a few, each of which is made once.
pub fn moves<'py>(
    py: Python<'py>,
    notation: Notation,
    moves: impl IntoIterator<Item = Move>,
) -> PyResult<Bound<'py, PyList>> {
    static MOVE: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
    let class = MOVE.import(py, "hanoigraph._results", "Move")?;
    let (list, mut made) = (PyList::empty(py), FxHashMap::<Move, Value<'_>>::default());
    for step in moves {
        if let Some(known) = made.get(&step) {
            list.append(known)?;
        } else {
            let (from, to) = (peg(py, notation, step.from)?, peg(py, notation, step.to)?);
            let new = class.call1((step.disk + 1, from, to))?;
            list.append(&new)?;
            made.insert(step, new);
        }
    }
    Ok(list)
}

/// The bytes of numbers, for `numpy.frombuffer`.
pub fn array<'py, T: bytemuck::Pod>(
    py: Python<'py>,
    numbers: &[T],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(numbers), |bytes| {
        bytes.copy_from_slice(bytemuck::cast_slice(numbers));
        Ok(())
    })
}
