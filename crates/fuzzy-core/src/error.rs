use crate::Share;

/// The result of building or parsing a value.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a value is not valid. Each variant holds the value, and its place where it has one.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum Error {
    /// Text does not have the form of the value.
    #[error("`{text}` is not {expected}")]
    Syntax {
        text: String,
        expected: &'static str,
    },

    /// A number is outside its range, or is NaN.
    #[error("the {name} {value} is not {expected}")]
    OutOfRange {
        name: &'static str,
        value: f64,
        expected: &'static str,
    },

    /// An element of a list is not valid.
    #[error("at index {index}: {cause}")]
    Element { index: usize, cause: Box<Error> },

    /// Two lists that go together differ in length.
    #[error("expected {expected} {name}, found {found}")]
    Length {
        name: &'static str,
        expected: usize,
        found: usize,
    },

    /// A list is too short to mean anything.
    #[error("{whole} needs at least {least}")]
    TooFew {
        whole: &'static str,
        least: &'static str,
    },

    /// A name is blank, or occurs twice.
    #[error("the name `{name}` at index {index} is blank or already taken")]
    Name { name: String, index: usize },

    /// T-spherical grades are too large for their power.
    #[error("the grades {grades:?} do not fit the power {power}; {}", advice(*least_power))]
    Power {
        grades: [f64; 3],
        power: u32,
        least_power: Option<u32>,
    },

    /// A word is not on the scale.
    #[error("`{name}` is not a term of the scale, which has: {}", known.join(", "))]
    UnknownTerm { name: String, known: Vec<String> },

    /// A term lies beyond the ends of the scale.
    #[error("the term s{index} is not on the scale s{bottom} to s{top}")]
    OffScale { index: f64, bottom: f64, top: f64 },

    /// A symmetric scale has no middle term.
    #[error("a symmetric scale needs an odd number of terms, found {terms}")]
    NoMiddleTerm { terms: usize },

    /// The corners of a trapezoid are out of order.
    #[error("the trapezoid {corners:?} needs {needs}")]
    Trapezoid {
        corners: [f64; 4],
        needs: &'static str,
    },

    /// A basic function would overlap itself on a periodic domain.
    #[error("`{name}` is {width} wide, which is more than the period {period}")]
    WiderThanPeriod {
        name: String,
        width: f64,
        period: f64,
    },

    /// A daily cycle was asked of plain dates.
    #[error("every timestamp is at midnight, so none has a time of day")]
    NoTimeOfDay,

    /// Losses break one of PP ≤ BP < NP and NN ≤ BN < PN.
    #[error("the losses need {inequality}, but these are {left} and {right}")]
    LossOrder {
        inequality: &'static str,
        left: f64,
        right: f64,
    },

    /// The threshold for rejecting is above the one for accepting.
    #[error("thresholds need β ≤ α, but α is {alpha} and β is {beta}")]
    ThresholdOrder { alpha: Share, beta: Share },

    /// An edge does not join two different vertices of its graph, or is there already.
    #[error("the edge ({a}, {b}) is not a new edge between two of the {vertices} vertices")]
    Edge { a: usize, b: usize, vertices: usize },
}

impl Error {
    pub(crate) fn syntax(text: &str, expected: &'static str) -> Self {
        Self::Syntax {
            text: text.to_owned(),
            expected,
        }
    }

    pub(crate) fn out_of_range(name: &'static str, value: f64, expected: &'static str) -> Self {
        Self::OutOfRange {
            name,
            value,
            expected,
        }
    }

    pub(crate) fn too_few(whole: &'static str, least: &'static str) -> Self {
        Self::TooFew { whole, least }
    }

    pub(crate) fn check_length(name: &'static str, expected: usize, found: usize) -> Result<()> {
        if expected != found {
            return Err(Self::Length {
                name,
                expected,
                found,
            });
        }
        Ok(())
    }

    /// The same error, in the element `index` of a list.
    pub(crate) fn at(self, index: usize) -> Self {
        Self::Element {
            index,
            cause: Box::new(self),
        }
    }
}

fn advice(least_power: Option<u32>) -> String {
    match least_power {
        Some(power) => format!("the least power that admits them is {power}"),
        None => "no power admits them".to_owned(),
    }
}
