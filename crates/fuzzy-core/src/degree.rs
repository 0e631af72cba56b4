use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::{Error, Result, syntax};

/// A degree of truth: a number in [0, 1]. Degrees are totally ordered, and can be hashed.
///
/// ```
/// use fuzzy_core::Degree;
///
/// assert_eq!(Degree::new(0.25)?.complement().get(), 0.75);
/// assert!(Degree::new(f64::NAN).is_err());
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "f64", into = "f64")
)]
pub struct Degree(f64);

impl Degree {
    /// Wholly false.
    pub const ZERO: Self = Self(0.0);
    /// Wholly true.
    pub const ONE: Self = Self(1.0);

    /// Checks that `value` lies in [0, 1].
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if it does not, or is NaN.
    #[inline]
    pub fn new(value: f64) -> Result<Self> {
        Self::named("degree", value)
    }

    /// The degree nearest to `value`, for sums that rounding may have pushed out of [0, 1].
    /// NaN gives 0.
    #[inline]
    pub fn saturating(value: f64) -> Self {
        if value > 0.0 {
            Self(value.min(1.0))
        } else {
            Self::ZERO
        }
    }

    #[inline]
    pub(crate) fn named(name: &'static str, value: f64) -> Result<Self> {
        if (0.0..=1.0).contains(&value) {
            // `abs` turns −0 into 0, so that equal degrees have equal bits.
            Ok(Self(value.abs()))
        } else {
            Err(Error::out_of_range(name, value, "in [0, 1]"))
        }
    }

    /// The degree as a number.
    #[inline]
    pub const fn get(self) -> f64 {
        self.0
    }

    /// One minus the degree.
    #[inline]
    pub fn complement(self) -> Self {
        Self(1.0 - self.0)
    }
}

impl Eq for Degree {}

impl Ord for Degree {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Degree {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Degree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl From<bool> for Degree {
    fn from(holds: bool) -> Self {
        Self(holds.into())
    }
}

impl From<Degree> for f64 {
    fn from(degree: Degree) -> Self {
        degree.0
    }
}

impl TryFrom<f64> for Degree {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self> {
        Self::new(value)
    }
}

impl FromStr for Degree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(syntax::number(text)?)
    }
}

impl fmt::Display for Degree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
