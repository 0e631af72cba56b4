use std::f64::consts::FRAC_PI_2;

use crate::Degree;

/// How the sides of a partition's basic functions run between 0 and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Shape {
    /// Straight sides: triangles and trapezoids.
    #[default]
    Linear,
    /// Half a cosine wave, (1 − cos πt) / 2, which leaves no corners.
    RaisedCosine,
}

impl Shape {
    /// The membership at the point where a straight side has the membership `linear`.
    #[inline]
    pub fn apply(self, linear: Degree) -> Degree {
        match self {
            Self::Linear => linear,
            Self::RaisedCosine => {
                // Unlike 1 − cos πt, the squared sine keeps its digits near the foot of the side.
                let (t, is_upper_half) = (linear.get(), linear.get() > 0.5);
                let sine = sine(FRAC_PI_2 * if is_upper_half { 1.0 - t } else { t });
                Degree::saturating(if is_upper_half {
                    1.0 - sine * sine
                } else {
                    sine * sine
                })
            }
        }
    }
}

/// The sine of an angle up to π/4, by its series. It vectorises, which the system's does not, and
/// is the same on every machine. The first term left out, (π/4)¹⁷ / 17! < 10⁻¹⁶, is below rounding.
#[inline]
fn sine(angle: f64) -> f64 {
    let square = angle * angle;
    let nest = |rest: f64, power: f64| 1.0 - square * (1.0 / (power * (power - 1.0))) * rest;
    angle
        * [15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0]
            .into_iter()
            .fold(1.0, nest)
}
