//! The fast inverse transform, for one variable and straight sides.
//!
//! Where the memberships have a constant sum, the inverse is a line on each piece, or at degree 1
//! a parabola: the sum of each linear membership times its linear component. Its coefficients are
//! worked out once. Other pieces hold NaN, which sends a batch to the general path.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::basis::{Axis, BATCH, bounded_width};

/// The inverse on one piece: its origin, and the three coefficients of a polynomial in the
/// distance from there.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Segment([f64; 4]);

/// For a piece where the inverse is no polynomial, or has no value.
const NO_SEGMENT: Segment = Segment([f64::NAN; 4]);

#[derive(Clone, Debug)]
pub(super) struct Curve(Vec<Segment>);

impl Curve {
    /// `line` gives the height of a class at an x and its slope, unless the class has no data.
    pub(super) fn new(axis: &Axis, line: impl Fn(usize, f64) -> Option<[f64; 2]>) -> Self {
        let segment = |piece| Segment::new(axis, piece, &line).unwrap_or(NO_SEGMENT);
        Self((0..axis.knots.piece_count()).map(segment).collect())
    }

    /// Writes the values at whole batches of `x`, up to one that needs the general path, and says
    /// how many values that is.
    pub(super) fn trace(&self, level: Level, axis: &Axis, x: &[f64], values: &mut [f64]) -> usize {
        dispatch!(level, simd => self.trace_with(simd, axis, x, values))
    }

    #[inline(always)]
    fn trace_with<S: Simd>(&self, simd: S, axis: &Axis, x: &[f64], values: &mut [f64]) -> usize {
        let (segments, mut wrapped, mut pieces) = (&self.0[..], [0.0; BATCH], [0; BATCH]);
        let (mut found, mut done) = ([NO_SEGMENT; BATCH], 0);
        for (x, values) in x
            .as_chunks()
            .0
            .iter()
            .zip(values.as_chunks_mut::<BATCH>().0)
        {
            let Some(x) = axis.locate(simd, x, &mut wrapped, &mut pieces) else {
                break;
            };
            // With the segments side by side, the second loop runs on whole vectors.
            for (own, &piece) in found.iter_mut().zip(&pieces) {
                *own = segments[piece as usize];
            }
            let mut is_finite = true;
            for ((value, x), own) in values.iter_mut().zip(x).zip(&found) {
                let Segment([origin, height, slope, bend]) = *own;
                let distance = x - origin;
                *value = (bend * distance + slope) * distance + height;
                is_finite &= value.is_finite();
            }
            if !is_finite {
                break;
            }
            done += BATCH;
        }
        done
    }
}

impl Segment {
    fn new(
        axis: &Axis,
        piece: usize,
        line: impl Fn(usize, f64) -> Option<[f64; 2]>,
    ) -> Option<Self> {
        let (ends, origin) = (axis.knots.ends(piece), axis.knots.origin(piece));
        let members = axis
            .members(piece)
            .iter()
            .filter_map(|member| Some((member, line(member.class, origin + member.shift)?)));
        // Heights are measured from the first, so that equal ones give exactly that height.
        let (_, [base, _]) = members.clone().next()?;
        let (is_alone, width) = (
            members.clone().count() == 1,
            bounded_width(ends).unwrap_or(1.0),
        );

        let (mut totals, mut coefficients) = ([0.0; 2], [0.0; 3]);
        for (member, [height, slope]) in members {
            let [from, to] = match is_alone {
                true => [1.0; 2],
                false => ends.map(|end| member.linear_membership(end)),
            };
            let growth = (to - from) / width;
            let height = height - base;
            totals = [totals[0] + from, totals[1] + to];
            coefficients[0] += from * height;
            coefficients[1] += from * slope + growth * height;
            coefficients[2] += growth * slope;
        }
        let [value, slope, bend] = coefficients.map(|coefficient| coefficient / totals[0]);
        let has_constant_sum = (totals[0] - totals[1]).abs() <= 4.0 * f64::EPSILON * totals[0];
        has_constant_sum.then_some(Self([origin, base + value, slope, bend]))
    }
}
