use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, Result, syntax};

/// The fuzzy interval `(a, b, c, d)`: 1 on [b, c], linear on (a, b) and (c, d), and 0 elsewhere.
///
/// A side may be vertical, or lie at infinity, as in `(-inf, -inf, 35, 75)`. With serde, a corner
/// at infinity is stored as null.
///
/// ```
/// use fuzzy_core::Trapezoid;
///
/// let morning = Trapezoid::new(5.0, 7.0, 11.0, 13.0)?;
/// assert_eq!(morning.membership(12.5)?.get(), 0.25);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored", into = "Stored")
)]
pub struct Trapezoid([f64; 4]);

impl Trapezoid {
    /// Checks that a ≤ b ≤ c ≤ d, and that each side has a finite width or lies wholly at its
    /// own infinity.
    ///
    /// # Errors
    /// [`Error::Trapezoid`], with the first of these rules that fails.
    pub fn new(a: f64, b: f64, c: f64, d: f64) -> Result<Self> {
        let corners = [a, b, c, d];
        let rules = [
            (
                !corners.iter().any(|corner| corner.is_nan()),
                "numbers as corners",
            ),
            (a <= b, "a ≤ b"),
            (b <= c, "b ≤ c"),
            (c <= d, "c ≤ d"),
            (
                (b - a).is_finite() || b == f64::NEG_INFINITY,
                "a and b both finite, or both -inf",
            ),
            (
                (d - c).is_finite() || c == f64::INFINITY,
                "c and d both finite, or both inf",
            ),
        ];
        match rules.into_iter().find(|(holds, _)| !holds) {
            Some((_, needs)) => Err(Error::Trapezoid { corners, needs }),
            None => Ok(Self(corners)),
        }
    }

    /// The triangle that rises from `a` to 1 at `peak`, and falls to 0 at `d`.
    ///
    /// # Errors
    /// [`Error::Trapezoid`] unless a ≤ peak ≤ d, with sides of finite width.
    pub fn triangle(a: f64, peak: f64, d: f64) -> Result<Self> {
        Self::new(a, peak, peak, d)
    }

    /// `[a, b, c, d]`.
    #[inline]
    pub const fn corners(self) -> [f64; 4] {
        self.0
    }

    /// The middle of the core [b, c]. For a shoulder it is the core's finite end, and for the
    /// whole line it is 0.
    pub fn centre(self) -> f64 {
        let [_, b, c, _] = self.0;
        [b.midpoint(c), b, c]
            .into_iter()
            .find(|x| x.is_finite())
            .unwrap_or(0.0)
    }

    /// The degree to which `x` belongs.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `x` is NaN.
    #[inline]
    pub fn membership(self, x: f64) -> Result<Degree> {
        let [a, b, c, d] = self.0;
        if x.is_nan() {
            return Err(Error::out_of_range("point", x, "a number"));
        }
        // On a vertical side the slope is infinite, which saturates to 0.
        Ok(Degree::saturating(if x < b {
            (x - a) / (b - a)
        } else if x > c {
            (d - x) / (d - c)
        } else {
            1.0
        }))
    }

    /// The ends of the interval where the membership is at least `alpha`. At 0, these are a and d.
    pub fn cut(self, alpha: Degree) -> (f64, f64) {
        let [a, b, c, d] = self.0;
        let on_side = |foot: f64, shoulder: f64| match foot.is_finite() {
            true => foot * alpha.complement().get() + shoulder * alpha.get(),
            false => foot,
        };
        (on_side(a, b), on_side(d, c))
    }
}

impl FromStr for Trapezoid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [a, b, c, d] =
            syntax::tuple(text, "a trapezoid such as (5, 7, 11, 13)", syntax::number)?;
        Self::new(a, b, c, d)
    }
}

impl fmt::Display for Trapezoid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        syntax::write_list(f, ["(", ")"], self.0)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Stored([Option<f64>; 4]);

#[cfg(feature = "serde")]
impl From<Trapezoid> for Stored {
    fn from(trapezoid: Trapezoid) -> Self {
        Self(
            trapezoid
                .0
                .map(|corner| corner.is_finite().then_some(corner)),
        )
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Trapezoid {
    type Error = Error;

    fn try_from(Stored([a, b, c, d]): Stored) -> Result<Self> {
        let [a, b] = [a, b].map(|corner| corner.unwrap_or(f64::NEG_INFINITY));
        let [c, d] = [c, d].map(|corner| corner.unwrap_or(f64::INFINITY));
        Self::new(a, b, c, d)
    }
}
