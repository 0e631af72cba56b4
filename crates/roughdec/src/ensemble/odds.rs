//! The log odds of one decision value against all others.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use fuzzy_core::Progress;

use super::boost::boost;
use super::linear::{Linear, regress, regress_untried};
use super::logistic::{loss_and_slopes, probability, sum};
use super::minimise::minimise;
use super::sample::{FOLDS, Sample};
use super::stage::{LevelColumn, Stage};
use crate::Result;

/// The sum of a linear part and of stages.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Odds {
    linear: Linear,
    pub(super) stages: Vec<Stage>,
}

impl Odds {
    /// Fits both parts by themselves, and weighs each by how well it did on the held-out rows.
    pub(super) fn fit(sample: &Sample<'_>, random: Rng, progress: Progress<'_>) -> Result<Self> {
        if sample.rarer < FOLDS {
            let (linear, stages) = (regress_untried(sample), Vec::new());
            return Ok(Self { linear, stages });
        }
        let (mut linear, linear_held_out) = regress(sample);
        let boosted = boost(sample, random, progress)?;
        let [shift, of_linear, of_stages] = blend(sample, [linear_held_out, boosted.held_out]);

        linear.constant = sample.prior + shift + of_linear * (linear.constant - sample.prior);
        linear
            .amounts
            .iter_mut()
            .flatten()
            .for_each(|amount| *amount *= of_linear);
        let of_run = of_stages / boosted.runs.len() as f32;
        let mut stages = if of_run > 0.0 {
            boosted.runs.concat()
        } else {
            Vec::new()
        };
        let amounts = stages.iter_mut().flat_map(|stage| &mut stage.amounts);
        amounts.for_each(|amount| *amount *= of_run);
        Ok(Self { linear, stages })
    }

    pub(super) fn log_odds(&self, columns: &[LevelColumn], rows: usize) -> Vec<f32> {
        let mut sums = self.linear.log_odds(columns, 0, rows);
        add_stages(self.stages.iter(), columns, &mut sums);
        sums
    }

    /// The part of the log odds that depends on one attribute.
    pub(super) fn part(&self, attribute: usize, columns: &[LevelColumn], rows: usize) -> Vec<f32> {
        let mut sums = vec![0.0; rows];
        self.linear.add(attribute, columns, 0, &mut sums);
        let stages = self
            .stages
            .iter()
            .filter(|stage| stage.asks_about(attribute));
        add_stages(stages, columns, &mut sums);
        sums
    }

    /// Whether stored odds suit attributes with these numbers of levels.
    #[cfg(feature = "serde")]
    pub(super) fn is_valid(&self, level_counts: &[usize]) -> bool {
        let Linear { constant, amounts } = &self.linear;
        let mut numbers = amounts.iter().flatten().chain([constant]);
        amounts
            .iter()
            .map(Vec::len)
            .eq(level_counts.iter().copied())
            && numbers.all(|&amount| super::stage::is_moderate(amount))
            && self
                .stages
                .iter()
                .all(|stage| stage.is_valid(level_counts.len()))
    }
}

pub(super) fn add_stages<'a>(
    stages: impl Iterator<Item = &'a Stage>,
    columns: &[LevelColumn],
    sums: &mut [f32],
) {
    dispatch!(Level::new(), simd => for stage in stages {
        stage.add(simd, columns, 0, sums);
    });
}

/// A shift of the prior, and a weight for what each part adds to it, by logistic regression on the
/// held-out rows. That also calibrates the sum. With little evidence the parts weigh a half each,
/// and one that would weigh less than nothing is left out.
fn blend(sample: &Sample<'_>, parts: [Vec<f32>; 2]) -> [f32; 3] {
    const RIDGE: f64 = 2.0;
    let rows = parts[0].len();
    let [linear, stages] =
        parts.map(|part| Vec::from_iter(part.iter().map(|odds| odds - sample.prior)));
    let (mut terms, mut expected) = ([vec![1.0; rows], linear, stages], [0.0, 0.5, 0.5]);
    let share = f64::from(probability(sample.prior));
    let curvatures = [sum(&sample.weights[..rows]) * share * (1.0 - share) + RIDGE; 3];
    loop {
        let mut weights = expected;
        minimise(
            &mut weights,
            &curvatures,
            1e-6 * sample.rarer as f64,
            |at, gradient| {
                let mut slopes = vec![sample.prior; rows];
                for (term, &weight) in terms.iter().zip(at) {
                    slopes
                        .iter_mut()
                        .zip(term)
                        .for_each(|(sum, term)| *sum += weight as f32 * term);
                }
                let mut loss = loss_and_slopes(&mut slopes, &sample.signs, &sample.weights);
                for (index, term) in terms.iter().enumerate() {
                    let products: Vec<f32> = term
                        .iter()
                        .zip(&slopes)
                        .map(|(term, slope)| term * slope)
                        .collect();
                    let excess = at[index] - expected[index];
                    gradient[index] = sum(&products) + RIDGE * excess;
                    loss += RIDGE / 2.0 * excess * excess;
                }
                loss
            },
        );
        match (1..3).find(|&part| weights[part] < 0.0) {
            Some(part) => (terms[part], expected[part]) = (vec![0.0; rows], 0.0),
            None => return weights.map(|weight| weight as f32),
        }
    }
}
