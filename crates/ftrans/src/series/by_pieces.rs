//! The fast direct transform, for one variable and straight sides.
//!
//! On a piece from l to r, a membership is linear, so it is a mix of the distances to the two ends:
//! Δ(x) = (Δ(l)·(r − x) + Δ(r)·(x − l)) / (r − l). A point therefore adds only to the sums of its
//! piece, once weighted by each distance, however many classes overlap there. After a block, each
//! class takes Δ(l) / (r − l) of the one set of sums and Δ(r) / (r − l) of the other.
//!
//! No weight is negative, so none cancels. x and y are measured from the piece's first point, so
//! that large values lose no digits. Where that is not enough, the block goes to the general path.

use std::cmp::Ordering;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x2, f64x4};

use super::moments::{Mean, Moments, Summary};
use crate::basis::{Axis, BATCH, bounded_width};
use crate::points::Block;

/// A variance that is a smaller part of its sum of squares has lost over five of 16 digits.
const LEAST_VARIANCE: f64 = 1e-5;

/// The weight at both ends of a knot or an unbounded gap, where memberships are constant. It is
/// 2¹⁹⁰: above 10⁵⁰, the most that any other piece is wide, and a power of two, which divides out
/// exactly.
const FLAT: f64 = (1_u128 << 127) as f64 * (1_u64 << 63) as f64;

/// The sums of one piece, in one cache line. Each pair is for the left end and the right end.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct PieceSums {
    /// Σ w, then Σ w·(y − `first_y`).
    sums: [f64; 4],
    /// The right end and minus the left end of a bounded gap, and otherwise infinite.
    bounds: [f64; 2],
    /// NaN until a point has come.
    first_y: f64,
    /// No y has been further than this from the first.
    spread: f64,
}

/// What degree 1 needs as well: Σ w·dx, Σ w·dx² and Σ w·dx·dy, measured from the first point.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct SlopeSums {
    sums: [[f64; 2]; 3],
    first_x: f64,
}

struct Pieces<'a> {
    axis: &'a Axis,
    all_sums: Vec<PieceSums>,
    /// Empty at degree 0.
    all_slope_sums: Vec<SlopeSums>,
}

/// The moments of a block. `None` leaves it to the general path, which can name a bad point and
/// copes with any scale.
pub(super) fn moments(
    level: fearless_simd::Level,
    axis: &Axis,
    block: &Block<'_>,
    has_slopes: bool,
) -> Option<Moments> {
    let count = axis.knots.piece_count();
    let unused = PieceSums {
        sums: [0.0; 4],
        bounds: [f64::INFINITY; 2],
        first_y: f64::NAN,
        spread: 0.0,
    };
    let mut sums = Pieces {
        axis,
        all_sums: vec![unused; count],
        all_slope_sums: vec![SlopeSums::default(); if has_slopes { count } else { 0 }],
    };
    match has_slopes || block.weights.is_some() {
        true => dispatch!(level, simd => sums.add::<_, true>(simd, block))?,
        false => dispatch!(level, simd => sums.add::<_, false>(simd, block))?,
    }
    let mut moments = Moments::new(axis.class_count(), has_slopes.into());
    for piece in (0..count).filter(|&piece| !sums.all_sums[piece].first_y.is_nan()) {
        sums.share_out(piece, &mut moments)?;
    }
    Some(moments)
}

impl Pieces<'_> {
    /// Without `EXTRAS` there are no slopes or weights to ask about at each point.
    #[inline(always)]
    fn add<S: Simd, const EXTRAS: bool>(&mut self, simd: S, block: &Block<'_>) -> Option<()> {
        let (axis, mut wrapped, mut pieces) = (self.axis, [0.0; BATCH], [0; BATCH]);
        let (all_sums, all_slope_sums) = (&mut self.all_sums[..], &mut self.all_slope_sums[..]);
        let signs = f64x4::load_array(simd, [-1.0, 1.0, -1.0, 1.0]);
        for batch in block.batches() {
            let mut padded = None;
            let x = axis.locate(simd, batch.whole_x(&mut padded), &mut wrapped, &mut pieces)?;
            for (((&x, &y), &piece), &weight) in
                x.iter().zip(batch.y).zip(&pieces).zip(batch.weights)
            {
                let (piece, weight) = (piece as usize, if EXTRAS { weight } else { 1.0 });
                if weight.is_nan() || weight <= 0.0 {
                    axis.covered_piece(x)
                        .filter(|_| weight == 0.0 && y.is_finite())?;
                    continue;
                }
                let own = &mut all_sums[piece];
                let mut dy = y - own.first_y;
                if dy
                    .abs()
                    .partial_cmp(&own.spread)
                    .is_none_or(Ordering::is_gt)
                {
                    widen(axis, own, all_slope_sums.get_mut(piece), x, y)?;
                    dy = y - own.first_y;
                }
                let bounds = f64x4::block_splat(f64x2::load_array_ref(simd, &own.bounds));
                let near = signs.mul_add(x, bounds).min(FLAT) * weight;
                let factors = f64x2::splat(simd, 1.0).combine(f64x2::splat(simd, dy));
                near.mul_add(factors, own.sums).store_array(&mut own.sums);
                if EXTRAS && let Some(slope_sums) = all_slope_sums.get_mut(piece) {
                    let dx = x - slope_sums.first_x;
                    let lever = near.split().0 * dx;
                    for (sums, term) in
                        slope_sums
                            .sums
                            .iter_mut()
                            .zip([lever, lever * dx, lever * dy])
                    {
                        (f64x2::load_array_ref(simd, sums) + term).store_array(sums);
                    }
                }
            }
        }
        Some(())
    }

    /// Gives each class on a piece its share of the piece's sums.
    fn share_out(&self, piece: usize, moments: &mut Moments) -> Option<()> {
        let own = self.all_sums[piece];
        let slope_sums = self.all_slope_sums.get(piece).copied().unwrap_or_default();
        let ends = self.axis.knots.ends(piece);
        let width = bounded_width(ends).unwrap_or(2.0 * FLAT);
        for (side, end) in ends.into_iter().enumerate() {
            let weight = own.sums[side];
            let dy = own.sums[2 + side] / weight;
            let [dx, square, product] = slope_sums.sums.map(|sums| sums[side] / weight);
            let covariances = [square - dx * dx, product - dx * dy];
            let is_sound = weight.is_normal()
                && (dy + covariances[0] + covariances[1]).is_finite()
                && covariances[0] >= LEAST_VARIANCE * square;
            is_sound.then_some(())?;
            for member in self.axis.members(piece) {
                let summary = Summary {
                    weight: weight / width * member.linear_membership(end),
                    mean: Mean::new(own.first_y, dy),
                    spread: own.spread,
                };
                let centroid = |_| Mean::new(slope_sums.first_x + member.shift, dx);
                moments.absorb(member.class, summary, centroid, |entry| covariances[entry]);
            }
        }
        Some(())
    }
}

/// Widens the spread of a piece to a point, and starts its sums if that is the first. `None` for a bad one.
#[cold]
fn widen(
    axis: &Axis,
    own: &mut PieceSums,
    slope_sums: Option<&mut SlopeSums>,
    x: f64,
    y: f64,
) -> Option<()> {
    if own.first_y.is_nan() {
        let ends @ [left, right] = axis.knots.ends(axis.covered_piece(x)?);
        if bounded_width(ends).is_some() {
            own.bounds = [right, -left];
        }
        own.first_y = y;
        if let Some(slope_sums) = slope_sums {
            slope_sums.first_x = x;
        }
    }
    // Doubling keeps these calls rare, even where y rises steadily.
    own.spread = 2.0 * (y - own.first_y).abs();
    own.spread.is_finite().then_some(())
}
