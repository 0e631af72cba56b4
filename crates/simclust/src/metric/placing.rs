//! A measure with its weights, and how it turns an object into a point.

use fearless_simd::Level;
use fuzzy_core::{Degree, TSpherical};

use super::grid::{GRID, ROUNDER, on_grid};
use crate::{Measure, Refusal};

/// How many attributes of one pair are compared at once: the lanes of an `f64x4`.
const GROUP: usize = 4;

/// How the differences of one attribute's coordinates give its gap d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    Largest,
    HalfSum,
    /// Half the sum of their squares.
    HalfSquares,
    /// |a − b|² / (|a|² + |b|²).
    Relative,
}

/// A measure with its weights. It turns objects into points, and compares those.
#[derive(Debug)]
pub(crate) struct Metric {
    pub(super) measure: Measure,
    refusal: Refusal,
    pub(crate) level: Level,
    pub(crate) gap: Gap,
    /// Whether a term is 2 − 2^(1 − d), rather than d.
    pub(super) bent: bool,
    /// The number of coordinates of an attribute.
    pub(crate) depth: usize,
    /// The attributes that have any weight.
    pub(super) columns: Vec<usize>,
    /// Their weights in the unit of the integer sum, padded with zeros to whole groups.
    pub(super) weights: Vec<f64>,
    /// The sum of the weights.
    pub(super) total: f64,
    /// The index in a point of each coordinate, attribute by attribute.
    pub(crate) slots: Vec<usize>,
}

impl Metric {
    /// The largest of `weights` is 1.
    pub(crate) fn new(measure: Measure, refusal: Refusal, weights: &[f64], level: Level) -> Self {
        let (gap, depth, bent) = match measure {
            Measure::Ts1 => (Gap::Largest, 3, true),
            Measure::Ts2 => (Gap::HalfSum, 3, true),
            Measure::Ts3 => (Gap::Largest, 4, true),
            Measure::Ts4 => (Gap::HalfSum, 4, true),
            Measure::Hamming => (Gap::HalfSum, 3, false),
            Measure::Euclidean => (Gap::HalfSquares, 3, false),
            Measure::Hausdorff => (Gap::Largest, 3, false),
            Measure::Cosine => (Gap::HalfSquares, 4, false),
            Measure::Dice => (Gap::Relative, 3, false),
        };
        // A weighted term must stay below `ROUNDER`, and the sum of all must fit an `i64`.
        let unit = ROUNDER.min(((1_u64 << 62) / weights.len().next_power_of_two() as u64) as f64);
        let scaled = weights.iter().map(|weight| weight * unit);
        let (columns, mut weights): (Vec<_>, Vec<_>) =
            scaled.enumerate().filter(|&(_, w)| w > 0.0).unzip();
        let whole = weights.iter().map(|w| w.round_ties_even() as u64);
        let total = whole.sum::<u64>() as f64;
        weights.resize(columns.len().next_multiple_of(GROUP), 0.0);
        let slot = |a: usize, c: usize| (a / GROUP * depth + c) * GROUP + a % GROUP;
        let slots = (0..columns.len() * depth).map(|index| slot(index / depth, index % depth));
        Self {
            slots: slots.collect(),
            measure,
            refusal,
            level,
            gap,
            bent,
            depth,
            columns,
            weights,
            total,
        }
    }

    /// The weights of the attributes that count.
    pub(crate) fn weights(&self) -> &[f64] {
        &self.weights[..self.columns.len()]
    }

    /// The length of a point. It holds, for each group of attributes, each of their coordinates.
    pub(crate) fn point_length(&self) -> usize {
        self.weights.len() * self.depth
    }

    /// Writes the point of `object`, and leaves the padding as it is.
    pub(crate) fn place(&self, object: &[TSpherical], point: &mut [f64]) {
        for (slots, &column) in self.slots.chunks(self.depth).zip(&self.columns) {
            for (&slot, value) in slots.iter().zip(self.coordinates(object[column])) {
                point[slot] = value;
            }
        }
    }

    fn coordinates(&self, number: TSpherical) -> [f64; 4] {
        match self.measure {
            // For unit vectors, 1 − cos is half the squared distance. Zero gets an axis of its own.
            Measure::Cosine => relative_powers(number).map_or([0.0, 0.0, 0.0, GRID], |(_, x)| {
                let length = x.iter().map(|x| x * x).sum::<f64>().sqrt();
                [x[0], x[1], x[2], 0.0].map(|x| on_grid(x / length))
            }),
            // A ratio depends on the digits that the grid would drop.
            Measure::Dice => {
                let [t, i, f] = number.powers();
                [t * GRID, i * GRID, f * GRID, 0.0]
            }
            // One minus the refusal term has the same differences as the term.
            Measure::Ts3 | Measure::Ts4 if self.refusal == Refusal::Norm && number.power() > 1 => {
                let [t, i, f] = number.powers().map(on_grid);
                let norm = relative_powers(number).map_or(0.0, |(largest, x)| {
                    largest * (x[0] + x[2] + x[1]).powf(f64::from(number.power()).recip())
                });
                [t, i, f, on_grid(norm.min(1.0))]
            }
            _ => {
                let [t, i, f] = number.powers().map(on_grid);
                [t, i, f, t + i + f]
            }
        }
    }
}

/// The largest grade, and the powers of the grades relative to it, which no power underflows.
fn relative_powers(number: TSpherical) -> Option<(f64, [f64; 3])> {
    let grades = number.grades().grades().map(Degree::get);
    let largest = grades.into_iter().fold(0.0, f64::max);
    let relative = |grade: f64| (grade / largest).powf(number.power().into());
    (largest > 0.0).then(|| (largest, grades.map(relative)))
}
