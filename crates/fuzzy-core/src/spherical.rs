mod means;

use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, Neutrosophic, Result, syntax};

/// How far tⁿ + iⁿ + fⁿ may pass 1, so that (0.6, 0.8, 0) fits the power 2.
const SLACK: f64 = 1e-9;

/// Grades of truth, indeterminacy and falsity with tⁿ + iⁿ + fⁿ ≤ 1, for a power n ≥ 1.
///
/// It is written `(0.6, 0.3, 0.4)^2`. A pair `(t, f)` has no indeterminacy. Without `^n`, the power
/// is 1 or 2, whichever fits first.
///
/// ```
/// use fuzzy_core::TSpherical;
///
/// assert!(TSpherical::picture(0.6, 0.3, 0.4).is_err());
/// assert_eq!(TSpherical::spherical(0.6, 0.3, 0.4)?, "(0.6, 0.3, 0.4)".parse()?);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored")
)]
pub struct TSpherical {
    grades: Neutrosophic,
    power: u32,
}

impl TSpherical {
    /// Checks that each grade lies in [0, 1], and that together they fit `power`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a grade outside [0, 1] or the power 0, and [`Error::Power`], with
    /// the least power that would do, if the grades are too large.
    pub fn new(truth: f64, indeterminacy: f64, falsity: f64, power: u32) -> Result<Self> {
        Self::from_grades(Neutrosophic::new(truth, indeterminacy, falsity)?, power)
    }

    /// Checks that `grades` fit `power`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for the power 0, and [`Error::Power`] if the grades are too large.
    pub fn from_grades(grades: Neutrosophic, power: u32) -> Result<Self> {
        if power == 0 {
            return Err(Error::out_of_range("power", 0.0, "1 or more"));
        }
        if !fits(grades, power) {
            let least_power = Self::least_power(grades);
            return Err(Error::Power {
                grades: grades.grades().map(Degree::get),
                power,
                least_power,
            });
        }
        Ok(Self { grades, power })
    }

    /// An intuitionistic fuzzy number: t + f ≤ 1.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), at the power 1.
    pub fn intuitionistic(truth: f64, falsity: f64) -> Result<Self> {
        Self::q_rung(truth, falsity, 1)
    }

    /// A Pythagorean fuzzy number: t² + f² ≤ 1.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), at the power 2.
    pub fn pythagorean(truth: f64, falsity: f64) -> Result<Self> {
        Self::q_rung(truth, falsity, 2)
    }

    /// A q-rung orthopair fuzzy number: t^q + f^q ≤ 1.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), at the power `q`.
    pub fn q_rung(truth: f64, falsity: f64, q: u32) -> Result<Self> {
        Self::new(truth, 0.0, falsity, q)
    }

    /// A picture fuzzy number: t + i + f ≤ 1.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), at the power 1.
    pub fn picture(truth: f64, indeterminacy: f64, falsity: f64) -> Result<Self> {
        Self::new(truth, indeterminacy, falsity, 1)
    }

    /// A spherical fuzzy number: t² + i² + f² ≤ 1.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), at the power 2.
    pub fn spherical(truth: f64, indeterminacy: f64, falsity: f64) -> Result<Self> {
        Self::new(truth, indeterminacy, falsity, 2)
    }

    /// Reads `(t, i, f)` or `(t, f)`, for a table that has one power for all its cells.
    ///
    /// # Errors
    /// [`Error::Syntax`] unless the text is two or three numbers, and [`Error::OutOfRange`] for one
    /// outside [0, 1].
    pub fn parse_grades(text: &str) -> Result<Neutrosophic> {
        let number = syntax::number;
        match syntax::fields(text, 3)[..] {
            [t, f] => Neutrosophic::new(number(t)?, 0.0, number(f)?),
            [t, i, f] => Neutrosophic::new(number(t)?, number(i)?, number(f)?),
            _ => Err(Error::syntax(
                text,
                "grades such as (0.4, 0.3, 0.2) or (0.4, 0.2)",
            )),
        }
    }

    /// The least power that admits `grades`. None does if one is 1 and another is not 0.
    pub fn least_power(grades: Neutrosophic) -> Option<u32> {
        let mut enough = (0..u32::BITS)
            .map(|bit| 1 << bit)
            .find(|&power| fits(grades, power))?;
        let mut too_low = enough / 2;
        while enough - too_low > 1 {
            let middle = too_low.midpoint(enough);
            if fits(grades, middle) {
                enough = middle;
            } else {
                too_low = middle;
            }
        }
        Some(enough)
    }

    /// Truth, indeterminacy and falsity.
    pub const fn grades(self) -> Neutrosophic {
        self.grades
    }

    /// The power n.
    pub const fn power(self) -> u32 {
        self.power
    }

    /// tⁿ, iⁿ and fⁿ.
    pub fn powers(self) -> [f64; 3] {
        raised(self.grades, self.power)
    }

    /// The grade of refusal r, with rⁿ = 1 − (tⁿ + iⁿ + fⁿ).
    pub fn refusal(self) -> Degree {
        let rest = self.accuracy().complement();
        Degree::saturating(rest.get().powf(f64::from(self.power).recip()))
    }

    /// The score tⁿ − fⁿ, in [−1, 1], by which alternatives are ranked.
    pub fn score(self) -> f64 {
        let [truth, _, falsity] = self.powers();
        truth - falsity
    }

    /// The accuracy tⁿ + iⁿ + fⁿ, which ranks alternatives of equal [`score`](Self::score).
    pub fn accuracy(self) -> Degree {
        Degree::saturating(self.powers().iter().sum())
    }

    /// The containment order: `other` has at least this truth and indeterminacy, and at most this
    /// falsity.
    pub fn is_contained_in(self, other: Self) -> bool {
        let (a, b) = (self.grades, other.grades);
        a.truth <= b.truth && a.indeterminacy <= b.indeterminacy && a.falsity >= b.falsity
    }

    /// Swaps truth and falsity.
    pub fn complement(self) -> Self {
        let Neutrosophic {
            truth,
            indeterminacy,
            falsity,
        } = self.grades;
        Self {
            grades: Neutrosophic {
                truth: falsity,
                indeterminacy,
                falsity: truth,
            },
            ..self
        }
    }

    /// The larger truth, and the smaller of the other grades, at the larger of the two powers.
    pub fn union(self, other: Self) -> Self {
        let (a, b) = (self.grades, other.grades);
        let grades = Neutrosophic {
            truth: a.truth.max(b.truth),
            indeterminacy: a.indeterminacy.min(b.indeterminacy),
            falsity: a.falsity.min(b.falsity),
        };
        Self {
            grades,
            power: self.power.max(other.power),
        }
    }

    /// The larger falsity, and the smaller of the other grades, at the larger of the two powers.
    pub fn intersection(self, other: Self) -> Self {
        self.complement().union(other.complement()).complement()
    }
}

fn raised(grades: Neutrosophic, power: u32) -> [f64; 3] {
    grades.grades().map(|grade| match power {
        1 => grade.get(),
        2 => grade.get() * grade.get(),
        _ => grade.get().powf(power.into()),
    })
}

fn fits(grades: Neutrosophic, power: u32) -> bool {
    let each = grades.grades();
    if each.contains(&Degree::ONE) {
        // A high power would hide the other grades in the slack.
        return each.iter().filter(|&&grade| grade > Degree::ZERO).count() == 1;
    }
    raised(grades, power).iter().sum::<f64>() <= 1.0 + SLACK
}

impl FromStr for TSpherical {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.rsplit_once('^') {
            Some((grades, power)) => {
                let power = power
                    .trim()
                    .parse()
                    .map_err(|_| Error::syntax(power, "a whole power"))?;
                Self::from_grades(Self::parse_grades(grades)?, power)
            }
            None => {
                let grades = Self::parse_grades(text)?;
                Self::from_grades(grades, if fits(grades, 1) { 1 } else { 2 })
            }
        }
    }
}

impl fmt::Display for TSpherical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grades.fmt(f)?;
        write!(f, "^{}", self.power)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored {
    grades: Neutrosophic,
    power: u32,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for TSpherical {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::from_grades(stored.grades, stored.power)
    }
}
