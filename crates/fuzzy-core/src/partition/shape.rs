use std::f64::consts::FRAC_PI_2;

use crate::Degree;

/// How the sides of a partition's basic functions run between 0 and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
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
            // Unlike 1 − cos πt, the squared sine keeps its digits near the foot of the side.
            Self::RaisedCosine => Degree::saturating((FRAC_PI_2 * linear.get()).sin().powi(2)),
        }
    }
}
