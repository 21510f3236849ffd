//! The library's errors as Python's exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hanoigraph::{Error, Optimality};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    hanoigraph,
    PresumedWarning,
    PyUserWarning,
    "A length is that of Frame–Stewart, at a size where it is not proved to be the shortest."
);

/// An exception that `?` makes from the errors of both the library and Python.
pub struct Failure(PyErr);

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    /// Says which row of a batch is wrong.
    pub fn on_row(self, py: Python<'_>, row: usize) -> Self {
        if !self.0.is_instance_of::<PyValueError>(py) {
            return self;
        }
        Self(PyValueError::new_err(format!("row {row}: {}", self.0.value(py))))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let raise =
            if error.is_too_large() { PyMemoryError::new_err } else { PyValueError::new_err };
        Self(raise(error.to_string()))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// Runs library code. Should it panic, that is an ordinary exception, which PyO3's is not.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> hanoigraph::Result<T>) -> Outcome<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        PyRuntimeError::new_err("hanoigraph has a bug; please report this call and its arguments")
    })?;
    Ok(outcome?)
}

/// Warns the caller of the public method if a length is only presumed.
#[inline]
pub fn note_optimality(py: Python<'_>, optimality: Optimality) -> PyResult<()> {
    if optimality == Optimality::Proved {
        return Ok(());
    }
    let note = c"this is the Frame–Stewart length, presumed shortest but not proved at this size";
    PyErr::warn(py, &py.get_type::<PresumedWarning>(), note, 2)
}
