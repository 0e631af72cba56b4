//! The decimal grid on which coordinates and distances lie.

/// The length of [0, 1] in steps of the grid. It is the largest power of ten below 2⁵², so whole
/// steps, their differences and sums of four are exact in an `f64`.
pub(crate) const GRID: f64 = 1e15;
/// From 2⁵² to 2⁵³ an `f64` holds only integers. So adding this to a smaller number rounds it, and
/// leaves the integer in the low bits, with one instruction that every processor has.
pub(super) const ROUNDER: f64 = (1_u64 << 52) as f64;

/// A number in [0, 1], in whole steps of the grid.
#[inline(always)]
pub(crate) fn on_grid(x: f64) -> f64 {
    (x * GRID + ROUNDER) - ROUNDER
}

/// One minus a similarity, in steps of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance(pub(crate) u64);

impl Distance {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const FARTHEST: Self = Self(GRID as u64);

    #[inline(always)]
    pub(crate) fn similarity(self) -> f64 {
        (GRID - self.0 as i64 as f64) / GRID
    }
}
