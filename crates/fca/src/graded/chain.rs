//! Chains of equal steps from 0 to 1.

use ndarray::ArrayView2;

use crate::{Degree, Error, Result};

/// The finest chain that is taken unasked: that of whole percentages.
pub(super) const MAX_DEFAULT_STEPS: usize = 100;

pub(super) fn step(degree: Degree, steps: usize) -> usize {
    (degree.get() * steps as f64 + 0.5) as usize
}

pub(super) fn grade(step: usize, steps: usize) -> Degree {
    Degree::saturating(step as f64 / steps as f64)
}

/// Whether a degree is on a chain, but for rounding.
fn is_on(degree: Degree, steps: usize) -> bool {
    (grade(step(degree, steps), steps).get() - degree.get()).abs() < 1e-12
}

/// The fewest equal steps from 0 to 1 that reach every degree, if there are at most `most`.
pub(super) fn coarsest_chain(table: ArrayView2<'_, Degree>, most: usize) -> Option<usize> {
    table.iter().try_fold(1, |steps, &degree| {
        (steps..=most.max(1))
            .step_by(steps)
            .find(|&finer| is_on(degree, finer))
    })
}

/// The chain of `steps` if it holds every degree, or by default the coarsest that does.
pub(super) fn lukasiewicz_chain(
    table: ArrayView2<'_, Degree>,
    steps: Option<usize>,
) -> Result<usize> {
    let Some(steps) = steps else {
        let most = MAX_DEFAULT_STEPS;
        return coarsest_chain(table, most).ok_or(Error::NoChain { most });
    };
    if steps == 0 {
        return Err(fuzzy_core::Error::TooFew {
            whole: "a chain",
            least: "one step",
        }
        .into());
    }
    match table.indexed_iter().find(|&(_, &d)| !is_on(d, steps)) {
        None => Ok(steps),
        Some(((row, column), degree)) => Err(Error::OffChain {
            row,
            column,
            degree: degree.get(),
            steps,
        }),
    }
}
