use std::cmp::Ordering;
use std::f64::consts::PI;
use std::fmt;
use std::str::FromStr;

use num_complex::Complex64;

use crate::chain::product_order;
use crate::{Chain, Degree, Error, Neutrosophic, NeutrosophicValue, Result, syntax};

/// How much a grade holds, and when in a cycle. It is written `0.5@0.7pi` or `0.5ei0.7π`.
///
/// The form is polar because the order must tell phase 2π from 0, and needs the phase at
/// amplitude 0. A [`Complex64`] keeps neither.
///
/// ```
/// use fuzzy_core::ComplexGrade;
///
/// let grade: ComplexGrade = "0.5@0.5pi".parse()?;
/// assert_eq!((grade.amplitude.get(), grade.turn.get()), (0.5, 0.25));
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Polar", into = "Polar")
)]
pub struct ComplexGrade {
    /// How much the grade holds.
    pub amplitude: Degree,
    /// The phase, as a fraction of the full turn 2π.
    pub turn: Degree,
}

impl ComplexGrade {
    /// Checks an amplitude in [0, 1], and a phase in [0, 2] that counts multiples of π.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if either is outside its range, or is NaN.
    pub fn new(amplitude: f64, phase: f64) -> Result<Self> {
        let bad_phase = |_| Error::out_of_range("phase", phase, "in [0, 2] times π");
        Ok(Self {
            amplitude: Degree::named("amplitude", amplitude)?,
            turn: Degree::new(phase / 2.0).map_err(bad_phase)?,
        })
    }

    /// The phase, in multiples of π.
    pub const fn phase(self) -> f64 {
        2.0 * self.turn.get()
    }
}

impl From<ComplexGrade> for Complex64 {
    fn from(grade: ComplexGrade) -> Self {
        Self::from_polar(grade.amplitude.get(), grade.phase() * PI)
    }
}

impl TryFrom<Complex64> for ComplexGrade {
    type Error = Error;

    /// Takes a point of the unit disc.
    fn try_from(point: Complex64) -> Result<Self> {
        let (radius, angle) = point.to_polar();
        // A point on the unit circle may have been rounded to just outside it.
        let on_circle = (radius - 1.0).abs() <= 4.0 * f64::EPSILON;
        Self::new(
            if on_circle { 1.0 } else { radius },
            (angle / PI).rem_euclid(2.0),
        )
    }
}

impl FromStr for ComplexGrade {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let not_a_grade = || Error::syntax(text, "a complex grade such as 0.5@0.7pi");
        let mut plain = text.to_lowercase().replace("pi", "π");
        plain.retain(|character| !character.is_whitespace() && !"^{}*·".contains(character));
        let (amplitude, phase) = ["@", "ei", "i"]
            .into_iter()
            .find_map(|separator| plain.split_once(separator))
            .ok_or_else(not_a_grade)?;
        let number = |digits| syntax::number(digits).map_err(|_| not_a_grade());
        let phase = match phase.strip_suffix('π') {
            Some("") => 1.0,
            Some(multiple) => number(multiple)?,
            // Any other bare number could be radians or multiples of π.
            None if number(phase)? == 0.0 => 0.0,
            None => return Err(not_a_grade()),
        };
        Self::new(number(amplitude)?, phase)
    }
}

impl fmt::Display for ComplexGrade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.amplitude.fmt(f)?;
        f.write_str("@")?;
        self.phase().fmt(f)?;
        f.write_str("pi")
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Polar {
    amplitude: f64,
    phase: f64,
}

#[cfg(feature = "serde")]
impl From<ComplexGrade> for Polar {
    fn from(grade: ComplexGrade) -> Self {
        Self {
            amplitude: grade.amplitude.get(),
            phase: grade.phase(),
        }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Polar> for ComplexGrade {
    type Error = Error;

    fn try_from(polar: Polar) -> Result<Self> {
        Self::new(polar.amplitude, polar.phase)
    }
}

/// Complex grades of truth, indeterminacy and falsity, written
/// `(0.5@0.7pi, 0.3@1.6pi, 0.3@1.4pi)`.
///
/// Its six numbers are six independent [chains](Chain); see [`NeutrosophicValue`].
///
/// ```
/// use fuzzy_core::{ComplexNeutrosophic, Neutrosophic};
///
/// let dust: ComplexNeutrosophic = "(0.5@0.7pi, 0.3@1.6pi, 0.2@1.4pi)".parse()?;
/// assert_eq!(dust.truth.phase(), 0.7);
/// assert_eq!(dust.amplitudes(), Neutrosophic::new(0.5, 0.3, 0.2)?);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ComplexNeutrosophic {
    /// How true, and when.
    pub truth: ComplexGrade,
    /// How indeterminate, and when.
    pub indeterminacy: ComplexGrade,
    /// How false, and when.
    pub falsity: ComplexGrade,
}

impl ComplexNeutrosophic {
    /// Truth, indeterminacy and falsity.
    #[inline]
    pub const fn grades(self) -> [ComplexGrade; 3] {
        [self.truth, self.indeterminacy, self.falsity]
    }

    /// The value without its phases.
    pub fn amplitudes(self) -> Neutrosophic {
        Neutrosophic::from_levels(|chain| self.level(chain))
    }
}

impl NeutrosophicValue for ComplexNeutrosophic {
    const CHAINS: &'static [Chain] = &[
        Chain::TruthAmplitude,
        Chain::TruthPhase,
        Chain::IndeterminacyAmplitude,
        Chain::IndeterminacyPhase,
        Chain::FalsityAmplitude,
        Chain::FalsityPhase,
    ];

    #[inline]
    fn level(self, chain: Chain) -> Degree {
        let grade = self.grades()[chain.grade()];
        if chain.is_phase() {
            grade.turn
        } else {
            grade.amplitude
        }
    }

    #[inline]
    fn from_levels(mut level: impl FnMut(Chain) -> Degree) -> Self {
        let mut grade = |amplitude, phase| ComplexGrade {
            amplitude: level(amplitude),
            turn: level(phase),
        };
        Self {
            truth: grade(Chain::TruthAmplitude, Chain::TruthPhase),
            indeterminacy: grade(Chain::IndeterminacyAmplitude, Chain::IndeterminacyPhase),
            falsity: grade(Chain::FalsityAmplitude, Chain::FalsityPhase),
        }
    }
}

impl PartialOrd for ComplexNeutrosophic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        product_order(*self, *other)
    }
}

impl FromStr for ComplexNeutrosophic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let expected = "three complex grades such as (0.5@0.7pi, 0.3@1.6pi, 0.3@1.4pi)";
        let [truth, indeterminacy, falsity] = syntax::tuple(text, expected, str::parse)?;
        Ok(Self {
            truth,
            indeterminacy,
            falsity,
        })
    }
}

impl fmt::Display for ComplexNeutrosophic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        syntax::write_list(f, ["(", ")"], self.grades())
    }
}
