//! The sum of the attributes' terms, with lanes over the attributes of a pair or over many pairs.
//!
//! Both use one function, and in it no multiplication is fused with an addition. So each lane goes
//! through the same roundings on every processor, and the two ways give the same bits.

use fearless_simd::{Simd, f64x4, f64x8, prelude::*};

use super::grid::{Distance, GRID, ROUNDER, on_grid};
use super::placing::{Gap, Metric};
use crate::Measure;

/// How many pairs are compared at once.
pub(crate) const BLOCK: usize = 8;
/// The scale at which the Euclidean measure also sums what rounding drops from its terms. Each
/// drop is at most ½, so the drops of 2²⁷ attributes fit an `i64`.
const FINE: f64 = (1_u64 << 36) as f64;

/// The polynomial q, lowest degree first, with 2 − 2^(1 − d) = d + d (1 − d) q(d) on [0, 1] to
/// within 3e-17. This form is exact at both ends. It interpolates at the Chebyshev nodes.
const BEND: [f64; 10] = [
    0.386_294_361_119_890_6,
    -0.094_158_652_798_296_54,
    0.016_849_564_530_860_85,
    -0.002_386_693_677_873_579,
    0.000_280_017_905_866_652,
    -2.805_251_413_957_999e-5,
    2.452_464_712_973_685_3e-6,
    -1.898_063_055_301_102_4e-7,
    1.284_572_921_005_068e-8,
    -6.303_903_823_504_51e-10,
];

impl Metric {
    /// Runs a copy of `kernel` that is compiled for this gap and depth.
    #[inline(always)]
    pub(crate) fn specialise<S: Simd, R>(&self, simd: S, kernel: impl Fn(Gap, usize) -> R) -> R {
        simd.vectorize(
            #[inline(always)]
            || match (self.gap, self.depth) {
                (Gap::Largest, 3) => kernel(Gap::Largest, 3),
                (Gap::Largest, _) => kernel(Gap::Largest, 4),
                (Gap::HalfSum, 3) => kernel(Gap::HalfSum, 3),
                (Gap::HalfSum, _) => kernel(Gap::HalfSum, 4),
                (Gap::HalfSquares, depth) => kernel(Gap::HalfSquares, depth),
                (Gap::Relative, _) => kernel(Gap::Relative, 3),
            },
        )
    }

    /// The distance between two points.
    #[inline(always)]
    pub(crate) fn distance<S: Simd>(&self, simd: S, a: &[f64], b: &[f64]) -> Distance {
        let [sum, fine] = self.sums::<S, f64x4<S>>(simd, &self.weights, a, b);
        let [steps] = self.steps([sum.reduce_sum()], [fine.reduce_sum()]);
        Distance((steps + ROUNDER).to_bits() - ROUNDER.to_bits())
    }

    /// The similarities of `BLOCK` pairs. Each weight, and each coordinate attribute by attribute, has
    /// one value for each pair.
    #[inline(always)]
    pub(crate) fn similarities<S: Simd>(
        &self,
        simd: S,
        weights: &[f64],
        a: &[f64],
        b: &[f64],
    ) -> [f64; BLOCK] {
        let [sums, fines] = self.sums::<S, f64x8<S>>(simd, weights, a, b);
        let steps = f64x8::from_slice(simd, &self.steps::<BLOCK>(sums.into(), fines.into()));
        ((f64x8::splat(simd, GRID) - steps) / GRID).into()
    }

    /// In each lane, the sum of the rounded terms and that of what the rounding dropped.
    #[inline(always)]
    fn sums<S: Simd, V: SimdFloat<S, Element = f64>>(
        &self,
        simd: S,
        weights: &[f64],
        a: &[f64],
        b: &[f64],
    ) -> [V::Bits; 2] {
        self.specialise(
            simd,
            #[inline(always)]
            |gap, depth| {
                let [mut sum, mut fine] = [V::Bits::splat(simd, 0); 2];
                let (mut a, mut b, step) = (a, b, depth * V::LEN);
                for weights in weights.chunks_exact(V::LEN) {
                    let d: V = d(simd, gap, &a[..step], &b[..step]);
                    (a, b) = (&a[step..], &b[step..]);
                    let term = if self.bent { bend(d) } else { d } * V::from_slice(simd, weights);
                    let rounded = term + ROUNDER;
                    sum += rounded.to_bits() - ROUNDER.to_bits();
                    if gap == Gap::HalfSquares {
                        // A drop may be negative, so it is rounded in the middle of the integers.
                        let dropped = (term - (rounded - ROUNDER)) * FINE + 1.5 * ROUNDER;
                        fine += dropped.to_bits() - (1.5 * ROUNDER).to_bits();
                    }
                }
                [sum, fine]
            },
        )
    }

    /// The distances that these sums give, in whole steps of the grid.
    #[inline(always)]
    fn steps<const N: usize>(&self, sums: [u64; N], fines: [u64; N]) -> [f64; N] {
        let mut means = [0.0; N];
        for pair in 0..N {
            means[pair] = sums[pair].cast_signed() as f64;
        }
        if self.measure == Measure::Euclidean {
            // The root would magnify the rounding of small squares.
            for (mean, fine) in means.iter_mut().zip(fines) {
                *mean = ((*mean + fine.cast_signed() as f64 / FINE) / self.total).sqrt();
            }
        } else {
            means.iter_mut().for_each(|mean| *mean /= self.total);
        }
        means
            .iter_mut()
            .for_each(|mean| *mean = on_grid(mean.min(1.0)));
        means
    }

    /// A cubic q, lowest degree first, such that a term is at least d + d (1 − d) q(d).
    /// The coefficients of `BEND` alternate and shrink, so those left out add up to more than 0.
    pub(crate) fn least_bend(&self) -> [f64; 4] {
        std::array::from_fn(|degree| if self.bent { BEND[degree] } else { 0.0 })
    }

    /// A bound on the weighted sum of the terms of any pair that is no farther than `distance`.
    ///
    /// The mean is rounded by up to half a step of the grid, and each term by up to ½, or 1/`FINE`.
    /// The bound is held against sums of `f32`, which err by one ε for each addition, and by fewer
    /// than 32 in making a term.
    #[inline]
    pub(crate) fn sum_within(&self, distance: Distance) -> f32 {
        let terms = self.columns.len() as f64;
        let mean = (distance.0 as f64 + 0.5) * (1.0 / GRID);
        let sum = match self.measure {
            Measure::Euclidean => mean * mean * self.total + terms / FINE,
            _ => mean * self.total + terms / 2.0,
        };
        (sum * (1.0 + (terms + 32.0) * f64::from(f32::EPSILON))) as f32
    }
}

/// The d of each lane, from one vector for each coordinate.
#[inline(always)]
fn d<S: Simd, V: SimdFloat<S, Element = f64>>(simd: S, gap: Gap, a: &[f64], b: &[f64]) -> V {
    let [mut d, mut size] = [V::splat(simd, 0.0); 2];
    for coordinate in 0..a.len() / V::LEN {
        let a = V::from_slice(simd, &a[coordinate * V::LEN..][..V::LEN]);
        let b = V::from_slice(simd, &b[coordinate * V::LEN..][..V::LEN]);
        let delta = a - b;
        d = match gap {
            Gap::Largest | Gap::HalfSum if coordinate == 0 => delta.abs(),
            Gap::Largest => d.max(delta.abs()),
            Gap::HalfSum => d + delta.abs(),
            Gap::HalfSquares | Gap::Relative => d + delta * delta,
        };
        size += a * a + b * b;
    }
    let d = match gap {
        Gap::Largest => d * (1.0 / GRID),
        Gap::HalfSum => d * (0.5 / GRID),
        Gap::HalfSquares => d * (0.5 / (GRID * GRID)),
        Gap::Relative => d / size.max(f64::MIN_POSITIVE),
    };
    d.min(1.0)
}

/// 2 − 2^(1 − d). Estrin's scheme keeps the chain of operations short, and none is fused.
#[inline(always)]
fn bend<S: Simd, V: SimdFloat<S, Element = f64>>(d: V) -> V {
    let [c0, c1, c2, c3, c4, c5, c6, c7, c8, c9] = BEND;
    let square = d * d;
    let fourth = square * square;
    let low = d * c1 + c0 + (d * c3 + c2) * square;
    let middle = d * c5 + c4 + (d * c7 + c6) * square;
    d + (d - square) * (low + (middle + (d * c9 + c8) * fourth) * fourth)
}
