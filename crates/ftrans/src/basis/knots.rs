//! Finding a number among sorted knots, in constant time.
//!
//! A function that never falls maps each number to one of a few thousand buckets. So all the
//! numbers of a bucket that holds no knot lie in the same gap, which a table gives. Only a number
//! that shares its bucket with a knot is compared with the knots of that bucket.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

/// One point in twelve then needs a comparison, and the table for 1,000 knots takes 48 kB.
const BUCKETS_PER_KNOT: usize = 12;

/// How many points are located at once. Each step then runs as a short loop of its own, whose
/// turns do not wait for one another.
pub(crate) const BATCH: usize = 64;

/// Marks a bucket that has a knot in it.
const MIXED: i32 = i32::MIN;

/// Finite, rising knots. They cut the line into *pieces*: first the open gaps, from the one below
/// the first knot to the one above the last, and then the knots themselves.
#[derive(Debug)]
pub(crate) struct Knots {
    points: Vec<f64>,
    buckets: Buckets,
    /// How many knots lie before each bucket, which is its gap unless it is [`MIXED`], and last
    /// of all their total.
    before: Vec<i32>,
}

impl Knots {
    pub(super) fn new(mut points: Vec<f64>) -> Self {
        points.retain(|point| point.is_finite());
        // Adding 0 turns −0 into 0.
        points.iter_mut().for_each(|point| *point += 0.0);
        points.sort_unstable_by(f64::total_cmp);
        points.dedup();

        let buckets = Buckets::fit(&points);
        let mut before = Vec::new();
        for (index, &point) in points.iter().enumerate() {
            let bucket = buckets.of(point) as usize;
            before.resize(bucket + 1, index as i32);
            before[bucket] |= MIXED;
        }
        before.push(points.len() as i32);
        Self {
            points,
            buckets,
            before,
        }
    }

    pub(super) fn points(&self) -> &[f64] {
        &self.points
    }

    pub(crate) fn piece_count(&self) -> usize {
        2 * self.points.len() + 1
    }

    pub(super) fn piece_of_knot(&self, knot: usize) -> usize {
        self.points.len() + 1 + knot
    }

    /// The ends of a piece. Those of a knot are equal.
    #[inline]
    pub(crate) fn ends(&self, piece: usize) -> [f64; 2] {
        if let Some(knot) = piece.checked_sub(self.piece_of_knot(0)) {
            return [self.points[knot]; 2];
        }
        let left = piece.checked_sub(1).map(|knot| self.points[knot]);
        let right = self.points.get(piece).copied();
        [
            left.unwrap_or(f64::NEG_INFINITY),
            right.unwrap_or(f64::INFINITY),
        ]
    }

    /// A finite point to measure from within a piece: its left end if it has one.
    pub(crate) fn origin(&self, piece: usize) -> f64 {
        let finite_end = self.ends(piece).into_iter().find(|end| end.is_finite());
        finite_end.unwrap_or(0.0)
    }

    /// The piece that holds the finite `x`.
    #[inline]
    pub(super) fn piece(&self, x: f64) -> usize {
        let bucket = self.buckets.of(x) as usize;
        usize::try_from(self.before[bucket]).unwrap_or_else(|_| self.search(bucket, x))
    }

    /// The pieces of a [`BATCH`], or `None` if a point is not finite.
    #[inline(always)]
    pub(super) fn pieces<S: Simd>(
        &self,
        simd: S,
        x: &[f64; BATCH],
        pieces: &mut [i32; BATCH],
    ) -> Option<()> {
        let (scale, before) = (self.buckets, &self.before[..]);
        let mut buckets = [0; BATCH];
        for (bucket, &x) in buckets.iter_mut().zip(x) {
            *bucket = scale.of(x);
        }
        for (piece, &bucket) in pieces.iter_mut().zip(&buckets) {
            *piece = before[bucket as usize];
        }
        let mut mixed = 0_u64;
        for (group, pieces) in pieces.as_chunks().0.iter().enumerate() {
            mixed |= i32x16::load_array_ref(simd, pieces).simd_lt(0).to_bitmask() << (16 * group);
        }
        while mixed != 0 {
            let index = mixed.trailing_zeros() as usize;
            let x = Some(x[index]).filter(|x| x.is_finite())?;
            pieces[index] = self.search(buckets[index] as usize, x) as i32;
            mixed &= mixed - 1;
        }
        Some(())
    }

    /// The piece of an `x` in a mixed bucket.
    #[inline(always)]
    fn search(&self, bucket: usize, x: f64) -> usize {
        let [mut knot, end] =
            [bucket, bucket + 1].map(|bucket| (self.before[bucket] & !MIXED) as usize);
        if end - knot > 1 {
            knot += self.points[knot..end - 1].partition_point(|&point| point < x);
        }
        let gap = knot + usize::from(x > self.points[knot]);
        std::hint::select_unpredictable(x == self.points[knot], self.piece_of_knot(knot), gap)
    }
}

/// The width of a gap between two knots. On any other piece, memberships are constant.
pub(crate) fn bounded_width([left, right]: [f64; 2]) -> Option<f64> {
    Some(right - left).filter(|width| width.is_normal())
}

/// Numbers the buckets by the leading bits of the distance from an origin. Far from the origin
/// they are even, and near it they grow like a logarithm, which suits skewed knots.
#[derive(Clone, Copy, Debug, Default)]
struct Buckets {
    origin: f64,
    /// The distances of the first and the last knot.
    range: [f32; 2],
    shift: u32,
    first: u32,
}

impl Buckets {
    /// The most even buckets that keep nearly all the knots apart.
    fn fit(knots: &[f64]) -> Self {
        let (Some(&low), Some(&high)) = (knots.first(), knots.last()) else {
            return Self::default();
        };
        let most = knots
            .len()
            .saturating_mul(BUCKETS_PER_KNOT)
            .clamp(2048, 1 << 24) as u32;
        let at_distance = |halvings: i32| {
            let origin = low - (high - low) * 0.5_f64.powi(halvings);
            let range = [low, high].map(|end| (end - origin) as f32);
            let [low, high] = range.map(f32::to_bits);
            let shift = u32::BITS - ((high - low) / most).leading_zeros();
            Self {
                origin,
                range,
                shift,
                first: low >> shift,
            }
        };
        // In whole sixteenths of the knots, so that a few shared buckets do not count against
        // the most even layout, which comes first.
        let crowding = |buckets: &Self| {
            let shared = |pair: &&[f64]| buckets.of(pair[0]) == buckets.of(pair[1]);
            16 * knots.windows(2).filter(shared).count() / knots.len()
        };
        let candidates = [0, 4, 8, 16, 32, 64].map(at_distance);
        candidates
            .into_iter()
            .min_by_key(crowding)
            .unwrap_or_default()
    }

    /// Numbers beyond the knots fall in the outer buckets, and so does NaN.
    #[inline(always)]
    fn of(self, x: f64) -> u32 {
        let (distance, [least, most]) = ((x - self.origin) as f32, self.range);
        let distance = if distance > least { distance } else { least };
        let distance = if distance < most { distance } else { most };
        (distance.to_bits() >> self.shift) - self.first
    }
}

#[cfg(test)]
mod tests {
    use proptest::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    use proptest::prelude::*;

    use super::Knots;

    fn numbers() -> impl Strategy<Value = Vec<f64>> {
        let any_finite = POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO;
        prop_oneof![
            prop::collection::vec(any_finite, 0..30),
            prop::collection::vec((-9..9).prop_map(f64::from), 0..30),
            prop::collection::vec((-30.0..30.0).prop_map(f64::exp), 0..30),
        ]
    }

    proptest! {
        #[test]
        fn a_number_lies_in_its_piece(points in numbers(), others in numbers()) {
            let knots = Knots::new(points.clone());
            for x in points.into_iter().chain(others) {
                let [left, right] = knots.ends(knots.piece(x));
                prop_assert!((left < x && x < right) || [left, right] == [x, x]);
            }
        }
    }

    #[test]
    fn even_and_skewed_knots_need_no_search_between_them() {
        for spread in [|t| 1.7e9 + t, |t: f64| (t / 50.0).exp()] {
            let knots = Knots::new((0..1000).map(|knot| spread(f64::from(knot))).collect());
            let middles = (0..999).map(|gap| spread(f64::from(gap) + 0.5));
            assert!(
                middles
                    .map(|x| knots.before[knots.buckets.of(x) as usize])
                    .eq(1..1000)
            );
        }
    }
}
