//! The libraries' errors as Python's.

use std::error::Error;
use std::fmt::Display;

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// A `ValueError`, unless it was raised in Python.
pub(crate) struct Failure(PyErr);

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    /// A bad cell. Rows count from 0, as positions do in Python.
    pub(crate) fn at(row: usize, column: &str, cause: impl Display) -> Self {
        Self::new(format!("row {row}, column `{column}`: {cause}"))
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        match (Box::new(error) as Box<dyn Error>).downcast::<PyErr>() {
            Ok(raised) => Self(*raised),
            Err(error) => Self::new(error),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
