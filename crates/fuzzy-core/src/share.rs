use std::fmt;
use std::str::FromStr;

use num_rational::Ratio;

use crate::{Degree, Error, Result, syntax};

/// An exact fraction in [0, 1], written `3/4`, `0.75` or `75%`.
///
/// ```
/// use fuzzy_core::Share;
///
/// assert_eq!("2/3".parse::<Share>()?.ceil_of(3), 2);
/// assert_eq!("0.67".parse::<Share>()?.ceil_of(3), 3);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
pub struct Share(Ratio<u64>);

impl Share {
    /// None of the whole.
    pub const ZERO: Self = Self(Ratio::new_raw(0, 1));
    /// All of the whole.
    pub const ONE: Self = Self(Ratio::new_raw(1, 1));

    /// The share that `part` is of `whole`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `whole` is 0, or less than `part`.
    pub fn new(part: u64, whole: u64) -> Result<Self> {
        if whole == 0 || part > whole {
            let value = part as f64 / whole as f64;
            return Err(Error::out_of_range("share", value, "in [0, 1]"));
        }
        Ok(Self(Ratio::new(part, whole)))
    }

    /// The numerator, in lowest terms.
    #[inline]
    pub const fn numerator(self) -> u64 {
        *self.0.numer()
    }

    /// The denominator, in lowest terms.
    #[inline]
    pub const fn denominator(self) -> u64 {
        *self.0.denom()
    }

    /// The share as a floating-point number.
    #[inline]
    pub fn get(self) -> f64 {
        self.numerator() as f64 / self.denominator() as f64
    }

    /// The least count that makes up this share of `whole`: ⌈share · whole⌉.
    pub fn ceil_of(self, whole: usize) -> usize {
        let scaled = u128::from(self.numerator()) * whole as u128;
        scaled.div_ceil(self.denominator().into()) as usize
    }
}

/// The simple fraction that a rounded number stands for: 0.7 gives 7/10, and `1.0 / 3.0` gives
/// 1/3. It is the first convergent of the continued fraction within one part in 10¹³, which leaves
/// room for some 500 roundings of 2⁻⁵² each.
impl From<Degree> for Share {
    fn from(degree: Degree) -> Self {
        // Euclid's algorithm on the value in units of 2⁻⁶³ gives the continued fraction's quotients.
        // No convergent has a larger denominator than the fraction itself, so none overflows.
        const UNITS: u64 = 1 << 63;
        let value = degree.get();
        let (mut dividend, mut divisor) = (UNITS, (value * UNITS as f64) as u64);
        let (mut previous, mut current) = ((1, 0), (0, 1));
        while divisor > 0 && (current.0 as f64 / current.1 as f64 - value).abs() > 1e-13 * value {
            let quotient = dividend / divisor;
            (dividend, divisor) = (divisor, dividend % divisor);
            let next = (
                quotient * current.0 + previous.0,
                quotient * current.1 + previous.1,
            );
            (previous, current) = (current, next);
        }
        Self(Ratio::new(current.0, current.1))
    }
}

/// A plain decimal, divided by 10 to the power `shift`, as an exact fraction.
fn decimal(text: &str, shift: u32) -> Option<(u64, u64)> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let places = u32::try_from(fraction.len()).ok()?.checked_add(shift)?;
    Some((
        format!("{whole}{fraction}").parse().ok()?,
        10_u64.checked_pow(places)?,
    ))
}

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let not_a_share = || Error::syntax(text, "a share such as 0.75, 3/4 or 75%");
        if let Some((part, whole)) = text.split_once('/') {
            let count = |digits: &str| digits.trim().parse().map_err(|_| not_a_share());
            return Self::new(count(part)?, count(whole)?);
        }
        let (digits, shift) = match text.trim().strip_suffix('%') {
            Some(percent) => (percent.trim(), 2),
            None => (text.trim(), 0),
        };
        let value = syntax::number(digits).map_err(|_| not_a_share())?;
        match decimal(digits, shift) {
            Some((part, whole)) => Self::new(part, whole),
            None => Ok(Degree::named("share", value / 10_u32.pow(shift) as f64)?.into()),
        }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl TryFrom<String> for Share {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Share> for String {
    fn from(share: Share) -> Self {
        share.to_string()
    }
}
