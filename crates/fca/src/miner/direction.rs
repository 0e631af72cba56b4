//! Whether to search by adding attributes to intents, or objects to extents.

use fearless_simd::Level;

use super::outlet::Flow;
use super::search::Search;
use crate::concept::is_cheaper_transposed;
use crate::{Context, Progress};

/// Whether adding objects is less work.
///
/// Extents that grow cannot stop at a support floor, so that way meets every concept of the lattice.
/// A floor of 2 spares only the objects' own concepts. With a higher one it is tried out: if all
/// concepts can be counted in about the time of the other way's first step,
/// little is lost, and on long rows a thousandfold may be gained.
pub(super) fn adds_objects(context: &Context, min_support: usize, level: Level) -> bool {
    /// A concept of the trial is allowed for this many pairs of crosses in a row, which keeps a
    /// trial that fails to about a fifth of the search that follows.
    const PAIRS_A_CONCEPT: usize = 512;
    /// The lattice of so many objects takes about a second at most.
    const FEW_OBJECTS: usize = 24;

    if !is_cheaper_transposed(context) {
        return false;
    } else if min_support <= 2 || context.object_count() <= FEW_OBJECTS {
        return true;
    }
    let is_frequent = Vec::from_iter(context.columns().map(|column| column.len() >= min_support));
    let lens = context
        .rows()
        .map(|row| row.filter(|&at| is_frequent[at]).count() as u128);
    let pairs: u128 = lens.map(|len| len * len).sum();
    let mut left = (pairs / PAIRS_A_CONCEPT as u128).min(1 << FEW_OBJECTS);
    let transposed = Context::from_sets(context.column_sets().clone());
    let trial = Search::new(&transposed, 0, false, level, Progress::default());
    let ended = trial.run(&mut |_| {
        left = left.saturating_sub(1);
        if left > 0 { Flow::Descend } else { Flow::Stop }
    });
    ended.is_ok() && left > 0
}
