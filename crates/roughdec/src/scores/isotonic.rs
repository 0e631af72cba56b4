//! Isotonic regression, by pooling adjacent violators.

use crate::Tally;

/// Pools neighbouring scores until the shares of members rise, or fall if members score lower.
/// Returns the ends of each pool in rising order, each with its probability and its support.
pub(super) fn knots(mut scores: Vec<(f64, Tally)>, all: Tally) -> Vec<(f64, f64, u64)> {
    // This is the covariance of being a member with the rank of the score, up to a factor.
    let (mut below, mut trend) = (0.0, 0.0);
    for (_, tally) in &scores {
        let (members, size) = (tally.members as f64, tally.size as f64);
        trend += (members - size * all.share().get()) * (below + size / 2.0);
        below += size;
    }
    if trend < 0.0 {
        scores.reverse();
    }
    // A made-up member at the bottom and a made-up other at the top keep the ends from 0 and 1.
    let last = scores.len() - 1;
    scores[0].1 += Tally::of(true, 1);
    scores[last].1 += Tally::of(false, 1);
    let mut pools: Vec<([f64; 2], Tally)> = Vec::new();
    for (score, mut tally) in scores {
        let mut ends = [score; 2];
        while let Some((before, more)) = pools.pop_if(|(_, before)| before.share() >= tally.share())
        {
            ends[0] = before[0];
            tally += more;
        }
        pools.push((ends, tally));
    }
    // Each pool tilts by less than one object's worth, so that the order of the scores survives.
    let share = |index: usize| pools.get(index).map(|pool| pool.1.share().get());
    let mut knots = Vec::new();
    for (index, (ends, tally)) in pools.iter().enumerate() {
        let (p, before) = (tally.share().get(), index.checked_sub(1).and_then(share));
        let room = (p - before.unwrap_or(0.0)).min(share(index + 1).unwrap_or(1.0) - p);
        let tilt = if ends[0] == ends[1] {
            0.0
        } else {
            room.min(1.0 / tally.size as f64) / 4.0
        };
        let support = tally.size - u64::from(index == 0) - u64::from(index + 1 == pools.len());
        knots.extend([(ends[0], p - tilt, support), (ends[1], p + tilt, support)]);
    }
    knots.sort_by(|a, b| a.0.total_cmp(&b.0));
    knots
}
