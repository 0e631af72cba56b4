use std::hash::Hash;

use rustc_hash::FxHashSet;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a table, a model or a decision could not be made. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum Error {
    /// A number or a term is not valid.
    #[error(transparent)]
    Value(#[from] fuzzy_core::Error),

    /// The progress callback stopped the work.
    #[error(transparent)]
    Stopped(#[from] fuzzy_core::Stopped),

    /// Two lists that go together differ in length.
    #[error("expected {expected} {name}, found {found}")]
    Length {
        name: &'static str,
        expected: usize,
        found: usize,
    },

    /// The result or the work is larger than allowed.
    #[error("more than {limit} {name}; {advice}")]
    Limit {
        name: &'static str,
        limit: usize,
        advice: &'static str,
    },

    /// There is nothing to work on.
    #[error("{whole} needs at least one {part}")]
    Empty {
        whole: &'static str,
        part: &'static str,
    },

    /// One of several rows is not valid.
    #[error("in row {row}: {cause}")]
    Row { row: u64, cause: Box<Error> },

    /// A cell does not suit its column.
    #[error("in the column `{name}`: {cause}")]
    Cell {
        column: usize,
        name: String,
        cause: Box<Error>,
    },

    /// A column would give a misleading result, or a cell is no number where one is needed.
    #[error(transparent)]
    Column(#[from] fuzzy_core::column::Refusal),

    /// A cell that triage needs has no value.
    #[error("the value is missing")]
    Missing,

    /// A column turned out to hold measurements, which would make a class of nearly every row.
    #[error("the column `{name}` holds measurements, so nearly every row is kept; give it cuts")]
    Measurements { column: usize, name: String },

    /// A name is not among those that it could be: a column or a group.
    #[error("`{name}` is not among the {kind}: {}", listing(known))]
    Unknown {
        kind: &'static str,
        name: String,
        known: Vec<String>,
    },

    /// No row has the decision value that is asked about.
    #[error("`{name}` is not among the decision values: {}", listing(known))]
    UnknownDecision { name: String, known: Vec<String> },

    /// An index is past the end of its list.
    #[error("there is no {name} {index} among {count}")]
    Index {
        name: &'static str,
        index: usize,
        count: usize,
    },

    /// Something that must be unique occurs twice, or two groups overlap.
    #[error("the {kind} `{first}` and `{second}` cannot be told apart")]
    Ambiguous {
        kind: &'static str,
        first: String,
        second: String,
    },

    /// Two tables, or a table and a model, do not read a column in the same way.
    #[error("the column `{name}` has another name or grouping on the other side")]
    SchemaMismatch { column: usize, name: String },

    /// Thresholds that were set for one estimator are used with another.
    #[error("the thresholds of `{group}` belong to the estimator {found}, not to {expected}")]
    EstimatorMismatch {
        group: String,
        expected: &'static str,
        found: &'static str,
    },

    /// A classifier was asked to decide under Pawlak's thresholds.
    #[error("Pawlak's thresholds, α = 1 and β = 0, ask for certainty, which no new row has")]
    Certainty,

    /// A fitted classifier was given a bound on its error.
    #[error("thresholds for a bound on the error are found while fitting, on held-out rows")]
    NeedsFit,

    /// A model of one among several decision values was asked about another.
    #[error(
        "the model was fitted to `{fitted}` alone, and knows nothing of the other decision values"
    )]
    OtherTarget { fitted: String },

    /// The rows to evaluate on have other decision values than the training rows had.
    #[error(
        "the decision values {} never occur in training, which has {}",
        listing(found),
        listing(known)
    )]
    ForeignDecisions {
        found: Vec<String>,
        known: Vec<String>,
    },

    /// A model that cannot weigh its attributes was asked to explain a row.
    #[error("only the default model explains its probabilities")]
    Unexplained,

    /// A stored model contradicts itself.
    #[error("the model is damaged: {fault}")]
    Damaged { fault: &'static str },

    /// Stored data comes from a format that this release does not read.
    #[error(
        "the format version {found} is not supported; this release reads up to version {supported}"
    )]
    Version { found: u32, supported: u32 },
}

impl Error {
    pub(crate) fn in_row(self, row: u64) -> Self {
        let cause = Box::new(self);
        Self::Row { row, cause }
    }

    pub(crate) fn in_column(self, column: usize, name: &str) -> Self {
        Self::Cell {
            column,
            name: name.to_owned(),
            cause: Box::new(self),
        }
    }

    pub(crate) fn unknown(
        kind: &'static str,
        name: impl ToString,
        known: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        Self::Unknown {
            kind,
            name: name.to_string(),
            known: known.into_iter().map(|name| name.to_string()).collect(),
        }
    }

    pub(crate) fn out_of_range(name: &'static str, value: f64, expected: &'static str) -> Self {
        Self::Value(fuzzy_core::Error::OutOfRange {
            name,
            value,
            expected,
        })
    }
}

pub(crate) fn check_length(name: &'static str, expected: usize, found: usize) -> Result<()> {
    if expected != found {
        return Err(Error::Length {
            name,
            expected,
            found,
        });
    }
    Ok(())
}

pub(crate) fn check_index(name: &'static str, index: usize, count: usize) -> Result<()> {
    if index >= count {
        return Err(Error::Index { name, index, count });
    }
    Ok(())
}

/// Refuses the first name that occurs twice.
pub(crate) fn check_once<'a, T: Eq + Hash + ToString + ?Sized + 'a>(
    kind: &'static str,
    names: impl IntoIterator<Item = &'a T>,
) -> Result<()> {
    let mut taken = FxHashSet::default();
    match names.into_iter().find(|&name| !taken.insert(name)) {
        Some(name) => Err(Error::Ambiguous {
            kind,
            first: name.to_string(),
            second: name.to_string(),
        }),
        None => Ok(()),
    }
}

fn listing(names: &[String]) -> String {
    const SHOWN: usize = 20;
    match names.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
