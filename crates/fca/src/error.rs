use crate::{Logic, Share};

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

    /// No object, attribute or column has a name that was asked for.
    #[error("there is no {kind} `{name}`")]
    UnknownName { kind: &'static str, name: String },

    /// Several objects or attributes have a name that was asked for.
    #[error("more than one {kind} is named `{name}`")]
    SharedName { kind: &'static str, name: String },

    /// A value is the lowest of an ordinal scale, so no attribute marks the objects that have it.
    #[error("`{name}` is at the bottom of an ordinal scale, which has no attribute for it")]
    LowestLevel { name: String },

    /// A serialised context comes from another version of this crate.
    #[error("the context is stored in format {found}, but this version reads format {known}")]
    Version { found: u32, known: u32 },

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

    /// A lattice was asked of a miner that has a support floor or required attributes.
    #[error(
        "a lattice holds all concepts; for those above a support floor or with given attributes, ask for an iceberg"
    )]
    SupportFloor,

    /// Stability was asked of graded or neutrosophic concepts.
    #[error("stability counts whole objects, but to these concepts objects belong by degrees")]
    NoStability,

    /// The result would be too large to hold.
    #[error("more than {limit} {name}; {advice}")]
    Limit {
        name: &'static str,
        limit: usize,
        advice: &'static str,
    },

    /// Two contexts that are to be joined list different objects or attributes.
    #[error("the {name} differ at index {index}: `{expected}` against `{found}`")]
    NameMismatch {
        name: &'static str,
        index: usize,
        expected: String,
        found: String,
    },

    /// A column cannot be scaled as it is.
    #[error(transparent)]
    Column(#[from] fuzzy_core::column::Refusal),

    /// The logic gives a finite table infinitely many concepts.
    #[error("{logic} logic has infinitely many concepts; use Gödel or Łukasiewicz logic")]
    InfiniteLattice { logic: Logic },

    /// A derived table would have more than [`MAX_DERIVED_CELLS`](crate::MAX_DERIVED_CELLS).
    #[error("this needs a table of {rows} × {columns} cells, which is more than {limit}; {advice}")]
    TooManyCells {
        rows: usize,
        columns: usize,
        limit: u64,
        advice: &'static str,
    },

    /// Two columns have so many different degrees that their concepts could not be mined.
    #[error(
        "`{}` has {} grades and `{}` has {}, and about every second pair of them is a concept; round the degrees, to one or two decimals",
        columns[0], grades[0], columns[1], grades[1]
    )]
    TooManyGrades {
        columns: [String; 2],
        grades: [usize; 2],
    },

    /// The degrees lie on no coarse chain, which Łukasiewicz logic needs.
    #[error(
        "the degrees lie on no chain of up to {most} equal steps; round them, give the number of steps, or use Gödel logic"
    )]
    NoChain { most: usize },

    /// A degree lies between two grades of the chain.
    #[error("row {row}, column {column}: the degree {degree} is no multiple of 1/{steps}")]
    OffChain {
        row: usize,
        column: usize,
        degree: f64,
        steps: usize,
    },

    /// The ends of an interval are out of order.
    #[error("an interval needs α ≤ β, but α is {alpha} and β is {beta}")]
    IntervalOrder { alpha: Share, beta: Share },

    /// An attribute is both asked about and given.
    #[error("`{name}` is a decision attribute, so it cannot also be a condition")]
    DecisionAsCondition { index: usize, name: String },

    /// A condition was scaled from the same column as a decision, and would give the answer away.
    #[error("`{name}` comes from the column of a decision attribute, so it cannot be a condition")]
    DecisionColumn { index: usize, name: String },

    /// Nothing is asked about.
    #[error("a recommendation needs at least one decision attribute")]
    NoDecisions,

    /// An exploration that has ended was given an answer.
    #[error("the exploration has no question left")]
    NoQuestion,

    /// An object that was to refute an implication respects it.
    #[error(
        "`{name}` is no counterexample to {implication}: it must have the premise, and lack some of the conclusion"
    )]
    NoCounterexample { name: String, implication: String },

    /// A new object refutes an implication that the expert confirmed.
    #[error("`{name}` contradicts {implication}, which was confirmed")]
    Contradiction { name: String, implication: String },

    /// A reading is infinite or NaN.
    #[error("the reading {value} in column {column} is not a finite number")]
    Reading { column: usize, value: f64 },

    /// A reading is above or below all its bands, so it would count for nothing.
    #[error("the reading {value} in column {column} lies beyond all its bands")]
    BeyondBands { column: usize, value: f64 },

    /// Every reading of a quantity is missing at some object.
    #[error("`{object}` has no reading of `{quantity}`")]
    NoReadings { object: String, quantity: String },

    /// Two accumulators do not sum the same thing.
    #[error("readings can only be merged if their quantities and bands are the same")]
    DifferentBands,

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

    pub(crate) fn check_length(name: &'static str, expected: usize, found: usize) -> Result<()> {
        if found == expected {
            Ok(())
        } else {
            Err(Self::Length {
                name,
                expected,
                found,
            })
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
