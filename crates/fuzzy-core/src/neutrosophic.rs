use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::chain::product_order;
use crate::{Chain, Degree, Error, NeutrosophicValue, Result, syntax};

/// Independent degrees of truth, indeterminacy and falsity, written `(0.6, 0.2, 0.1)`.
///
/// ```
/// use fuzzy_core::{Neutrosophic, NeutrosophicValue};
///
/// let (a, b) = (Neutrosophic::new(0.6, 0.2, 0.1)?, Neutrosophic::new(0.7, 0.1, 0.4)?);
/// assert_eq!(a.join(b), Neutrosophic::new(0.7, 0.1, 0.1)?);
/// assert_eq!(a.partial_cmp(&b), None);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Neutrosophic {
    /// How true.
    pub truth: Degree,
    /// How indeterminate.
    pub indeterminacy: Degree,
    /// How false.
    pub falsity: Degree,
}

impl Neutrosophic {
    /// Checks that each grade lies in [0, 1].
    ///
    /// # Errors
    /// [`Error::OutOfRange`], which names the first grade that does not.
    #[inline]
    pub fn new(truth: f64, indeterminacy: f64, falsity: f64) -> Result<Self> {
        Ok(Self {
            truth: Degree::named("truth", truth)?,
            indeterminacy: Degree::named("indeterminacy", indeterminacy)?,
            falsity: Degree::named("falsity", falsity)?,
        })
    }

    /// Truth, indeterminacy and falsity.
    #[inline]
    pub const fn grades(self) -> [Degree; 3] {
        [self.truth, self.indeterminacy, self.falsity]
    }

    /// Swaps truth and falsity, and takes 1 − indeterminacy. This reverses the order.
    pub fn complement(self) -> Self {
        Self {
            truth: self.falsity,
            indeterminacy: self.indeterminacy.complement(),
            falsity: self.truth,
        }
    }
}

impl NeutrosophicValue for Neutrosophic {
    const CHAINS: &'static [Chain] = &[
        Chain::TruthAmplitude,
        Chain::IndeterminacyAmplitude,
        Chain::FalsityAmplitude,
    ];

    #[inline]
    fn level(self, chain: Chain) -> Degree {
        if chain.is_phase() {
            Degree::ZERO
        } else {
            self.grades()[chain.grade()]
        }
    }

    #[inline]
    fn from_levels(mut level: impl FnMut(Chain) -> Degree) -> Self {
        Self {
            truth: level(Chain::TruthAmplitude),
            indeterminacy: level(Chain::IndeterminacyAmplitude),
            falsity: level(Chain::FalsityAmplitude),
        }
    }
}

impl PartialOrd for Neutrosophic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        product_order(*self, *other)
    }
}

impl FromStr for Neutrosophic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [truth, indeterminacy, falsity] =
            syntax::tuple(text, "three grades such as (0.6, 0.2, 0.1)", syntax::number)?;
        Self::new(truth, indeterminacy, falsity)
    }
}

impl fmt::Display for Neutrosophic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        syntax::write_list(f, ["(", ")"], self.grades())
    }
}
