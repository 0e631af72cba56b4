//! The exact value of the built-in measures.
//!
//! Every path gets its values here, and no step depends on the processor or on the order of the
//! attributes. Powers of grades are kept to 15 decimal places, so that differences which are equal
//! on paper are equal here; the attributes' terms are summed as integers; and the mean is rounded
//! to 15 places again.

use fearless_simd::{Level, Simd, f64x4, i64x4, prelude::*};
use fuzzy_core::{Degree, TSpherical};

use crate::{Measure, Refusal};

/// The length of [0, 1], in steps of the decimal grid.
pub(crate) const GRID: f64 = 1e15;
/// How many attributes are compared at once.
const GROUP: usize = 4;
/// Adding this to a smaller number rounds it to an integer, and leaves that in the low bits.
const ROUNDER: f64 = (1_u64 << 52) as f64;
/// The scale at which the Euclidean measure also sums what that rounding drops.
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

/// One minus a similarity, in steps of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance(pub(crate) u64);

impl Distance {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const FARTHEST: Self = Self(GRID as u64);

    #[inline(always)]
    pub(crate) fn similarity(self) -> f64 {
        (GRID - self.0 as i64 as f64) / GRID
    }
}

/// How the coordinates of one attribute give its d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    Largest,
    HalfSum,
    HalfSquares,
    /// |a − b|² / (|a|² + |b|²).
    Relative,
}

/// A measure with its weights. It turns objects into points, and compares those.
#[derive(Debug)]
pub(crate) struct Metric {
    measure: Measure,
    refusal: Refusal,
    pub(crate) level: Level,
    pub(crate) gap: Gap,
    /// Whether a term is 2 − 2^(1 − d), rather than d.
    bent: bool,
    /// The number of coordinates of an attribute.
    pub(crate) depth: usize,
    /// The attributes that have any weight.
    columns: Vec<usize>,
    /// Their weights as whole numbers, padded with zeros to whole groups.
    weights: Vec<f64>,
    total: f64,
}

impl Metric {
    /// The largest of `weights` is 1.
    pub(crate) fn new(measure: Measure, refusal: Refusal, weights: &[f64], level: Level) -> Self {
        let (gap, depth, bent) = match measure {
            Measure::Ts1 => (Gap::Largest, 3, true),
            Measure::Ts2 => (Gap::HalfSum, 3, true),
            Measure::Ts3 => (Gap::Largest, 4, true),
            Measure::Ts4 => (Gap::HalfSum, 4, true),
            Measure::Hamming => (Gap::HalfSum, 3, false),
            Measure::Euclidean => (Gap::HalfSquares, 3, false),
            Measure::Hausdorff => (Gap::Largest, 3, false),
            Measure::Cosine => (Gap::HalfSquares, 4, false),
            Measure::Dice => (Gap::Relative, 3, false),
        };
        let unit = ROUNDER.min(((1_u64 << 62) / weights.len().next_power_of_two() as u64) as f64);
        let whole = weights.iter().map(|weight| (weight * unit).round());
        let (columns, mut weights): (Vec<_>, Vec<_>) =
            whole.enumerate().filter(|&(_, w)| w > 0.0).unzip();
        let total = weights.iter().map(|&w| w as i64).sum::<i64>() as f64;
        weights.resize(columns.len().next_multiple_of(GROUP), 0.0);
        Self {
            measure,
            refusal,
            level,
            gap,
            bent,
            depth,
            columns,
            weights,
            total,
        }
    }

    /// The weights of the attributes that count.
    pub(crate) fn weights(&self) -> &[f64] {
        &self.weights[..self.columns.len()]
    }

    /// The length of a point. It holds, for each group of attributes, each of their coordinates.
    pub(crate) fn point_length(&self) -> usize {
        self.weights.len() * self.depth
    }

    /// Where a point keeps its coordinates, attribute by attribute.
    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).flat_map(move |a| (0..self.depth).map(move |c| self.slot(a, c)))
    }

    fn slot(&self, attribute: usize, coordinate: usize) -> usize {
        (attribute / GROUP * self.depth + coordinate) * GROUP + attribute % GROUP
    }

    /// Writes the point of `object`, and leaves the padding as it is.
    pub(crate) fn place(&self, object: &[TSpherical], point: &mut [f64]) {
        for (attribute, &column) in self.columns.iter().enumerate() {
            let coordinates = self.coordinates(object[column]);
            for (coordinate, &value) in coordinates[..self.depth].iter().enumerate() {
                point[self.slot(attribute, coordinate)] = value;
            }
        }
    }

    fn coordinates(&self, number: TSpherical) -> [f64; 4] {
        let on_grid = |x: f64| (x * GRID + ROUNDER) - ROUNDER;
        match self.measure {
            // For unit vectors, 1 − cos is half the squared distance. Zero gets an axis of its own.
            Measure::Cosine => relative_powers(number).map_or([0.0, 0.0, 0.0, GRID], |(_, x)| {
                let length = x.iter().map(|x| x * x).sum::<f64>().sqrt();
                [x[0], x[1], x[2], 0.0].map(|x| on_grid(x / length))
            }),
            // A ratio depends on the digits that the grid would drop.
            Measure::Dice => {
                let [t, i, f] = number.powers();
                [t * GRID, i * GRID, f * GRID, 0.0]
            }
            // One minus the refusal term has the same differences as the term.
            Measure::Ts3 | Measure::Ts4 if self.refusal == Refusal::Norm && number.power() > 1 => {
                let [t, i, f] = number.powers().map(on_grid);
                let norm = relative_powers(number).map_or(0.0, |(largest, x)| {
                    largest * (x[0] + x[2] + x[1]).powf(f64::from(number.power()).recip())
                });
                [t, i, f, on_grid(norm.min(1.0))]
            }
            _ => {
                let [t, i, f] = number.powers().map(on_grid);
                [t, i, f, GRID.min(t + i + f)]
            }
        }
    }

    /// The distance between two points.
    #[inline(always)]
    pub(crate) fn distance<S: Simd>(&self, simd: S, a: &[f64], b: &[f64]) -> Distance {
        let euclidean = self.measure == Measure::Euclidean;
        let (mut sum, mut fine) = (i64x4::splat(simd, 0), i64x4::splat(simd, 0));
        let (mut a, mut b) = (a.as_chunks::<GROUP>().0, b.as_chunks::<GROUP>().0);
        for weights in self.weights.as_chunks::<GROUP>().0 {
            let d = self.d(simd, &a[..self.depth], &b[..self.depth]);
            (a, b) = (&a[self.depth..], &b[self.depth..]);
            let term = if self.bent { bend(d) } else { d } * f64x4::from_slice(simd, weights);
            let rounded = term + ROUNDER;
            sum += rounded.bitcast::<i64x4<S>>() - ROUNDER.to_bits() as i64;
            if euclidean {
                // The root would magnify the rounding of small squares.
                let dropped = (term - (rounded - ROUNDER)) * FINE + 1.5 * ROUNDER;
                fine += dropped.bitcast::<i64x4<S>>() - (1.5 * ROUNDER).to_bits() as i64;
            }
        }
        let sum = sum.reduce_sum() as f64;
        let mean = if euclidean {
            ((sum + fine.reduce_sum() as f64 / FINE) / self.total).sqrt()
        } else {
            sum / self.total
        };
        Distance((mean * GRID + ROUNDER).to_bits() - ROUNDER.to_bits())
    }

    #[inline(always)]
    fn d<S: Simd>(&self, simd: S, a: &[[f64; GROUP]], b: &[[f64; GROUP]]) -> f64x4<S> {
        let zero = f64x4::splat(simd, 0.0);
        let (mut gap, mut size) = (zero, zero);
        for (a, b) in a.iter().zip(b) {
            let (a, b) = (f64x4::from_slice(simd, a), f64x4::from_slice(simd, b));
            let delta = a - b;
            gap = match self.gap {
                Gap::Largest => gap.max(delta.abs()),
                Gap::HalfSum => gap + delta.abs(),
                Gap::HalfSquares => gap + delta * delta,
                Gap::Relative => {
                    size += a * a + b * b;
                    gap + delta * delta
                }
            };
        }
        let d = match self.gap {
            Gap::Largest => gap * (1.0 / GRID),
            Gap::HalfSum => gap * (0.5 / GRID),
            Gap::HalfSquares => gap * (0.5 / (GRID * GRID)),
            Gap::Relative => gap / size.max(f64::MIN_POSITIVE),
        };
        d.min(1.0)
    }

    /// `[p, q]` such that a term is at least d + d (1 − d) (p + q d). This grows with d.
    pub(crate) fn least_bend(&self) -> [f64; 2] {
        if self.bent {
            [BEND[0], BEND[1]]
        } else {
            [0.0; 2]
        }
    }

    /// A bound on the weighted sum of the terms of any pair that is nearer than `distance`. It has
    /// room for rounding, here and in the sums of `f32` that are held against it.
    #[inline]
    pub(crate) fn sum_below(&self, distance: Distance) -> f32 {
        if distance == Distance::ZERO {
            return -1.0;
        }
        let terms = self.columns.len() as f64;
        let mean = (distance.0 as f64 - 0.5) * (1.0 / GRID);
        let sum = match self.measure {
            Measure::Euclidean => mean * mean * self.total + terms / FINE,
            _ => mean * self.total + terms / 2.0,
        };
        (sum * (1.0 + (terms + 32.0) * f64::from(f32::EPSILON))) as f32
    }
}

/// 2 − 2^(1 − d). Estrin's scheme keeps the chain of operations short, and none is fused.
#[inline(always)]
fn bend<S: Simd>(d: f64x4<S>) -> f64x4<S> {
    let [c0, c1, c2, c3, c4, c5, c6, c7, c8, c9] = BEND;
    let square = d * d;
    let fourth = square * square;
    let low = d * c1 + c0 + (d * c3 + c2) * square;
    let middle = d * c5 + c4 + (d * c7 + c6) * square;
    d + (d - square) * (low + (middle + (d * c9 + c8) * fourth) * fourth)
}

/// The largest grade, and the powers of the grades relative to it, which no power underflows.
fn relative_powers(number: TSpherical) -> Option<(f64, [f64; 3])> {
    let grades = number.grades().grades().map(Degree::get);
    let largest = grades.into_iter().fold(0.0, f64::max);
    let relative = |grade: f64| (grade / largest).powf(number.power().into());
    (largest > 0.0).then(|| (largest, grades.map(relative)))
}
