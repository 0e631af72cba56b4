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

    /// A line of a `.cxt` or FIMI text is not what the format asks for.
    #[error("line {line}: expected {expected}, found `{found}`")]
    Line {
        line: usize,
        expected: &'static str,
        found: String,
    },

    /// A row of a `.cxt` text holds something else than a cross or a dot.
    #[error("line {line}, character {character}: expected `X` or `.`, found `{found}`")]
    Cross {
        line: usize,
        character: usize,
        found: char,
    },

    /// A row of a `.cxt` text is too short or too long.
    #[error("line {line}: expected {expected} crosses and dots, found {found}")]
    Width {
        line: usize,
        expected: usize,
        found: usize,
    },

    /// A `.cxt` text ends before it has given all that its header promised.
    #[error("the text ends at line {line}, after {found} of {expected} {name}")]
    Truncated {
        line: usize,
        name: &'static str,
        expected: usize,
        found: usize,
    },

    /// A name cannot be written on one line of a `.cxt` text.
    #[error("the name {name:?} holds a line break, which a .cxt file cannot")]
    LineBreak { name: String },

    /// Covers lead from a concept back to itself.
    #[error("the covers form a cycle through concept {index}")]
    Cycle { index: usize },

    /// A lattice was asked of a miner that has a support floor.
    #[error("the concepts above a support floor are not a lattice; ask for an iceberg")]
    SupportFloor,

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

impl Error {
    /// The error of a miner whose result would pass a limit.
    pub(crate) fn too_many(name: &'static str, limit: usize) -> Self {
        Self::Limit {
            name,
            limit,
            advice: "set a support floor, or raise the limit",
        }
    }

    /// Passes on an index that is below `count`.
    pub(crate) fn check_index(name: &'static str, index: usize, count: usize) -> Result<usize> {
        if index < count {
            Ok(index)
        } else {
            Err(Self::Index { name, index, count })
        }
    }
}
