//! The least-squares plane through the known cells of a node.

use crate::slopes::{Trend, is_confirmed, least_variance};

/// A variance that is a smaller part of its mean square is only rounding: that of up to a million
/// cells, at 10⁻¹⁶ each.
const ROUNDING: f64 = 1e-10;

/// The weighted moments of some cells. Offsets are from the node, and each pair is down and across.
#[derive(Clone, Copy, Default)]
pub(super) struct Scatter {
    /// The mean value.
    pub(super) mean: f64,
    /// The mean offsets.
    pub(super) centroid: [f64; 2],
    /// The mean squares of the offsets.
    pub(super) squares: [f64; 2],
    /// The covariance of the two offsets.
    pub(super) shared: f64,
    /// The covariance of each offset with the value.
    pub(super) with_values: [f64; 2],
}

impl Scatter {
    /// The value at the node, and the slopes down and across. `ends` gives the offsets at
    /// which the node's basic function ends.
    #[inline(always)]
    pub(super) fn plane(
        self,
        ends: impl Fn() -> [[f64; 2]; 2],
        radii: [usize; 2],
        trends: impl Fn() -> [Trend; 2],
    ) -> [f64; 3] {
        // No node reaches further than two radii, so most need no closer look.
        let (slopes, may_be_narrow) = self.solve(radii.map(|it| least_variance(2.0 * it as f64)));
        let [down, across] = match may_be_narrow {
            true => self.reliable_slopes(ends(), trends),
            false => slopes,
        };
        let value = self.mean - down * self.centroid[0] - across * self.centroid[1];
        [value, down, across]
    }

    pub(super) fn trends(self) -> [Trend; 2] {
        let (slopes, _) = self.solve([0.0; 2]);
        [0, 1].map(|axis| Trend {
            slope: slopes[axis],
            variance: self.variance(axis),
        })
    }

    #[cold]
    fn reliable_slopes(self, ends: [[f64; 2]; 2], trends: impl Fn() -> [Trend; 2]) -> [f64; 2] {
        let reaches = [0, 1].map(|axis| {
            let ([first, last], centre) = (ends[axis], self.centroid[axis]);
            (centre - first).max(last - centre)
        });
        let (flattened, is_narrow) = self.solve(reaches.map(least_variance));
        let (plain, _) = self.solve([0.0; 2]);
        match is_narrow && !is_confirmed(&plain, &reaches, &trends()) {
            true => flattened,
            false => plain,
        }
    }

    /// Regresses on the row, and then on what the row leaves of the column. Each variance is raised
    /// to its `least`, and the flag says whether one had to be. A direction in which the known
    /// cells do not vary has the slope 0.
    #[inline(always)]
    fn solve(self, least: [f64; 2]) -> ([f64; 2], bool) {
        let mut is_raised = false;
        let mut reciprocal = |variance: f64, axis: usize| {
            let varies = variance > ROUNDING * self.squares[axis];
            let is_low = variance < least[axis];
            is_raised |= varies & is_low;
            match varies {
                true => if is_low { least[axis] } else { variance }.recip(),
                false => 0.0,
            }
        };
        let per_row = reciprocal(self.variance(0), 0);
        let (down_alone, skew) = (self.with_values[0] * per_row, self.shared * per_row);
        let per_column = reciprocal(self.variance(1) - self.shared * skew, 1);
        let across = (self.with_values[1] - self.shared * down_alone) * per_column;
        ([down_alone - skew * across, across], is_raised)
    }

    #[inline(always)]
    fn variance(self, axis: usize) -> f64 {
        self.squares[axis] - self.centroid[axis] * self.centroid[axis]
    }
}
