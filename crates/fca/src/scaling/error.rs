use crate::{Logic, MAX_DERIVED_CELLS};

/// Why a context cannot be derived from a table or from other contexts.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum ScalingError {
    /// Two contexts that are to be joined list different objects or attributes.
    #[error("the {name} differ at index {index}: `{expected}` against `{found}`")]
    NameMismatch {
        name: &'static str,
        index: usize,
        expected: String,
        found: String,
    },

    /// A cell of an ordered column is not among its ranks.
    #[error("row {row}: `{value}` is not in the order given for `{column}`")]
    Unranked {
        column: String,
        row: usize,
        value: String,
    },

    /// The logic gives a finite table infinitely many concepts.
    #[error("{logic} logic has infinitely many concepts; use Gödel or Łukasiewicz logic")]
    InfiniteLattice { logic: Logic },

    /// A derived table would have more than [`MAX_DERIVED_CELLS`].
    #[error(
        "this needs a table of {rows} × {columns} cells, which is more than {MAX_DERIVED_CELLS}; {advice}"
    )]
    TooManyCells {
        rows: usize,
        columns: usize,
        advice: &'static str,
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
}
