//! The bound in `f32`, from a query to sixteen boxes or points at once.
//!
//! Its error is relative, so it still tells points apart where a high power crowds them near 0.

use std::ops::Range;

use fearless_simd::{Simd, f32x16, prelude::*};
use rayon::prelude::*;

use super::LEAF;
use crate::metric::{Gap, Metric};

/// The lanes of a tile.
pub(super) const TILE: usize = 16;

/// One coordinate of a tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [f32; TILE]);

/// Vectors of `width` coordinates, one in each lane of a run of tiles.
pub(super) struct Tiles {
    rows: Vec<Row>,
    width: usize,
}

impl Tiles {
    pub(super) fn new(lanes: usize, width: usize) -> Self {
        let rows = vec![Row([0.0; TILE]); lanes.div_ceil(TILE) * width];
        Self { rows, width }
    }

    #[inline(always)]
    pub(super) fn tile(&self, index: usize) -> &[Row] {
        &self.rows[index * self.width..][..self.width]
    }

    pub(super) fn lane(&self, lane: usize) -> Vec<f32> {
        let rows = self.tile(lane / TILE).iter();
        rows.map(|row| row.0[lane % TILE]).collect()
    }

    pub(super) fn leaf_count(&self) -> usize {
        self.rows.len() / self.width * TILE / LEAF
    }

    pub(super) fn par_runs_mut(&mut self, lanes: usize) -> rayon::slice::ChunksMut<'_, Row> {
        self.rows.par_chunks_mut(lanes / TILE * self.width)
    }

    /// One corner of each node's box, where `self` holds the leaves' points.
    pub(super) fn corners(
        &self,
        branches: &[Range<usize>],
        none: f32,
        outer: impl Fn(f32, f32) -> f32,
    ) -> Self {
        let nodes = branches.len() + self.leaf_count();
        let mut corners = Self::new(nodes, self.width);
        for node in (0..nodes).rev() {
            for coordinate in 0..self.width {
                let corner = if let Some(children) = branches.get(node) {
                    let of = |child: usize| corners.tile(child / TILE)[coordinate].0[child % TILE];
                    children.clone().map(of).fold(none, &outer)
                } else {
                    let first = (node - branches.len()) * LEAF / TILE;
                    let rows = (first..first + LEAF / TILE).map(|t| self.tile(t)[coordinate].0);
                    let lanes = rows.fold([none; TILE], |a, b| {
                        std::array::from_fn(|lane| outer(a[lane], b[lane]))
                    });
                    lanes.into_iter().fold(none, &outer)
                };
                corners.rows[node / TILE * self.width + coordinate].0[node % TILE] = corner;
            }
        }
        corners
    }
}

/// A query, as the bound needs it.
pub(super) struct Probe {
    gap: Gap,
    depth: usize,
    bend: [f32; 2],
    weights: Vec<f32>,
    /// An interval around each coordinate, wide enough to cover the rounding of both sides.
    intervals: Vec<[f32; 2]>,
}

impl Probe {
    pub(super) fn new(metric: &Metric) -> Self {
        Self {
            gap: metric.gap,
            depth: metric.depth,
            bend: metric.least_bend().map(|x| x as f32),
            weights: metric.weights().iter().map(|&w| w as f32).collect(),
            intervals: Vec::new(),
        }
    }

    pub(super) fn aim(&mut self, query: &[f32]) {
        let around = |x: &f32| [-2.0, 2.0].map(|steps| x * (1.0 + steps * f32::EPSILON));
        self.intervals.clear();
        self.intervals.extend(query.iter().map(around));
    }

    /// For each box, a weighted sum of terms that no point in it falls below.
    #[inline(always)]
    pub(super) fn bounds<S: Simd>(&self, simd: S, lows: &[Row], highs: &[Row]) -> f32x16<S> {
        let zero = f32x16::splat(simd, 0.0);
        let mut sum = zero;
        for (attribute, &weight) in self.weights.iter().enumerate() {
            let coordinates = attribute * self.depth..(attribute + 1) * self.depth;
            let boxes = lows[coordinates.clone()]
                .iter()
                .zip(&highs[coordinates.clone()]);
            let (mut gap, mut size) = (zero, zero);
            for ((low, high), &[from, to]) in boxes.zip(&self.intervals[coordinates]) {
                let low = f32x16::from_slice(simd, &low.0);
                let high = f32x16::from_slice(simd, &high.0);
                let delta = (low - to).max(f32x16::splat(simd, from) - high);
                gap = match self.gap {
                    Gap::Largest => gap.max(delta),
                    Gap::HalfSum => gap + delta.max(zero),
                    Gap::HalfSquares | Gap::Relative => {
                        let delta = delta.max(zero);
                        delta.mul_add(delta, gap)
                    }
                };
                if self.gap == Gap::Relative {
                    size += high.mul_add(high, to * to);
                }
            }
            let d = match self.gap {
                Gap::Largest => gap,
                Gap::HalfSum | Gap::HalfSquares => gap * 0.5,
                // The addition keeps the bound low where the squares underflow.
                Gap::Relative => gap / (size + 1e-30),
            };
            let [p, q] = self.bend;
            let term = d.mul_add(-d, d).mul_add(d.mul_add(q, p), d);
            sum = term.mul_add(weight, sum);
        }
        sum
    }
}
