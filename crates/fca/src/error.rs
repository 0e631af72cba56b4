use crate::{IntervalError, ScalingError};

/// The result of any operation of this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where. Rows, columns and indices count from 0, and lines from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum Error {
    /// A cell of a table is not a valid value.
    #[error("row {row}, column {column}: {cause}")]
    Cell {
        row: usize,
        column: usize,
        cause: fuzzy_core::Error,
    },

    /// A row has too few or too many cells.
    #[error("row {row} has {found} cells, but there are {expected} attributes")]
    Ragged {
        row: usize,
        expected: usize,
        found: usize,
    },

    /// Two lists that go together differ in length.
    #[error("expected {expected} {name}, found {found}")]
    Length {
        name: &'static str,
        expected: usize,
        found: usize,
    },

    /// An index of an object, an attribute or a concept is too large.
    #[error("there is no {name} {index} among {count}")]
    Index {
        name: &'static str,
        index: usize,
        count: usize,
    },

    /// The result would be too large to hold.
    #[error("more than {limit} {name}; {advice}")]
    Limit {
        name: &'static str,
        limit: usize,
        advice: &'static str,
    },

    #[error(transparent)]
    Scaling(#[from] ScalingError),

    #[error(transparent)]
    Interval(#[from] IntervalError),

    /// A value is not valid.
    #[error(transparent)]
    Value(#[from] fuzzy_core::Error),

    /// The progress callback stopped the work.
    #[error(transparent)]
    Stopped(#[from] fuzzy_core::Stopped),
}
