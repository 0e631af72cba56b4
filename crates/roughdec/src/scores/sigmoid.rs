//! Platt's sigmoid, from "Probabilistic outputs for support vector machines" (1999).

use crate::Tally;

/// No probability lies closer than this to 0 or 1.
pub(super) const MARGIN: f64 = 1e-6;

/// Log odds that are a straight line in the score, or in the score's own log odds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sigmoid {
    is_of_log_odds: bool,
    /// The line is fitted as if these were 0 and 1, which keeps any scale of scores in range.
    range: [f64; 2],
    intercept: f64,
    slope: f64,
}

impl Sigmoid {
    /// Scores in [0, 1] may be probabilities already, so these get the better of both lines.
    pub(super) fn fit(scores: &[(f64, Tally)], all: Tally) -> Self {
        // Platt's targets count one more member and one more other than there are.
        let [member, other] = [
            1.0 - 1.0 / (all.members as f64 + 2.0),
            1.0 / (all.others() as f64 + 2.0),
        ];
        let target = |&(score, tally): &(f64, Tally)| {
            (
                score,
                member * tally.members as f64 + other * tally.others() as f64,
                tally.size as f64,
            )
        };
        let points: Vec<_> = scores.iter().map(target).collect();
        let range = [scores[0].0, scores[scores.len() - 1].0];
        let level = |is_of_log_odds, range| Self {
            is_of_log_odds,
            range,
            intercept: 0.0,
            slope: 0.0,
        };
        let plain = level(
            false,
            if range[0] < range[1] {
                range
            } else {
                [f64::MIN, f64::MAX]
            },
        )
        .fitted(&points);
        let are_probabilities = 0.0 <= range[0] && range[0] < range[1] && range[1] <= 1.0;
        let of_log_odds = are_probabilities.then(|| level(true, [0.0, 1.0]).fitted(&points));
        of_log_odds
            .filter(|line| line.loss(&points) < plain.loss(&points))
            .unwrap_or(plain)
    }

    pub(super) fn probability(self, score: f64) -> f64 {
        1.0 / (1.0 + (-self.log_odds(score)).exp())
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_sound(self) -> bool {
        self.range[0] < self.range[1] && self.intercept.is_finite() && self.slope.is_finite()
    }

    fn input(self, score: f64) -> f64 {
        let p = score.clamp(MARGIN, 1.0 - MARGIN);
        match self.is_of_log_odds {
            true => (p / (1.0 - p)).ln(),
            false => place(score, self.range[0], self.range[1]).clamp(-1e9, 1e9),
        }
    }

    fn log_odds(self, score: f64) -> f64 {
        self.intercept + self.slope * self.input(score)
    }

    /// The log loss of points, each a score with its members and its objects.
    fn loss(self, points: &[(f64, f64, f64)]) -> f64 {
        let loss = |&(score, members, size): &(f64, f64, f64)| {
            let z = self.log_odds(score);
            size * (z.max(0.0) + (-z.abs()).exp().ln_1p()) - members * z
        };
        points.iter().map(loss).sum()
    }

    /// Newton's method, which halves a step until the loss falls. The loss is convex.
    fn fitted(mut self, points: &[(f64, f64, f64)]) -> Self {
        for _ in 0..100 {
            // A slight ridge keeps the step finite where all scores are equal.
            let (mut g, mut h) = ([0.0; 2], [1e-12, 0.0, 1e-12]);
            for &(score, members, size) in points {
                let (x, p) = (self.input(score), self.probability(score));
                let (error, weight) = (size * p - members, size * p * (1.0 - p));
                g = [g[0] + error, g[1] + error * x];
                h = [h[0] + weight, h[1] + weight * x, h[2] + weight * x * x];
            }
            let determinant = h[0] * h[2] - h[1] * h[1];
            let step = |halvings| {
                let length = 0.5_f64.powi(halvings) / determinant;
                Self {
                    intercept: self.intercept - length * (h[2] * g[0] - h[1] * g[1]),
                    slope: self.slope - length * (h[0] * g[1] - h[1] * g[0]),
                    ..self
                }
            };
            let loss = self.loss(points);
            match (0..30)
                .map(step)
                .find(|next| next.loss(points) < loss - 1e-10)
            {
                Some(next) => self = next,
                None => break,
            }
        }
        self
    }
}

/// Where `x` lies, if `low` is 0 and `high` is 1. Halving first keeps the differences finite.
pub(super) fn place(x: f64, low: f64, high: f64) -> f64 {
    (x / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0).max(f64::MIN_POSITIVE)
}
