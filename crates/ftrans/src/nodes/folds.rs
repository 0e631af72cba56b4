//! The error of a transform on points that it was not fitted to.

use ndarray::ArrayView2;

use crate::{ComponentAccumulator, Points, Result};

pub(super) const FOLDS: usize = 5;
const GROWTH: f64 = 1.3;
/// How many times the usual luck of a transform is forgiven.
const CHANCE: f64 = 1.5;

/// The weighted points that stand for one fold.
#[derive(Default)]
pub(super) struct Fold {
    /// The context variables of each point in turn.
    pub(super) x: Vec<f64>,
    pub(super) y: Vec<f64>,
    pub(super) weights: Vec<f64>,
    /// The squared error that the real points have besides, whatever the curve.
    pub(super) unexplained: f64,
}

impl Fold {
    pub(super) fn weight(&self) -> f64 {
        self.weights.iter().sum()
    }
}

/// Each five points in a row go to different folds. Where they start is scrambled, by the golden
/// ratio in 64 bits, so that no pattern in the rows, such as five workdays, lines up with a fold.
#[inline]
pub(super) fn fold_of(index: u64) -> usize {
    (index.wrapping_add(scrambled(index / FOLDS as u64)) % FOLDS as u64) as usize
}

#[inline]
pub(super) fn scrambled(number: u64) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = number.wrapping_mul(GOLDEN);
    (once ^ (once >> 32)).wrapping_mul(GOLDEN) >> 32
}

/// The counts of nodes to try, from 2 to `most`.
pub(super) fn counts_up_to(most: usize) -> impl Iterator<Item = usize> {
    let next = move |&count: &usize| {
        (count < most).then(|| most.min((count as f64 * GROWTH).round() as usize))
    };
    std::iter::successors(Some(2), next)
}

/// The root of the mean squared error, when each fold is predicted from the others. `None` if
/// there is nothing to hold out, or the numbers are too large.
pub(super) fn held_out_error(empty: &ComponentAccumulator, folds: &[Fold]) -> Option<f64> {
    let width = empty.basis.variable_count();
    let tables = folds
        .iter()
        .map(|it| ArrayView2::from_shape((it.y.len(), width), &it.x).ok());
    let tables: Vec<_> = tables.collect::<Option<_>>()?;
    let sum_up = |(fold, x): (&Fold, &ArrayView2<'_, f64>)| {
        let mut sums = empty.clone();
        sums.add(Points::new(x, &fold.y)?.weights(&fold.weights)?)?;
        Ok(sums)
    };
    let parts: Vec<_> = folds
        .iter()
        .zip(&tables)
        .map(sum_up)
        .collect::<Result<_>>()
        .ok()?;
    let mut squares = 0.0;
    for (held_out, fold) in folds.iter().enumerate() {
        let mut sums = empty.clone();
        for (_, part) in parts.iter().enumerate().filter(|it| it.0 != held_out) {
            sums.merge(part).ok()?;
        }
        // Where the classes are too narrow to have a value, all that is known is the mean.
        let mean = sums.mean()?;
        let values = sums.finish().ok()?.inverse(tables[held_out]).ok()?;
        squares += fold.unexplained;
        for ((value, y), weight) in values.into_iter().zip(&fold.y).zip(&fold.weights) {
            squares += weight * (y - if value.is_nan() { mean } else { value }).powi(2);
        }
    }
    let weight: f64 = folds.iter().map(Fold::weight).sum();
    Some((squares / weight).sqrt()).filter(|error| error.is_finite())
}

/// Of rising numbers of classes with their errors, the index of the first whose error is above the
/// least by no more than chance or rounding.
///
/// On noise of variance σ², each class moves the sum of the held-out squares by about σ² either
/// way, so k classes move it by about √k·σ² of its n·σ². Without that allowance, noise would often
/// be given a curve with dozens of nodes.
pub(super) fn fewest_as_good(
    errors: &[(usize, f64)],
    folds: &[Fold],
    point_count: u64,
) -> Option<usize> {
    let &(classes, least) = errors.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let chance = CHANCE * (classes as f64).sqrt() / point_count as f64;
    let sizes = folds.iter().flat_map(|fold| &fold.y).map(|y| y.abs());
    let rounding = 16.0 * f64::EPSILON * sizes.fold(0.0, f64::max);
    let enough = least * (1.0 + chance).sqrt() + rounding;
    errors.iter().position(|it| it.1 <= enough)
}
