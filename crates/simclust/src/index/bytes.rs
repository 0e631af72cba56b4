//! The bound in bytes, from a query to a whole leaf at once.
//!
//! Each coordinate is multiplied by its attribute's weight, scaled, and rounded down to a *code* from 0
//! to 127. Two codes differ by less than 1 more than the scaled coordinates do, so their difference
//! less 1 is a lower bound. Such differences give a lower bound on each attribute's weighted gap, and a
//! table adds the least bend that such a gap can have. Every later step rounds down or saturates, so
//! the sum stays a lower bound on the scaled sum of the terms.
//!
//! The scale is that of a *frame*: a box that the codes are spread over. A tight group of points gets a
//! frame of its own, because in the frame of the whole table they would all have the same codes.

use std::iter;

use fearless_simd::{Simd, i8x64, prelude::*, u8x16, u8x64, u16x32, u32x16};
use rayon::prelude::*;

use super::boxes::Boxes;
use super::nodes::{LEAF, Nodes};
use crate::metric::{GRID, Gap, Metric};
use crate::points::Points;

/// The largest code. Differences of codes fit a signed byte.
const TOP: f64 = 127.0;
/// How many terms are added as bytes before the sum is widened. Between unrelated points a term is
/// about a third of `TOP`, so three seldom saturate a byte.
const RUN: usize = 3;
/// A branch gets a frame of its own if that makes its codes this many times finer, which is one
/// more bit. Each further frame costs a search the time to encode its query again.
const ZOOM: f64 = 2.0;

/// One coordinate of a leaf.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct ByteLanes([u8; LEAF]);

/// Each coordinate of each point, weighted and rounded to seven bits.
pub(super) struct ByteLeaves<'a> {
    metric: &'a Metric,
    frames: Vec<Frame>,
    frame_of_leaf: Vec<usize>,
    rows: Vec<ByteLanes>,
}

/// A query's codes, in the frame that it last met.
#[derive(Default)]
pub(super) struct ByteQuery {
    pub(super) frame: Option<usize>,
    /// Each is there four times, since a processor spreads a word over a vector faster than a byte.
    codes: Vec<u32>,
}

impl<'a> ByteLeaves<'a> {
    /// None if the gap is a ratio, which differences alone do not bound.
    pub(super) fn new(
        metric: &'a Metric,
        points: &Points,
        nodes: &Nodes,
        boxes: &Boxes,
    ) -> Option<Self> {
        if metric.gap == Gap::Relative {
            return None;
        }
        let mut frames = vec![Frame::new(metric, boxes.get(0))];
        let mut frame_of = vec![0; nodes.node_count()];
        for (node, children) in nodes.branches.iter().enumerate() {
            let own = Frame::new(metric, boxes.get(node));
            let mut frame = frame_of[node];
            if ZOOM * own.span <= frames[frame].span {
                frame = frames.len();
                frames.push(own);
            }
            frame_of[children.clone()].fill(frame);
        }
        let frame_of_leaf = frame_of.split_off(nodes.branches.len());

        let mut rows = vec![ByteLanes([0; LEAF]); nodes.leaves.len() * metric.slots.len()];
        (rows.par_chunks_mut(metric.slots.len()).enumerate()).for_each(|(leaf, rows)| {
            for (lane, &point) in nodes.points_of(leaf).iter().enumerate() {
                let codes = frames[frame_of_leaf[leaf]].encode(metric, points.get(point as usize));
                iter::zip(&mut *rows, codes).for_each(|(row, code)| row.0[lane] = code);
            }
        });
        Some(Self {
            metric,
            frames,
            frame_of_leaf,
            rows,
        })
    }

    /// The lanes of `leaf` whose weighted sum of terms may be `limit` or less.
    #[inline(always)]
    pub(super) fn within<S: Simd>(
        &self,
        simd: S,
        (query, bytes): (&[f64], &mut ByteQuery),
        leaf: usize,
        limit: f32,
    ) -> u64 {
        let frame = &self.frames[self.frame_of_leaf[leaf]];
        if bytes.frame.replace(self.frame_of_leaf[leaf]) != bytes.frame {
            bytes.codes.clear();
            let codes = frame.encode(self.metric, query);
            bytes
                .codes
                .extend(codes.map(|code| u32::from_ne_bytes([code; 4])));
        }
        let (codes, bends) = (&bytes.codes[..], &frame.bends[..]);
        let rows = &self.rows[leaf * codes.len()..][..codes.len()];
        let [low, high] = match (self.metric.gap, self.metric.depth) {
            (Gap::Largest, 3) => sum_terms::<S, 3, false>(simd, codes, rows, bends),
            (Gap::Largest, _) => sum_terms::<S, 4, false>(simd, codes, rows, bends),
            (Gap::HalfSum, 3) => sum_terms::<S, 3, true>(simd, codes, rows, bends),
            (Gap::HalfSum, _) => sum_terms::<S, 4, true>(simd, codes, rows, bends),
            _ => sum_squares(simd, codes, rows),
        };
        let limit = (limit * frame.scale) as u16;
        let (low, high) = (
            low.saturating_sub(limit).min(1),
            high.saturating_sub(limit).min(1),
        );
        let excess: u8x64<S> = (low | high << 8).bitcast();
        excess.simd_eq(0).to_bitmask()
    }
}

/// How the codes are spread over a box.
struct Frame {
    /// The weighted length that the codes cover.
    span: f64,
    /// The middle of the box, and the codes for each step of the grid, for each coordinate.
    codings: Vec<[f64; 2]>,
    /// What turns a weighted sum of terms into a sum of codes.
    scale: f32,
    /// For each attribute, its table of [`least_bends`].
    bends: Vec<[u8; 16]>,
}

impl Frame {
    fn new(metric: &Metric, [low, high]: [&[f64]; 2]) -> Self {
        let is_squared = metric.gap == Gap::HalfSquares;
        let stretch = |weight: f64| if is_squared { weight.sqrt() } else { weight };
        let coordinates = (metric.slots.iter().enumerate())
            .map(|(index, &slot)| (slot, stretch(metric.weights()[index / metric.depth])));
        let length = |(slot, stretch): (usize, f64)| stretch * (high[slot] - low[slot]).max(1.0);
        let span = coordinates.clone().map(length).fold(0.0, f64::max);
        let coding =
            |(slot, stretch): (usize, f64)| [low[slot].midpoint(high[slot]), stretch * TOP / span];
        let scale = TOP / span * GRID;
        Self {
            span,
            codings: coordinates.map(coding).collect(),
            scale: if is_squared {
                2.0 * scale * scale
            } else {
                scale
            } as f32,
            bends: (metric.weights().iter())
                .map(|weight| least_bends(metric, weight * scale))
                .collect(),
        }
    }

    /// Clamping brings no two values farther apart, so a query may lie outside the box.
    #[inline(always)]
    fn encode(&self, metric: &Metric, point: &[f64]) -> impl Iterator<Item = u8> {
        iter::zip(&metric.slots, &self.codings).map(|(&slot, [middle, scale])| {
            ((point[slot] - middle) * scale + (TOP + 1.0) / 2.0).min(TOP) as u8
        })
    }
}

/// Entry k is the least bend of the gaps from 8k to 8k + 7, on an attribute whose d = 1 is `length`
/// codes. Sixteen entries cover every gap, and are what one byte shuffle can look up.
fn least_bends(metric: &Metric, length: f64) -> [u8; 16] {
    let bend = |gap: usize| {
        let d = (gap as f64 / length).min(1.0);
        let q = metric.least_bend().iter().rfold(0.0, |sum, c| sum * d + c);
        (gap as f64 * (1.0 - d) * q) as u8
    };
    // The bend is concave, so it is least at an end.
    std::array::from_fn(|k| bend(8 * k).min(bend(8 * k + 7)))
}

/// The differences of codes. Rounding may have widened each by one.
#[inline(always)]
fn differences<S: Simd>(simd: S, row: &ByteLanes, code: u32) -> u8x64<S> {
    let code: u8x64<S> = u32x16::splat(simd, code).bitcast();
    let signed: i8x64<S> = (u8x64::from_slice(simd, &row.0) - code).bitcast();
    signed.unsigned_abs()
}

#[inline(always)]
fn sum_terms<S: Simd, const DEPTH: usize, const HALF_SUM: bool>(
    simd: S,
    codes: &[u32],
    rows: &[ByteLanes],
    bends: &[[u8; 16]],
) -> [u16x32<S>; 2] {
    let zero = u8x64::splat(simd, 0);
    let (mut sums, mut run, mut room) = ([u16x32::splat(simd, 0); 2], zero, RUN);
    let attributes = iter::zip(codes.as_chunks::<DEPTH>().0, rows.as_chunks::<DEPTH>().0);
    for ((codes, rows), bends) in attributes.zip(bends) {
        if room == 0 {
            (sums, run, room) = (add(sums, widen(run)), zero, RUN);
        }
        room -= 1;
        let mut gap = zero;
        for coordinate in 0..DEPTH {
            let difference = differences(simd, &rows[coordinate], codes[coordinate]);
            gap = match HALF_SUM {
                true => gap.saturating_add(difference),
                false => gap.max(difference),
            };
        }
        let gap = match HALF_SUM {
            true => gap.saturating_sub(DEPTH as u8) >> 1,
            false => gap.saturating_sub(1),
        };
        let bends = u8x64::block_splat(u8x16::from_slice(simd, bends));
        run = run.saturating_add(gap + bends.swizzle_dyn_within_blocks(gap >> 3));
    }
    add(sums, widen(run))
}

#[inline(always)]
fn sum_squares<S: Simd>(simd: S, codes: &[u32], rows: &[ByteLanes]) -> [u16x32<S>; 2] {
    let mut sums = [u16x32::splat(simd, 0); 2];
    for (&code, row) in iter::zip(codes, rows) {
        let (low, high) = widen(differences(simd, row, code).saturating_sub(1));
        sums = add(sums, (low * low, high * high));
    }
    sums
}

/// The low and the high byte of each pair of lanes. Unlike the two halves, these need no shuffle.
#[inline(always)]
fn widen<S: Simd>(bytes: u8x64<S>) -> (u16x32<S>, u16x32<S>) {
    let pairs: u16x32<S> = bytes.bitcast();
    (pairs & 0xFF, pairs >> 8)
}

#[inline(always)]
fn add<S: Simd>(sums: [u16x32<S>; 2], (low, high): (u16x32<S>, u16x32<S>)) -> [u16x32<S>; 2] {
    [sums[0].saturating_add(low), sums[1].saturating_add(high)]
}
