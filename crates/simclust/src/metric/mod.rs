//! The exact value of the built-in measures.
//!
//! Every path gets its values here, and no step depends on the processor or on the order of the
//! attributes. Powers of grades are kept to 15 decimal places, so that differences which are equal
//! on paper are equal here; the attributes' terms are summed as integers; and the mean is rounded
//! to 15 places again.

mod kernel;

use fearless_simd::Level;
use fuzzy_core::{Degree, TSpherical};

pub(crate) use self::kernel::BLOCK;
use crate::{Measure, Refusal};

/// The length of [0, 1], in steps of the decimal grid.
pub(crate) const GRID: f64 = 1e15;
/// How many attributes are compared at once.
const GROUP: usize = 4;
/// Adding this to a smaller number rounds it to an integer, and leaves that in the low bits.
const ROUNDER: f64 = (1_u64 << 52) as f64;

/// One minus a similarity, in steps of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance(pub(crate) u64);

impl Distance {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const FARTHEST: Self = Self(GRID as u64);

    #[inline(always)]
    pub(crate) fn similarity(self) -> f64 {
        (GRID - self.0 as i64 as f64) / GRID
    }
}

/// How the coordinates of one attribute give its d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    Largest,
    HalfSum,
    /// Half the sum, where the fourth coordinate is the sum of the other three.
    Balanced,
    HalfSquares,
    /// |a − b|² / (|a|² + |b|²).
    Relative,
}

/// A measure with its weights. It turns objects into points, and compares those.
#[derive(Debug)]
pub(crate) struct Metric {
    measure: Measure,
    refusal: Refusal,
    pub(crate) level: Level,
    pub(crate) gap: Gap,
    /// Whether a term is 2 − 2^(1 − d), rather than d.
    bent: bool,
    /// The number of coordinates of an attribute.
    pub(crate) depth: usize,
    /// The attributes that have any weight.
    columns: Vec<usize>,
    /// Their weights in the unit of the integer sum, padded with zeros to whole groups.
    weights: Vec<f64>,
    total: f64,
    /// Where a point keeps its coordinates, attribute by attribute.
    pub(crate) slots: Vec<usize>,
}

impl Metric {
    /// The largest of `weights` is 1.
    pub(crate) fn new(measure: Measure, refusal: Refusal, weights: &[f64], level: Level) -> Self {
        let (gap, depth, bent) = match measure {
            Measure::Ts1 => (Gap::Largest, 3, true),
            Measure::Ts2 => (Gap::HalfSum, 3, true),
            Measure::Ts3 => (Gap::Largest, 4, true),
            Measure::Ts4 if refusal == Refusal::Standard => (Gap::Balanced, 4, true),
            Measure::Ts4 => (Gap::HalfSum, 4, true),
            Measure::Hamming => (Gap::HalfSum, 3, false),
            Measure::Euclidean => (Gap::HalfSquares, 3, false),
            Measure::Hausdorff => (Gap::Largest, 3, false),
            Measure::Cosine => (Gap::HalfSquares, 4, false),
            Measure::Dice => (Gap::Relative, 3, false),
        };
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
        let on_grid = |x: f64| (x * GRID + ROUNDER) - ROUNDER;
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
