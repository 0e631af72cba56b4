//! The sums of the second pass, and the F↓ and F↑ that they give.
//!
//! The paper splits the points at the inverse transform, and takes the direct transform of each
//! side. That may put F↓ above F, or leave a side empty. So the same pass also splits each class's
//! points at the class's own component, which always gives sides in order, to fall back on.

use crate::sums::Sums;

/// How far F↓ and F↑ lie from F.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sides {
    pub(super) below: f64,
    pub(super) above: f64,
    pub(super) is_replaced: bool,
}

/// For one class, four groups of points: those at or below the inverse transform, those at or
/// above it, and the same two for the class's own component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Split {
    pub(crate) weights: [f64; 4],
    /// The weighted sums of the distances above the component.
    pub(crate) residuals: [f64; 4],
}

impl Split {
    #[inline]
    pub(super) fn add(&mut self, weights: [f64; 4], residuals: [f64; 4]) {
        self.weights = std::array::from_fn(|group| self.weights[group] + weights[group]);
        self.residuals = std::array::from_fn(|group| self.residuals[group] + residuals[group]);
    }

    pub(super) fn is_finite(&self) -> bool {
        self.weights
            .iter()
            .chain(&self.residuals)
            .all(|sum| sum.is_finite())
    }

    /// `None` if the sums have overflowed.
    pub(super) fn sides(&self, rounding: f64) -> Option<Sides> {
        self.is_finite().then_some(())?;
        let [lower, upper, own_lower, own_upper] = std::array::from_fn(|group| {
            (self.weights[group] > 0.0)
                .then(|| beyond(rounding, self.residuals[group] / self.weights[group]))
        });
        let papers = lower
            .zip(upper)
            .filter(|&(lower, upper)| lower <= 0.0 && 0.0 <= upper);
        let (lower, upper) = papers.unwrap_or((own_lower.unwrap_or(0.0), own_upper.unwrap_or(0.0)));
        Some(Sides {
            below: lower.abs(),
            above: upper.abs(),
            is_replaced: papers.is_none(),
        })
    }
}

impl Sums for Vec<Split> {
    fn empty(&self) -> Self {
        vec![Split::default(); self.len()]
    }

    fn merge(&mut self, other: &Self) {
        for (split, other) in self.iter_mut().zip(other) {
            split.add(other.weights, other.residuals);
        }
    }
}

/// A distance, or 0 if `rounding` explains it.
#[inline]
pub(super) fn beyond(rounding: f64, distance: f64) -> f64 {
    if distance.abs() <= rounding {
        0.0
    } else {
        distance
    }
}
