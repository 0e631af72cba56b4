use crate::Share;

/// Why a query cannot be answered, or readings cannot become values.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum IntervalError {
    /// The ends of an interval are out of order.
    #[error("an interval needs α ≤ β, but α is {alpha} and β is {beta}")]
    IntervalOrder { alpha: Share, beta: Share },

    /// An attribute is both asked about and given.
    #[error("`{name}` is a decision attribute, so it cannot also be a condition")]
    DecisionAsCondition { index: usize, name: String },

    /// Nothing is asked about.
    #[error("a recommendation needs at least one decision attribute")]
    NoDecisions,

    /// A reading is infinite or NaN.
    #[error("the reading {value} in column {column} is not a finite number")]
    Reading { column: usize, value: f64 },

    /// Every reading of a quantity is missing at some object.
    #[error("`{object}` has no reading of `{quantity}`")]
    NoReadings { object: String, quantity: String },

    /// Two accumulators do not sum the same thing.
    #[error("readings can only be merged if their quantities and bands are the same")]
    DifferentBands,
}
