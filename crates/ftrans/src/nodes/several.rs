//! Choosing a count of nodes for each of several variables.
//!
//! First all the variables get the same count, which finds what they do only together. Then each
//! in turn gets its own, with the others held. A count of 1 is a single class, in which the
//! variable has no effect, or at degree 1 a straight one.

use rayon::prelude::*;

use super::folds::{FOLDS, Fold, counts_up_to, fewest_as_good, fold_of, held_out_error, scrambled};
use crate::{AutoNodes, ComponentAccumulator, Points, Result};

/// A point lies in 2ᵈ classes. The points that are tried lie in at most this many in all.
const MOST_MEMBERSHIPS: usize = 1 << 18;

/// The counts, and their held-out error. `accumulator` gives an empty transform for some counts.
pub(crate) fn choose_counts(
    points: Points<'_>,
    accumulator: impl Fn(&[usize]) -> Result<ComponentAccumulator> + Sync,
) -> Result<(Vec<usize>, Option<f64>)> {
    let width = points.variable_count();
    let folds = sample(points, MOST_MEMBERSHIPS >> width);
    let point_count: usize = folds.iter().map(|fold| fold.y.len()).sum();
    let most = AutoNodes::new().most(point_count as u64);
    let best_of = |counts_for: &dyn Fn(usize) -> Vec<usize>| {
        let classes = |counts: &[usize]| {
            counts
                .iter()
                .fold(1_usize, |all, &it| all.saturating_mul(it))
        };
        let all = [1].into_iter().chain(counts_up_to(most)).map(counts_for);
        // More classes than half the points cannot be filled.
        let all: Vec<_> = all
            .filter(|it| classes(it) <= (point_count / 2).max(1))
            .collect();
        let attempt = |counts: Vec<usize>| {
            let error = held_out_error(&accumulator(&counts).ok()?, &folds)?;
            Some(((classes(&counts), error), counts))
        };
        let (errors, mut all): (Vec<_>, Vec<_>) = all.into_par_iter().filter_map(attempt).unzip();
        let best = fewest_as_good(&errors, &folds, point_count as u64)?;
        Some((all.swap_remove(best), Some(errors[best].1)))
    };
    let mut best = best_of(&|count| vec![count; width]).unwrap_or((vec![1; width], None));
    for variable in 0..width {
        points
            .progress
            .report("variables", variable as u64, Some(width as u64))?;
        let with_own = |count| {
            let mut counts = best.0.clone();
            counts[variable] = count;
            counts
        };
        best = best_of(&with_own).unwrap_or(best);
    }
    Ok(best)
}

/// The folds of at most `most` points: one from each of that many runs of rows.
fn sample(points: Points<'_>, most: usize) -> Vec<Fold> {
    let mut folds: [Fold; FOLDS] = Default::default();
    let run = points.len().div_ceil(most).max(1);
    for (number, start) in (0..).zip((0..points.len()).step_by(run)) {
        let index = start + scrambled(number) as usize % run.min(points.len() - start);
        let fold = &mut folds[fold_of(number)];
        fold.x.extend(points.x.row(index));
        fold.y.push(points.y[index]);
        fold.weights
            .push(points.weights.map_or(1.0, |all| all[index]));
    }
    folds.into_iter().filter(|it| it.weight() > 0.0).collect()
}
