//! One partition, cut into pieces on which every membership is smooth.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::Simd;
use fuzzy_core::{Degree, Partition, Shape, Trapezoid};

use super::{BATCH, Knots};
use crate::{Error, Result};

/// How many pieces the classes may span in all, for each class that the limit allows.
const PIECES_PER_CLASS: usize = 32;

/// A class, laid on the line. A periodic class that runs past the end of the period has two laps.
#[derive(Debug)]
pub(crate) struct Lap {
    pub(crate) class: usize,
    /// What takes a point of the lap back to the class as it was written.
    pub(crate) shift: f64,
    trapezoid: Trapezoid,
}

impl Lap {
    /// The membership of `x`, were the sides straight.
    #[inline]
    pub(crate) fn linear_membership(&self, x: f64) -> Degree {
        self.trapezoid.membership(x).unwrap_or_default()
    }
}

/// A partition, with the classes that cover each of its pieces.
#[derive(Debug)]
pub(crate) struct Axis {
    pub(crate) partition: Partition,
    pub(crate) knots: Knots,
    laps: Vec<Lap>,
    /// The laps of each piece in turn.
    covers: Vec<u32>,
    /// Where each piece starts in `covers`.
    starts: Vec<u32>,
}

impl Axis {
    pub(super) fn new(partition: Partition, limit: usize) -> Result<Self> {
        let laps = unroll(&partition)?;
        let knots = Knots::new(
            laps.iter()
                .flat_map(|lap| lap.trapezoid.corners())
                .collect(),
        );

        let limit = limit.saturating_mul(PIECES_PER_CLASS).min(1 << 28);
        let spanned = laps.iter().flat_map(|lap| span(&knots, lap));
        if spanned.map(|pieces| pieces.len() as u64).sum::<u64>() > limit as u64 {
            return Err(Error::Limit {
                name: "overlaps between classes",
                limit,
                advice: "use narrower classes, or raise the limit",
            });
        }

        let mut pairs: Vec<(u32, u32)> = Vec::new();
        let height = |piece: usize, lap: &Lap| {
            let [left, right] = knots.ends(piece).map(|end| lap.linear_membership(end));
            left.max(right)
        };
        for (index, lap) in laps.iter().enumerate() {
            let pieces = span(&knots, lap).into_iter().flatten();
            let covered = pieces.filter(|&piece| height(piece, lap) > Degree::ZERO);
            pairs.extend(covered.map(|piece| (piece as u32, index as u32)));
        }
        // Where the two ends of a class meet, the higher one holds.
        pairs.sort_by_key(|&(piece, _)| piece);
        let class_on_piece = |&(piece, lap): &(u32, u32)| (piece, laps[lap as usize].class);
        let highest = |same: &[(u32, u32)]| {
            let rank =
                |&&(piece, lap): &&(u32, u32)| Reverse(height(piece as usize, &laps[lap as usize]));
            same.iter().min_by_key(rank).copied()
        };
        let (mut covers, mut starts) = (Vec::new(), Vec::new());
        let groups = pairs.chunk_by(|a, b| class_on_piece(a) == class_on_piece(b));
        for (piece, lap) in groups.filter_map(highest) {
            starts.resize(piece as usize + 1, covers.len() as u32);
            covers.push(lap);
        }
        starts.resize(knots.piece_count() + 1, covers.len() as u32);
        Ok(Self {
            partition,
            knots,
            laps,
            covers,
            starts,
        })
    }

    pub(crate) fn class_count(&self) -> usize {
        self.partition.functions().len()
    }

    /// The laps that are above 0 all over a piece.
    #[inline]
    pub(crate) fn cover(&self, piece: usize) -> impl ExactSizeIterator<Item = &Lap> + Clone {
        let range = self.starts[piece] as usize..self.starts[piece + 1] as usize;
        self.covers[range]
            .iter()
            .map(|&lap| &self.laps[lap as usize])
    }

    /// Each class on a piece, with its membership of `x`, and `x` unwrapped around it.
    #[inline]
    pub(super) fn memberships(
        &self,
        piece: usize,
        x: f64,
    ) -> impl Iterator<Item = (usize, f64, f64)> {
        let shape = self.partition.shape();
        self.cover(piece).map(move |lap| {
            let membership = shape.apply(lap.linear_membership(x));
            (lap.class, membership.get(), x + lap.shift)
        })
    }

    /// The piece of an `x` that has been wrapped, if it is finite and a class covers it.
    #[inline]
    pub(crate) fn covered_piece(&self, x: f64) -> Option<usize> {
        let piece = x.is_finite().then(|| self.knots.piece(x))?;
        (self.starts[piece] < self.starts[piece + 1]).then_some(piece)
    }

    /// Up to a [`BATCH`] of points, wrapped, and their pieces. `None` if one is not finite.
    #[inline(always)]
    pub(crate) fn locate<'a, S: Simd>(
        &self,
        simd: S,
        x: &'a [f64],
        batch: &'a mut Batch,
    ) -> Option<(&'a [f64], &'a [i32])> {
        let (count, period) = (x.len(), self.partition.period());
        let whole = match (x.try_into(), period) {
            (Ok(whole), None) => whole,
            _ => {
                batch.wrapped[..count].copy_from_slice(x);
                if period.is_some_and(|period| !nearly_wrap_all(&mut batch.wrapped, period)) {
                    batch
                        .wrapped
                        .iter_mut()
                        .zip(x)
                        .for_each(|(wrapped, &x)| *wrapped = self.wrap(x));
                }
                batch.wrapped[count..].fill(0.0);
                &batch.wrapped
            }
        };
        self.knots.pieces(simd, whole, &mut batch.pieces)?;
        Some((&whole[..count], &batch.pieces[..count]))
    }

    /// The place of `x` in the period, if there is one.
    #[inline]
    pub(super) fn wrap(&self, x: f64) -> f64 {
        match self.partition.period() {
            Some(period) if !(0.0..period).contains(&x) => match nearly_wrap(x, period) {
                wrapped if (0.0..period).contains(&wrapped) => wrapped,
                _ => x.rem_euclid(period) % period,
            },
            _ => x,
        }
    }

    /// Whether a point's memberships follow from its distances to the ends of its piece, and
    /// those distances are safe to multiply.
    pub(super) fn is_piecewise_linear(&self) -> bool {
        let is_roomy = |pair: &[f64]| (1e-50..1e50).contains(&(pair[1] - pair[0]));
        self.partition.shape() == Shape::Linear && self.knots.points().windows(2).all(is_roomy)
    }
}

/// Room for [`Axis::locate`] to work in.
pub(crate) struct Batch {
    wrapped: [f64; BATCH],
    pieces: [i32; BATCH],
}

impl Batch {
    pub(crate) fn new() -> Self {
        Self {
            wrapped: [0.0; BATCH],
            pieces: [0; BATCH],
        }
    }
}

/// Many times faster than the exact remainder, but may land just outside the period.
#[inline(always)]
fn nearly_wrap(x: f64, period: f64) -> f64 {
    x - period * (x / period).floor()
}

/// Says whether all have landed within the period.
#[inline(always)]
fn nearly_wrap_all(x: &mut [f64; BATCH], period: f64) -> bool {
    let mut strays = 0_u64;
    for x in x {
        *x = nearly_wrap(*x, period);
        strays += u64::from((*x < 0.0) | (*x >= period));
    }
    strays == 0
}

/// The gaps and the knots between the feet of a lap.
fn span(knots: &Knots, lap: &Lap) -> [Range<usize>; 2] {
    let [a, _, _, d] = lap.trapezoid.corners();
    let first = knots.points().partition_point(|&knot| knot < a);
    let end = knots.points().partition_point(|&knot| knot <= d);
    [
        first + usize::from(a.is_finite())..end + usize::from(d.is_infinite()),
        knots.piece_of_knot(first)..knots.piece_of_knot(end),
    ]
}

/// The laps of each class in turn. On a periodic domain, they cover one period from 0.
fn unroll(partition: &Partition) -> Result<Vec<Lap>> {
    let trapezoids = partition
        .functions()
        .iter()
        .map(|function| function.trapezoid);
    let Some(period) = partition.period() else {
        let lap = |(class, trapezoid)| Lap {
            class,
            shift: 0.0,
            trapezoid,
        };
        return Ok(trapezoids.enumerate().map(lap).collect());
    };
    let mut written: Vec<f64> = trapezoids.clone().flat_map(Trapezoid::corners).collect();
    written.retain(|corner| (0.0..period).contains(corner));
    written.extend([0.0, period]);
    written.sort_unstable_by(f64::total_cmp);

    let mut laps = Vec::new();
    for (class, trapezoid) in trapezoids.enumerate() {
        let turns = (trapezoid.corners()[0] / period).floor();
        for shift in [turns, turns + 1.0, turns - 1.0].map(|turns| turns * period) {
            // 24.1 − 24 is not quite 0.1, and must not leave a sliver beside a class that starts there.
            let rounding = if shift == 0.0 {
                0.0
            } else {
                2.0 * f64::EPSILON * (shift.abs() + period)
            };
            let [a, b, c, d] = trapezoid
                .corners()
                .map(|corner| snap(corner - shift, &written, rounding));
            if a < period && d >= 0.0 {
                let trapezoid = Trapezoid::new(a, b, c, d)?;
                laps.push(Lap {
                    class,
                    shift,
                    trapezoid,
                });
            }
        }
    }
    Ok(laps)
}

/// The first of the sorted `marks` that is within `reach` of `x`, or else `x`.
fn snap(x: f64, marks: &[f64], reach: f64) -> f64 {
    match marks.get(marks.partition_point(|&mark| mark < x - reach)) {
        Some(&mark) if mark <= x + reach => mark,
        _ => x,
    }
}
