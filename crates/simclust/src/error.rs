/// The result of any operation of this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where. Rows, columns and indices count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum Error {
    /// A cell of a table is not a T-spherical number of the table's power, or a similarity is not
    /// in [0, 1].
    #[error("row {row}, column {column}: {cause}")]
    Cell {
        row: usize,
        column: usize,
        cause: fuzzy_core::Error,
    },

    /// No power was given, and a cell needs one above 2. It is the cell that needs the highest.
    #[error(
        "row {row}, column {column}: the grades {grades:?} need the power {least_power}; \
         correct them, or give the power"
    )]
    PowerNeeded {
        row: usize,
        column: usize,
        grades: [f64; 3],
        least_power: u32,
    },

    /// Two lists that go together differ in length.
    #[error("expected {expected} {name}, found {found}")]
    Length {
        name: &'static str,
        expected: usize,
        found: usize,
    },

    /// There must be at least one of something.
    #[error("there are no {name}")]
    Empty { name: &'static str },

    /// An index of an object or an attribute is too large.
    #[error("there is no {name} {index} among {count}")]
    Index {
        name: &'static str,
        index: usize,
        count: usize,
    },

    /// A weight is negative, infinite or NaN.
    #[error("the weight {value} at index {index} is not a finite number, 0 or more")]
    Weight { index: usize, value: f64 },

    /// A matrix differs from its transpose.
    #[error("row {row}, column {column}: the similarity is {value}, but {mirrored} the other way")]
    Asymmetric {
        row: usize,
        column: usize,
        value: f64,
        mirrored: f64,
    },

    /// A tree cannot be cut into that many clusters.
    #[error(
        "cannot make {clusters} clusters; the count must be from 1 to {objects}, the number of objects"
    )]
    ClusterCount { clusters: usize, objects: usize },

    /// Genie gives clusters for a count, and has no tree of its own to cut at a threshold.
    #[error("Genie needs a number of clusters")]
    CountNeeded,

    /// A limit on the Gini index was given with another linkage than Genie.
    #[error("only Genie has a limit on the Gini index")]
    GiniUnused,

    /// A tree can be cut in only one way at a time.
    #[error("give a number of clusters or a threshold, not both")]
    Conflict,

    /// An option has no such choice.
    #[error("no {kind} is called `{given}`; there are: {}", known.join(", "))]
    Name {
        kind: &'static str,
        given: String,
        known: &'static [&'static str],
    },

    /// An edge does not belong in a tree at its place.
    #[error("the edge at index {index} closes a cycle, or is more similar than the one before it")]
    Edge { index: usize },

    /// A word of a scale is blank, or is there twice.
    #[error("the term `{name}` is blank, or is on the scale twice")]
    Term { index: usize, name: String },

    /// A scale needs two words.
    #[error("a scale needs at least two terms")]
    FewTerms,

    /// Further objects have numbers where the first have grades, or the reverse.
    #[error("column {column} holds numbers in one table and grades in the other")]
    Kind { column: usize },

    /// An object has no rating that counts.
    #[error("the object {object} has no row with a weight above 0")]
    Unrated { object: usize },

    /// The result would be too large to hold.
    #[error("more than {limit} {name}; {advice}")]
    Limit {
        name: &'static str,
        limit: usize,
        advice: &'static str,
    },

    /// A value is not valid.
    #[error(transparent)]
    Value(#[from] fuzzy_core::Error),

    /// The progress callback stopped the work.
    #[error(transparent)]
    Stopped(#[from] fuzzy_core::Stopped),
}

impl Error {
    pub(crate) fn check_length(name: &'static str, expected: usize, found: usize) -> Result<()> {
        if expected == found {
            return Ok(());
        }
        Err(Self::Length {
            name,
            expected,
            found,
        })
    }

    pub(crate) fn check_some(name: &'static str, count: usize) -> Result<()> {
        (count > 0).then_some(()).ok_or(Self::Empty { name })
    }

    pub(crate) fn check_index(name: &'static str, index: usize, count: usize) -> Result<()> {
        (index < count)
            .then_some(())
            .ok_or(Self::Index { name, index, count })
    }

    pub(crate) fn check_clusters(clusters: usize, objects: usize) -> Result<()> {
        let is_possible = (1..=objects).contains(&clusters);
        is_possible
            .then_some(())
            .ok_or(Self::ClusterCount { clusters, objects })
    }

    pub(crate) fn check_share(name: &'static str, value: f64) -> Result<()> {
        let expected = "in [0, 1]";
        let error = fuzzy_core::Error::OutOfRange {
            name,
            value,
            expected,
        };
        (0.0..=1.0)
            .contains(&value)
            .then_some(())
            .ok_or(error.into())
    }

    pub(crate) fn cell(row: usize, column: usize) -> impl Fn(fuzzy_core::Error) -> Self {
        move |cause| Self::Cell { row, column, cause }
    }
}
