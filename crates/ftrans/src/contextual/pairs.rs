//! The fast second pass, for one variable, straight sides, and at most two classes at a point.
//! The two classes of a piece are the two lanes of a vector.
//!
//! A point's distance above the inverse transform is the blend of its distances above the two
//! components. Only its sign counts, so the sum of the two lanes need not be divided by anything.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x2, f64x8};

use super::split::Split;
use crate::Components;
use crate::basis::{Axis, BATCH};
use crate::points::Block;

/// The classes of a piece that have data, and their sums. A spare lane has the membership 0.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Pair {
    /// The weights and then the residuals. Each has both classes, for each group of a [`Split`].
    sums: [[f64; 8]; 2],
    /// The membership is (x − foot)·scale + base.
    foot: [f64; 2],
    scale: [f64; 2],
    base: [f64; 2],
    /// The component is height + (x − origin)·slope.
    origin: f64,
    height: [f64; 2],
    slope: [f64; 2],
    rounding: [f64; 2],
    classes: [usize; 2],
}

impl Pair {
    fn new(axis: &Axis, piece: usize, components: &Components) -> Self {
        let origin = axis.knots.origin(piece);
        let mut pair = Self {
            origin,
            ..Self::default()
        };
        let members = axis.members(piece);
        let mut with_data = members
            .iter()
            .filter(|member| components.has_data(member.class));
        for (lane, member) in (0..2).zip(&mut with_data) {
            match member.side() {
                Some((foot, run)) => (pair.foot[lane], pair.scale[lane]) = (foot, run.recip()),
                None => pair.base[lane] = 1.0,
            }
            pair.height[lane] = components.height(member.class, |_| origin + member.shift);
            pair.slope[lane] = components.slope(member.class, 0);
            pair.rounding[lane] = components.rounding(member.class);
            pair.classes[lane] = member.class;
        }
        if members.is_empty() || with_data.next().is_some() {
            // A point here spoils the sums, and so sends its block to the general path.
            pair.height = [f64::NAN; 2];
        }
        pair
    }
}

/// The splits of a block. `None` leaves it to the general path, which can name a bad point.
pub(super) fn splits(
    level: Level,
    axis: &Axis,
    components: &Components,
    block: &Block<'_>,
) -> Option<Vec<Split>> {
    let pair = |piece| Pair::new(axis, piece, components);
    let mut pairs: Vec<Pair> = (0..axis.knots.piece_count()).map(pair).collect();
    dispatch!(level, simd => add(simd, axis, &mut pairs, block))?;

    let mut splits = vec![Split::default(); components.class_count()];
    for Pair { classes, sums, .. } in pairs {
        for (lane, class) in classes.into_iter().enumerate() {
            splits[class].add(
                std::array::from_fn(|group| sums[0][2 * group + lane]),
                std::array::from_fn(|group| sums[1][2 * group + lane]),
            );
        }
    }
    splits.iter().all(Split::is_finite).then_some(splits)
}

#[inline(always)]
fn add<S: Simd>(simd: S, axis: &Axis, pairs: &mut [Pair], block: &Block<'_>) -> Option<()> {
    let (mut wrapped, mut pieces) = ([0.0; BATCH], [0; BATCH]);
    let zero = f64x8::splat(simd, 0.0);
    for batch in block.batches() {
        let mut padded = None;
        let x = axis.locate(simd, batch.whole_x(&mut padded), &mut wrapped, &mut pieces)?;
        for (((&x, &y), &piece), &weight) in x.iter().zip(batch.y).zip(&pieces).zip(batch.weights) {
            (weight >= 0.0).then_some(())?;
            let pair = &mut pairs[piece as usize];
            let membership = (f64x2::splat(simd, x) - f64x2::load_array(simd, pair.foot))
                .mul_add(pair.scale, pair.base);
            let height = f64x2::splat(simd, x - pair.origin).mul_add(pair.slope, pair.height);
            let (residual, rounding) = (
                f64x2::splat(simd, y) - height,
                f64x2::load_array(simd, pair.rounding),
            );

            let (above, slack) = (membership * residual, membership * rounding);
            let (above, slack) = (above + above.reverse(), slack + slack.reverse());
            let distances = above.combine(-above).combine(residual.combine(-residual));
            let slacks = slack.combine(slack).combine(rounding.combine(rounding));
            let weight = f64x8::block_splat(membership * weight);
            let weight = distances.simd_le(slacks).select(weight, zero);
            let [weights, residuals] = &mut pair.sums;
            (weight + f64x8::load_array_ref(simd, weights)).store_array(weights);
            weight
                .mul_add(f64x8::block_splat(residual), *residuals)
                .store_array(residuals);
        }
    }
    Some(())
}
