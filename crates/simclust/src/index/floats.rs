//! The bound in `f32`, from a query to a *tile* of sixteen boxes or points at once.
//!
//! Each coordinate of the query is widened to an interval that covers the rounding to `f32`. The space
//! between that interval and a box is then at most the true difference from any point in the box. Gaps
//! grow with the differences, terms grow with the gaps, and the bend is taken from below, so the sum is
//! a lower bound. A point is a box whose corners are equal.
//!
//! Its error is relative, so it still tells points apart where a high power crowds them near 0.

use std::iter;

use fearless_simd::{Simd, f32x16, prelude::*};
use rayon::prelude::*;

use crate::metric::{GRID, Gap, Metric};

/// The lanes of a tile.
pub(super) const TILE: usize = 16;

/// One coordinate of a tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct FloatLanes([f32; TILE]);

/// Points, one in each lane of a run of tiles.
pub(super) struct Tiles {
    rows: Vec<FloatLanes>,
    width: usize,
}

impl Tiles {
    /// `point` gives what a lane holds, if anything.
    pub(super) fn new<'a>(
        metric: &Metric,
        lanes: usize,
        point: impl Fn(usize) -> Option<&'a [f64]> + Sync,
    ) -> Self {
        let width = metric.slots.len();
        let mut rows = vec![FloatLanes([0.0; TILE]); lanes.div_ceil(TILE) * width];
        (rows.par_chunks_mut(width).enumerate()).for_each(|(tile, rows)| {
            let points = (0..TILE).map_while(|lane| point(tile * TILE + lane));
            for (lane, point) in points.enumerate() {
                iter::zip(&mut *rows, floats(metric, point)).for_each(|(row, x)| row.0[lane] = x);
            }
        });
        Self { rows, width }
    }

    #[inline(always)]
    pub(super) fn tile(&self, index: usize) -> &[FloatLanes] {
        &self.rows[index * self.width..][..self.width]
    }
}

/// The coordinates of a point, in [0, 1].
fn floats(metric: &Metric, point: &[f64]) -> impl Iterator<Item = f32> {
    let slots = metric.slots.iter();
    slots.map(|&slot| (point[slot] * (1.0 / GRID)) as f32)
}

/// A query, as the bound needs it.
pub(super) struct FloatQuery<'a> {
    metric: &'a Metric,
    bend: [f32; 4],
    weights: Vec<f32>,
    /// An interval around each coordinate, wide enough to cover the rounding of both sides.
    intervals: Vec<[f32; 2]>,
}

impl<'a> FloatQuery<'a> {
    pub(super) fn new(metric: &'a Metric) -> Self {
        Self {
            metric,
            bend: metric.least_bend().map(|x| x as f32),
            weights: metric.weights().iter().map(|&w| w as f32).collect(),
            intervals: Vec::new(),
        }
    }

    pub(super) fn set(&mut self, query: &[f64]) {
        // The query, the box and this product are each rounded by up to ε/2.
        let around = |x: f32| [-2.0, 2.0].map(|steps| x * (1.0 + steps * f32::EPSILON));
        self.intervals.clear();
        self.intervals
            .extend(floats(self.metric, query).map(around));
    }

    /// For each box, a weighted sum of terms that no point in it falls below.
    #[inline(always)]
    pub(super) fn bounds<S: Simd>(
        &self,
        simd: S,
        lows: &[FloatLanes],
        highs: &[FloatLanes],
    ) -> f32x16<S> {
        self.metric.specialise(
            simd,
            #[inline(always)]
            |gap, depth| {
                let boxes = iter::zip(lows.chunks_exact(depth), highs.chunks_exact(depth));
                let attributes = iter::zip(self.intervals.chunks_exact(depth), &self.weights);
                let mut sum = f32x16::splat(simd, 0.0);
                for ((lows, highs), (intervals, &weight)) in iter::zip(boxes, attributes) {
                    let d = least_d(simd, gap, lows, highs, intervals);
                    let [c0, c1, c2, c3] = self.bend;
                    let q = d.mul_add(c3, c2).mul_add(d, c1).mul_add(d, c0);
                    sum = d.mul_add(-d, d).mul_add(q, d).mul_add(weight, sum);
                }
                sum
            },
        )
    }
}

#[inline(always)]
fn least_d<S: Simd>(
    simd: S,
    gap: Gap,
    lows: &[FloatLanes],
    highs: &[FloatLanes],
    intervals: &[[f32; 2]],
) -> f32x16<S> {
    let zero = f32x16::splat(simd, 0.0);
    // Squares underflow near 1e-38. Starting far above that keeps the ratio low where they do.
    let (mut d, mut size) = (zero, f32x16::splat(simd, 1e-30));
    for coordinate in 0..intervals.len() {
        let [from, to] = intervals[coordinate];
        let low = f32x16::from_slice(simd, &lows[coordinate].0);
        let high = f32x16::from_slice(simd, &highs[coordinate].0);
        let delta = (low - to).max(f32x16::splat(simd, from) - high);
        d = match gap {
            Gap::Largest => d.max(delta),
            Gap::HalfSum => d + delta.max(zero),
            Gap::HalfSquares | Gap::Relative => delta.max(zero).mul_add(delta, d),
        };
        size = high.mul_add(high, size + to * to);
    }
    match gap {
        Gap::Largest => d,
        Gap::HalfSum | Gap::HalfSquares => d * 0.5,
        Gap::Relative => d / size,
    }
}
