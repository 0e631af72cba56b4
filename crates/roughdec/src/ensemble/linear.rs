//! Logistic regression, which follows the smooth trends that stages can only approach in steps.
//!
//! A category has a coefficient of its own, and so has a missing number. A number enters by its
//! size, its rank and the square of its rank, so that a trend may bend. All of these depend on the
//! level alone, so the result is an amount for each level.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::logistic::{loss_and_slopes, probability, sum};
use super::minimise::{dot, minimise};
use super::sample::{Sample, Spacing};
use super::stage::{CHUNK, LevelColumn};

/// The ridge penalties that are tried in turn, for each attribute, while the held-out loss falls.
const RIDGES: [f64; 8] = [8.0, 2.0, 0.5, 0.125, 3e-2, 8e-3, 2e-3, 5e-4];

/// The penalty where no rows can be held out. It expects log odds within ±2 of the prior.
const UNTRIED_RIDGE: f64 = 0.25;

/// Log odds that are a constant, plus an amount for the level of each attribute.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Linear {
    pub(super) constant: f32,
    pub(super) amounts: Vec<Vec<f32>>,
}

impl Linear {
    /// Adds one attribute's amounts to the sums of the rows from `first` on.
    pub(super) fn add(
        &self,
        attribute: usize,
        columns: &[LevelColumn],
        first: usize,
        sums: &mut [f32],
    ) {
        let amounts = &self.amounts[attribute][..];
        for (sum, &level) in sums.iter_mut().zip(&columns[attribute].levels[first..]) {
            *sum += amounts[usize::from(level)];
        }
    }

    pub(super) fn log_odds(&self, columns: &[LevelColumn], first: usize, rows: usize) -> Vec<f32> {
        let mut sums = vec![self.constant; rows];
        (0..self.amounts.len())
            .for_each(|attribute| self.add(attribute, columns, first, &mut sums));
        sums
    }
}

/// The model of all rows. With it come the held-out rows' log odds from the runs that did not see
/// them, by which the penalty was chosen.
pub(super) fn regress(sample: &Sample<'_>) -> (Linear, Vec<f32>) {
    let design = Design::new(sample);
    let start = vec![0.0; design.squares.len()];
    let mut runs = vec![start.clone(); sample.held_out.len()];
    let (mut least, mut best) = (f64::INFINITY, (RIDGES[0], start, Vec::new()));
    for ridge in RIDGES {
        let held_out: Vec<f32> = (runs.par_iter_mut().zip(&sample.held_out))
            .flat_map_iter(|(coefficients, fold)| {
                let model = design.fit(&sample.weights_without(fold), ridge, coefficients);
                model.log_odds(&sample.columns, fold.start, fold.len())
            })
            .collect();
        let loss = sample.loss(&held_out);
        if loss > least * 0.998 {
            break;
        }
        (least, best) = (loss, (ridge, runs[0].clone(), held_out));
    }
    let (ridge, mut coefficients, held_out) = best;
    (
        design.fit(&sample.weights, ridge, &mut coefficients),
        held_out,
    )
}

/// The model of a sample that is too small to hold rows out.
pub(super) fn regress_untried(sample: &Sample<'_>) -> Linear {
    let design = Design::new(sample);
    design.fit(
        &sample.weights,
        UNTRIED_RIDGE,
        &mut vec![0.0; design.squares.len()],
    )
}

/// A part of one level's amount: a coefficient times a factor.
struct Entry {
    level: usize,
    coefficient: usize,
    factor: f64,
}

/// How coefficients make amounts. The first coefficient is the constant.
struct Design<'a> {
    sample: &'a Sample<'a>,
    /// The entries of each attribute.
    entries: Vec<Vec<Entry>>,
    /// For each coefficient, the sum of its squared factors over all objects.
    squares: Vec<f64>,
}

impl<'a> Design<'a> {
    fn new(sample: &'a Sample<'a>) -> Self {
        let (mut entries, mut squares) = (Vec::new(), vec![sum(&sample.weights)]);
        for (attribute, spacing) in sample.spacings.iter().enumerate() {
            let sizes = sums_by_level(sample, attribute, &sample.weights);
            let mut own = Vec::new();
            let mut add_coefficient = |first_level: usize, factors: &[f64]| {
                let (coefficient, mut square) = (squares.len(), 0.0);
                for (level, &factor) in (first_level..).zip(factors) {
                    own.push(Entry {
                        level,
                        coefficient,
                        factor,
                    });
                    square += sizes[level] * factor * factor;
                }
                squares.push(square);
            };
            match spacing {
                Spacing::Categories(count) => {
                    (0..*count).for_each(|level| add_coefficient(level, &[1.0]));
                }
                Spacing::Numbers(means) => {
                    add_coefficient(0, &[1.0]);
                    for factors in curves(&means[1..], &sizes[1..]) {
                        add_coefficient(1, &factors);
                    }
                }
            }
            entries.push(own);
        }
        Self {
            sample,
            entries,
            squares,
        }
    }

    fn model(&self, coefficients: &[f64]) -> Linear {
        let amounts = |(entries, spacing): (&Vec<Entry>, &Spacing)| {
            let mut amounts = vec![0.0; spacing.level_count()];
            for entry in entries {
                amounts[entry.level] += (coefficients[entry.coefficient] * entry.factor) as f32;
            }
            amounts
        };
        Linear {
            constant: self.sample.prior + coefficients[0] as f32,
            amounts: self
                .entries
                .iter()
                .zip(self.sample.spacings)
                .map(amounts)
                .collect(),
        }
    }

    /// Moves the coefficients to the least loss with these weights and this penalty.
    fn fit(&self, weights: &[f32], ridge: f64, coefficients: &mut [f64]) -> Linear {
        let sample = self.sample;
        let ridge = ridge * self.entries.len().max(1) as f64;
        let share = f64::from(probability(sample.prior));
        let curvature = |square: &f64| square * share * (1.0 - share) / 2.0 + ridge;
        let curvatures: Vec<f64> = self.squares.iter().map(curvature).collect();
        let tolerance = 1e-3 * sample.rarer.max(1) as f64;
        minimise(coefficients, &curvatures, tolerance, |at, gradient| {
            let (loss, slopes) = self.loss_and_slopes(&self.model(at), weights);
            gradient
                .iter_mut()
                .zip(at)
                .for_each(|(slope, at)| *slope = ridge * at);
            gradient[0] += sum(&slopes);
            let attributes = (0..self.entries.len())
                .into_par_iter()
                .with_min_len(CHUNK / slopes.len());
            let by_level: Vec<_> = attributes
                .map(|attribute| sums_by_level(sample, attribute, &slopes))
                .collect();
            for (entries, by_level) in self.entries.iter().zip(by_level) {
                for entry in entries {
                    gradient[entry.coefficient] += by_level[entry.level] * entry.factor;
                }
            }
            loss + ridge / 2.0 * dot(at, at)
        });
        self.model(coefficients)
    }

    /// The log loss, and its derivative by each row's log odds.
    fn loss_and_slopes(&self, model: &Linear, weights: &[f32]) -> (f64, Vec<f32>) {
        let of_chunk = |(index, weights): (usize, &[f32])| {
            let mut slopes = model.log_odds(&self.sample.columns, index * CHUNK, weights.len());
            let signs = &self.sample.signs[index * CHUNK..];
            (
                dispatch!(Level::new(), _ => loss_and_slopes(&mut slopes, signs, weights)),
                slopes,
            )
        };
        let (losses, slopes): (Vec<f64>, Vec<_>) =
            weights.par_chunks(CHUNK).enumerate().map(of_chunk).unzip();
        (losses.iter().sum(), slopes.concat())
    }
}

fn sums_by_level(sample: &Sample<'_>, attribute: usize, numbers: &[f32]) -> Vec<f64> {
    // Rows take turns among four sums, so that a common level does not wait for its last addition.
    let mut sums = vec![[0.0; 4]; sample.spacings[attribute].level_count()];
    for (row, (&level, &number)) in sample.columns[attribute]
        .levels
        .iter()
        .zip(numbers)
        .enumerate()
    {
        sums[usize::from(level)][row % 4] += f64::from(number);
    }
    sums.iter().map(|sums| sums.iter().sum()).collect()
}

/// The size, the rank and the squared rank of rising numbers. The later ones are scaled down, so
/// that the penalty favours a straight line. An outlier counts as four standard deviations.
fn curves(numbers: &[f64], sizes: &[f64]) -> [Vec<f64>; 3] {
    let tamed = standardised(numbers, sizes).map(|score| score.clamp(-4.0, 4.0));
    let mut passed = 0.0;
    let middle = |size: &f64| {
        passed += size;
        passed - size / 2.0
    };
    let ranks: Vec<f64> = standardised(&Vec::from_iter(sizes.iter().map(middle)), sizes).collect();
    [
        standardised(&Vec::from_iter(tamed), sizes).collect(),
        ranks.iter().map(|rank| 0.7 * rank).collect(),
        ranks.iter().map(|rank| 0.4 * (rank * rank - 1.0)).collect(),
    ]
}

/// How many standard deviations each number lies above the mean, or 0 where that has no value.
fn standardised(numbers: &[f64], sizes: &[f64]) -> impl Iterator<Item = f64> {
    let objects: f64 = sizes.iter().sum();
    let mean = dot(numbers, sizes) / objects;
    let squares: Vec<f64> = numbers
        .iter()
        .map(|number| (number - mean) * (number - mean))
        .collect();
    let deviation = (dot(&squares, sizes) / objects).sqrt();
    let scores = numbers
        .iter()
        .map(move |number| (number - mean) / deviation);
    scores.map(|score| if score.is_finite() { score } else { 0.0 })
}
