//! One partition, cut into pieces on which every membership is smooth.

use std::ops::Range;

use fearless_simd::Simd;
use fuzzy_core::{Partition, Shape};

use super::knots::{BATCH, Knots};
use super::laps::{Lap, unroll};
use crate::{Error, Result};

/// How many pieces the classes may span in all, for each class that the limit allows.
const PIECES_PER_CLASS: usize = 16;

/// A class on one piece, where it follows one side of its trapezoid or is 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) class: usize,
    /// What unwraps a point of the piece around the class.
    pub(crate) shift: f64,
    /// Where the side is 0. NaN if the class is 1.
    pub(super) foot: f64,
    /// From the foot to where the side is 1.
    pub(super) run: f64,
}

impl Member {
    /// Stands in where a piece has no further class.
    const NONE: Self = Self {
        class: 0,
        shift: 0.0,
        foot: 0.0,
        run: f64::INFINITY,
    };

    fn new(
        &Lap {
            class,
            shift,
            trapezoid,
        }: &Lap,
        [left, right]: [f64; 2],
    ) -> Self {
        let (foot, run) = match trapezoid.corners() {
            [a, b, _, _] if left < b => (a, b - a),
            [_, _, c, d] if right > c => (d, c - d),
            _ => (f64::NAN, f64::NAN),
        };
        Self {
            class,
            shift,
            foot,
            run,
        }
    }

    /// The foot and the run, unless the class is 1.
    pub(crate) fn side(&self) -> Option<(f64, f64)> {
        (!self.foot.is_nan()).then_some((self.foot, self.run))
    }

    /// The membership of an `x` in the piece or at its end, were the sides straight.
    #[inline]
    pub(crate) fn linear_membership(&self, x: f64) -> f64 {
        on_side(x, self.foot, self.run)
    }
}

#[inline(always)]
pub(super) fn on_side(x: f64, foot: f64, run: f64) -> f64 {
    let height = (x - foot) / run;
    if height < 1.0 { height } else { 1.0 }
}

/// A partition, with the classes that cover each of its pieces.
#[derive(Debug)]
pub(crate) struct Axis {
    pub(crate) partition: Partition,
    pub(crate) knots: Knots,
    /// [`Member::NONE`], and then the members of each piece in turn.
    members: Vec<Member>,
    /// Where each piece starts in `members`.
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
        let spans: Vec<_> = laps.iter().map(|lap| span(&knots, lap)).collect();
        if spans
            .iter()
            .flatten()
            .map(|pieces| pieces.len() as u64)
            .sum::<u64>()
            > limit as u64
        {
            return Err(Error::Limit {
                name: "overlaps between classes",
                limit,
                advice: "use narrower classes, or raise the limit",
            });
        }
        let mut pairs: Vec<(u32, u32)> = Vec::new();
        for (lap, span) in spans.into_iter().enumerate() {
            pairs.extend(
                span.into_iter()
                    .flatten()
                    .map(|piece| (piece as u32, lap as u32)),
            );
        }
        pairs.sort_unstable();

        let (mut members, mut starts) = (vec![Member::NONE], Vec::new());
        let class_on_piece = |&(piece, lap): &(u32, u32)| (piece, laps[lap as usize].class);
        for same in pairs.chunk_by(|a, b| class_on_piece(a) == class_on_piece(b)) {
            let piece = same[0].0 as usize;
            let ends @ [left, right] = knots.ends(piece);
            let height = |member: &Member| {
                member
                    .linear_membership(left)
                    .max(member.linear_membership(right))
            };
            // Where the two ends of a class meet, the higher one holds.
            let candidates = same
                .iter()
                .rev()
                .map(|&(_, lap)| Member::new(&laps[lap as usize], ends));
            let highest = candidates.max_by(|a, b| height(a).total_cmp(&height(b)));
            starts.resize(piece + 1, members.len() as u32);
            members.extend(highest.filter(|member| height(member) > 0.0));
        }
        starts.resize(knots.piece_count() + 1, members.len() as u32);
        Ok(Self {
            partition,
            knots,
            members,
            starts,
        })
    }

    pub(crate) fn class_count(&self) -> usize {
        self.partition.functions().len()
    }

    /// The classes that are above 0 all over a piece.
    #[inline]
    pub(crate) fn members(&self, piece: usize) -> &[Member] {
        &self.members[self.span_of(piece)]
    }

    /// Where the members of a piece are, for [`member`](Self::member).
    #[inline(always)]
    pub(super) fn span_of(&self, piece: usize) -> Range<usize> {
        self.starts[piece] as usize..self.starts[piece + 1] as usize
    }

    /// One member of a span or, past its end, one whose membership is 0.
    #[inline(always)]
    pub(super) fn member(&self, span: &Range<usize>, rank: usize) -> &Member {
        let index = span.start + rank;
        &self.members[std::hint::select_unpredictable(index < span.end, index, 0)]
    }

    /// The piece of an `x` that has been wrapped, if it is finite and a class covers it.
    #[inline]
    pub(crate) fn covered_piece(&self, x: f64) -> Option<usize> {
        let piece = x.is_finite().then(|| self.knots.piece(x))?;
        (!self.members(piece).is_empty()).then_some(piece)
    }

    /// Finds the pieces of a batch of points, and gives the points wrapped. `None` if one is not finite.
    #[inline(always)]
    pub(crate) fn locate<'a, S: Simd>(
        &self,
        simd: S,
        x: &'a [f64; BATCH],
        wrapped: &'a mut [f64; BATCH],
        pieces: &mut [i32; BATCH],
    ) -> Option<&'a [f64; BATCH]> {
        let x = match self.partition.period() {
            None => x,
            Some(period) => {
                let mut strays = 0_u64;
                for (wrapped, &x) in wrapped.iter_mut().zip(x) {
                    *wrapped = nearly_wrap(x, period);
                    strays += u64::from((*wrapped < 0.0) | (*wrapped >= period));
                }
                if strays > 0 {
                    *wrapped = x.map(|x| self.wrap(x));
                }
                wrapped
            }
        };
        self.knots.pieces(simd, x, pieces)?;
        Some(x)
    }

    /// The place of `x` in the period, if there is one.
    pub(super) fn wrap(&self, x: f64) -> f64 {
        self.partition
            .period()
            .map_or(x, |period| match nearly_wrap(x, period) {
                wrapped if (0.0..period).contains(&wrapped) => wrapped,
                _ => x.rem_euclid(period) % period,
            })
    }

    /// Whether a point's memberships follow from its distances to the ends of its piece, and
    /// those distances are safe to multiply: the cube of 10^±50 is far inside the range of `f64`.
    pub(super) fn is_piecewise_linear(&self) -> bool {
        let is_roomy = |pair: &[f64]| (1e-50..1e50).contains(&(pair[1] - pair[0]));
        self.partition.shape() == Shape::Linear && self.knots.points().windows(2).all(is_roomy)
    }
}

/// Many times faster than the exact remainder, but may land just outside the period.
#[inline(always)]
fn nearly_wrap(x: f64, period: f64) -> f64 {
    x - period * (x / period).floor()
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
