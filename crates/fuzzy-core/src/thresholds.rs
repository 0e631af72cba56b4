use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, Region, Result, Share, syntax};

/// A computed probability this close to a threshold, relative to it, lies on it. That is ten
/// times what turning a number into a [`Share`] may move the threshold.
const ROUNDING: f64 = 1e-12;

/// The two thresholds β ≤ α of a three-way decision, written `α,β`.
///
/// A probability of at least α is positive. Otherwise, one of at most β is negative. The rest is
/// the boundary.
///
/// ```
/// use fuzzy_core::{Region, Thresholds};
///
/// let thresholds = Thresholds::new(0.7, 0.3)?;
/// assert_eq!(thresholds.region_of_share(7, 10), Region::Positive);
/// assert_eq!(thresholds.region_of_share(3, 10), Region::Negative);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored")
)]
pub struct Thresholds {
    alpha: Share,
    beta: Share,
}

impl Thresholds {
    /// α = 1 and β = 0, which decide only what is certain.
    pub const PAWLAK: Self = Self {
        alpha: Share::ONE,
        beta: Share::ZERO,
    };

    /// Thresholds at the simple fractions that two numbers stand for.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a number outside [0, 1], and [`Error::ThresholdOrder`] if β > α.
    pub fn new(alpha: f64, beta: f64) -> Result<Self> {
        let share = |name, value| Degree::named(name, value).map(Share::from);
        Self::from_shares(share("threshold α", alpha)?, share("threshold β", beta)?)
    }

    /// Thresholds at two exact fractions.
    ///
    /// # Errors
    /// [`Error::ThresholdOrder`] if β > α.
    pub fn from_shares(alpha: Share, beta: Share) -> Result<Self> {
        if beta > alpha {
            return Err(Error::ThresholdOrder { alpha, beta });
        }
        Ok(Self { alpha, beta })
    }

    /// One threshold, which never defers: positive from `gamma` upwards, and negative below.
    pub const fn two_way(gamma: Share) -> Self {
        Self {
            alpha: gamma,
            beta: gamma,
        }
    }

    /// The least probability that is accepted.
    pub const fn alpha(self) -> Share {
        self.alpha
    }

    /// The greatest probability that is rejected, unless it is also α.
    pub const fn beta(self) -> Share {
        self.beta
    }

    /// The region of a computed probability. Within one part in 10¹² of a threshold counts as on
    /// it, so that rounding moves nothing.
    #[inline]
    pub fn region(self, probability: Degree) -> Region {
        pick(
            probability.get() >= self.alpha.get() * (1.0 - ROUNDING),
            probability.get() <= self.beta.get() * (1.0 + ROUNDING),
        )
    }

    /// The region of the probability `members / size`, in exact arithmetic. With `size` 0 there is
    /// no evidence, which is the boundary.
    #[inline]
    pub fn region_of_share(self, members: u64, size: u64) -> Region {
        let compare = |threshold: Share| {
            let share = u128::from(members) * u128::from(threshold.denominator());
            share.cmp(&(u128::from(size) * u128::from(threshold.numerator())))
        };
        match size {
            0 => Region::Boundary,
            _ => pick(compare(self.alpha).is_ge(), compare(self.beta).is_le()),
        }
    }
}

#[inline]
fn pick(reaches_alpha: bool, within_beta: bool) -> Region {
    match (reaches_alpha, within_beta) {
        (true, _) => Region::Positive,
        (false, true) => Region::Negative,
        (false, false) => Region::Boundary,
    }
}

impl FromStr for Thresholds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [alpha, beta] = syntax::tuple(text, "two thresholds such as 0.75,1/3", str::parse)?;
        Self::from_shares(alpha, beta)
    }
}

impl fmt::Display for Thresholds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.alpha, self.beta)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored {
    alpha: Share,
    beta: Share,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Thresholds {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::from_shares(stored.alpha, stored.beta)
    }
}
