//! The bound in bytes, from a query to a whole leaf at once.

use std::iter;

use fearless_simd::{Simd, i8x64, prelude::*, u8x16, u8x64, u16x32};
use rayon::prelude::*;

use super::LEAF;
use super::tiles::{TILE, Tiles};
use crate::metric::{Gap, Metric};

/// The largest code. Differences of codes fit a signed byte.
const TOP: f32 = 127.0;
/// How many terms are added as bytes before the sum is widened. Overflow saturates, which keeps a
/// lower bound.
const RUN: usize = 4;

/// One coordinate of a leaf.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u8; LEAF]);

/// Each coordinate of each point, weighted and rounded to seven bits.
pub(super) struct Codes {
    gap: Gap,
    depth: usize,
    /// The origin and the scale of each coordinate's codes.
    codings: Vec<[f32; 2]>,
    /// Codes for each unit of a weighted sum.
    scale: f32,
    /// For each attribute, what a term is at least above its gap, by eights of that gap.
    bends: Vec<[u8; 16]>,
    rows: Vec<Row>,
}

impl Codes {
    /// None if the measure squares its differences, or `f32` cannot tell the points well apart.
    pub(super) fn new(
        metric: &Metric,
        floats: &Tiles,
        low: Vec<f32>,
        high: Vec<f32>,
    ) -> Option<Self> {
        let weight = |coordinate: usize| metric.weights()[coordinate / metric.depth] as f32;
        // Codes are never so fine that the rounding of an `f32` moves one by more than 1/1000.
        let span = |c: usize| weight(c) * (high[c] - low[c]).max(high[c] / 128.0);
        let widest = (0..low.len()).map(span).fold(0.0, f32::max);
        if !matches!(metric.gap, Gap::Largest | Gap::HalfSum) || widest == 0.0 {
            return None;
        }
        let scale = TOP / widest;
        let codings: Vec<_> = (0..low.len())
            .map(|c| [low[c], weight(c) * scale])
            .collect();
        let bends = (metric.weights().iter())
            .map(|weight| bends(metric, weight * f64::from(scale)))
            .collect();

        let mut rows = vec![Row([0; LEAF]); floats.leaf_count() * codings.len()];
        (rows.par_chunks_mut(codings.len()).enumerate()).for_each(|(leaf, rows)| {
            for part in 0..LEAF / TILE {
                let tile = floats.tile(leaf * LEAF / TILE + part);
                for ((row, values), &coding) in rows.iter_mut().zip(tile).zip(&codings) {
                    let codes = values.0.map(|value| code(value, coding));
                    row.0[part * TILE..][..TILE].copy_from_slice(&codes);
                }
            }
        });
        Some(Self {
            gap: metric.gap,
            depth: metric.depth,
            codings,
            scale,
            bends,
            rows,
        })
    }

    pub(super) fn encode(&self, query: &[f32], codes: &mut Vec<u8>) {
        codes.clear();
        codes.extend(iter::zip(query, &self.codings).map(|(&x, &coding)| code(x, coding)));
    }

    /// The lanes of `leaf` whose weighted sum of terms may be `limit` or less.
    #[inline(always)]
    pub(super) fn within<S: Simd>(&self, simd: S, query: &[u8], leaf: usize, limit: f32) -> u64 {
        let limit = limit.mul_add(self.scale, self.bends.len() as f32 / 64.0) as u16;
        let rows = &self.rows[leaf * query.len()..][..query.len()];
        let [low, high] = match (self.gap, self.depth) {
            (Gap::Largest, 3) => self.sums::<S, 3, false>(simd, query, rows),
            (Gap::Largest, _) => self.sums::<S, 4, false>(simd, query, rows),
            (_, 3) => self.sums::<S, 3, true>(simd, query, rows),
            (_, _) => self.sums::<S, 4, true>(simd, query, rows),
        };
        let excess = (low.saturating_sub(limit)).saturating_narrow(high.saturating_sub(limit));
        excess.simd_eq(0).to_bitmask()
    }

    #[inline(always)]
    fn sums<S: Simd, const DEPTH: usize, const HALF_SUM: bool>(
        &self,
        simd: S,
        query: &[u8],
        rows: &[Row],
    ) -> [u16x32<S>; 2] {
        let zero = u8x64::splat(simd, 0);
        let mut sums = [u16x32::splat(simd, 0); 2];
        let mut run = zero;
        let attributes = iter::zip(query.as_chunks::<DEPTH>().0, rows.as_chunks::<DEPTH>().0);
        for (attribute, ((query, rows), bends)) in attributes.zip(&self.bends).enumerate() {
            let mut gap = zero;
            for coordinate in 0..DEPTH {
                let delta = u8x64::from_slice(simd, &rows[coordinate].0) - query[coordinate];
                let delta = delta.bitcast::<i8x64<S>>().unsigned_abs();
                gap = if HALF_SUM {
                    gap.saturating_add(delta)
                } else {
                    gap.max(delta)
                };
            }
            // Rounding may have widened each difference by one.
            let gap = if HALF_SUM {
                gap.saturating_sub(DEPTH as u8) >> 1
            } else {
                gap.saturating_sub(1)
            };
            let bends = u8x64::block_splat(u8x16::from_slice(simd, bends));
            run = run.saturating_add(gap + bends.swizzle_dyn_within_blocks(gap >> 3));
            if attribute % RUN == RUN - 1 || attribute + 1 == self.bends.len() {
                let (low, high) = run.widen();
                sums = [sums[0].saturating_add(low), sums[1].saturating_add(high)];
                run = zero;
            }
        }
        sums
    }
}

/// Clamping brings values no farther apart, so a query may lie outside the points' range.
#[inline]
fn code(value: f32, [origin, scale]: [f32; 2]) -> u8 {
    ((value - origin) * scale + 0.5).min(TOP) as u8
}

/// The table for an attribute on which d = 1 is `length` codes.
fn bends(metric: &Metric, length: f64) -> [u8; 16] {
    let [p, q] = metric.least_bend();
    let bend = |gap: usize| {
        let d = (gap as f64 / length).min(1.0);
        (gap as f64 * (1.0 - d) * (p + q * d)) as u8
    };
    // The bend is concave, so it is least at an end.
    std::array::from_fn(|eights| bend(8 * eights).min(bend(8 * eights + 7)))
}
