use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, Result, syntax};

/// One of the three basic continuous t-norms, of which every other is pieced together, with the
/// connectives that follow from it.
///
/// ```
/// use fuzzy_core::{Degree, Logic};
///
/// let (a, b) = (Degree::new(0.75)?, Degree::new(0.5)?);
/// assert_eq!(Logic::Godel.implies(a, b).get(), 0.5);
/// assert_eq!(Logic::Lukasiewicz.implies(a, b).get(), 0.75);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Logic {
    /// a ⊗ b = min(a, b).
    #[default]
    Godel,
    /// a ⊗ b = max(0, a + b − 1).
    Lukasiewicz,
    /// a ⊗ b = a·b.
    Product,
}

impl Logic {
    /// The t-norm a ⊗ b.
    pub fn and(self, a: Degree, b: Degree) -> Degree {
        let (low, high) = (a.min(b).get(), a.max(b).get());
        Degree::saturating(match self {
            Self::Godel => low,
            // In this order, a ⊗ 1 is exactly a.
            Self::Lukasiewicz => low - (1.0 - high),
            Self::Product => low * high,
        })
    }

    /// The dual t-conorm, 1 − (1 − a) ⊗ (1 − b).
    pub fn or(self, a: Degree, b: Degree) -> Degree {
        let (low, high) = (a.min(b).get(), a.max(b).get());
        Degree::saturating(match self {
            Self::Godel => high,
            Self::Lukasiewicz => low + high,
            Self::Product => high + low * (1.0 - high),
        })
    }

    /// The residuum a → b: the largest c with a ⊗ c ≤ b.
    pub fn implies(self, a: Degree, b: Degree) -> Degree {
        match self {
            _ if a <= b => Degree::ONE,
            Self::Godel => b,
            Self::Lukasiewicz => Degree::saturating(a.complement().get() + b.get()),
            Self::Product => Degree::saturating(b.get() / a.get()),
        }
    }

    /// The logic's own negation, a → 0. For 1 − a, see [`Degree::complement`].
    pub fn not(self, a: Degree) -> Degree {
        self.implies(a, Degree::ZERO)
    }
}

impl FromStr for Logic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match syntax::fold(text).as_str() {
            "godel" | "gödel" | "goedel" => Ok(Self::Godel),
            "lukasiewicz" | "łukasiewicz" => Ok(Self::Lukasiewicz),
            "product" => Ok(Self::Product),
            _ => Err(Error::syntax(text, "godel, lukasiewicz or product")),
        }
    }
}

impl fmt::Display for Logic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Godel => "godel",
            Self::Lukasiewicz => "lukasiewicz",
            Self::Product => "product",
        })
    }
}
