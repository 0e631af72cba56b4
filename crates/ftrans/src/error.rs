/// The result of a transform.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a transform failed. Places count from 0, within the arrays of the call that failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum Error {
    /// A partition, a trapezoid or a parameter is not valid.
    #[error(transparent)]
    Value(#[from] fuzzy_core::Error),

    /// A number in an array is outside its range, or is NaN.
    #[error("at index {index}: the {name} {value} is not {expected}")]
    OutOfRange {
        name: &'static str,
        index: usize,
        value: f64,
        expected: &'static str,
    },

    /// No basic function covers a point. `column` is its context variable.
    #[error("at index {index}: no class of partition {column} covers {x}")]
    Uncovered { index: usize, column: usize, x: f64 },

    /// A cell of a grid is infinite.
    #[error("row {row}, column {column}: {value} is neither finite nor NaN, which marks a gap")]
    Cell {
        row: usize,
        column: usize,
        value: f64,
    },

    /// Two things that go together differ in length.
    #[error("expected {expected} {name}, found {found}")]
    Length {
        name: &'static str,
        expected: usize,
        found: usize,
    },

    /// Two accumulators do not sum the same thing.
    #[error("accumulators merge only if they have the same {name}")]
    Mismatch { name: &'static str },

    /// The numbers of a class are too large to add up.
    #[error("the sums of class `{class}` overflow; divide the data by a large number")]
    Overflow { class: String },

    /// The work would take too much memory.
    #[error("more than {limit} {name}; {advice}")]
    Limit {
        name: &'static str,
        limit: usize,
        advice: &'static str,
    },

    /// The progress callback stopped the work.
    #[error(transparent)]
    Stopped(#[from] fuzzy_core::Stopped),
}

pub(crate) fn check_length(name: &'static str, expected: usize, found: usize) -> Result<()> {
    match expected == found {
        true => Ok(()),
        false => Err(Error::Length {
            name,
            expected,
            found,
        }),
    }
}

pub(crate) fn check_second_pass(first_count: u64, second_count: u64) -> Result<()> {
    let [expected, found] =
        [first_count, second_count].map(|count| usize::try_from(count).unwrap_or(usize::MAX));
    check_length("points in the second pass", expected, found)
}

#[inline]
pub(crate) fn check_finite(name: &'static str, index: usize, value: f64) -> Result<()> {
    match value.is_finite() {
        true => Ok(()),
        false => Err(Error::OutOfRange {
            name,
            index,
            value,
            expected: "finite",
        }),
    }
}

#[inline]
pub(crate) fn check_size(name: &'static str, index: usize, value: f64) -> Result<()> {
    match (0.0..f64::INFINITY).contains(&value) {
        true => Ok(()),
        false => Err(Error::OutOfRange {
            name,
            index,
            value,
            expected: "finite and at least 0",
        }),
    }
}

/// Whether components of this degree are lines, rather than constants.
pub(crate) fn has_slopes(degree: usize) -> Result<bool> {
    match degree {
        0 | 1 => Ok(degree == 1),
        _ => Err(bad_parameter("degree", degree, "0 or 1")),
    }
}

pub(crate) fn bad_parameter(name: &'static str, value: usize, expected: &'static str) -> Error {
    let value = value as f64;
    fuzzy_core::Error::OutOfRange {
        name,
        value,
        expected,
    }
    .into()
}
