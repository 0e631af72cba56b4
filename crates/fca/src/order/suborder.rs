//! The covers among concepts that were picked from a lattice.
//!
//! Unlike in an iceberg, what lies between two of them may be missing, so a neighbour cannot be
//! looked up by its intent. Each concept is filed under its rarest attribute instead, and those above
//! a concept are among the few that are filed under one of its attributes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::bits;
use crate::concept::Store;
use crate::context::sets::{Set, group};
use crate::{Error, Progress, Result};

/// The covers of a sorted store as `(lower, upper)`, in increasing order.
pub(crate) fn covers_among(
    store: &Store,
    limit: usize,
    progress: Progress<'_>,
) -> Result<Vec<(usize, usize)>> {
    let supports: Vec<usize> = store
        .context()
        .columns()
        .map(|column| column.len())
        .collect();
    // An empty intent is filed last, under no attribute.
    let none = supports.len();
    let rarest = |concept| store.intent(concept).iter().min_by_key(|&at| supports[at]);
    let keys: Vec<usize> = (0..store.len())
        .map(|concept| rarest(concept).unwrap_or(none))
        .collect();
    let (starts, filed) = group(none + 1, keys.iter().copied().zip(0..store.len()));
    let is_above = |upper: usize, lower: usize| is_subset(store.intent(upper), store.intent(lower));

    let (done, count) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let covers_of = |lower: usize| {
        let keys = store.intent(lower).iter().chain([none]);
        let candidates = keys.flat_map(|key| {
            filed[starts[key]..starts[key + 1]]
                .iter()
                .take_while(|&&upper| upper < lower)
        });
        let mut above: Vec<usize> = candidates
            .copied()
            .filter(|&upper| is_above(upper, lower))
            .collect();
        above.sort_unstable();
        // From the lowest up, so whatever lies between has been met before.
        let mut covers: Vec<(usize, usize)> = Vec::new();
        for &upper in above.iter().rev() {
            if !covers.iter().any(|&(_, between)| is_above(upper, between)) {
                covers.push((lower, upper));
            }
        }
        covers.reverse();
        if count.fetch_add(covers.len(), Relaxed) + covers.len() > limit {
            return Err(Error::too_many("covers", limit));
        }
        let done = done.fetch_add(1, Relaxed) + 1;
        if done % 256 == 0 {
            progress.report("concepts linked", done as u64, Some(store.len() as u64))?;
        }
        Ok(covers)
    };
    let covers: Result<Vec<_>> = (0..store.len()).into_par_iter().map(covers_of).collect();
    Ok(covers?.concat())
}

fn is_subset(set: Set, other: Set) -> bool {
    match (set, other) {
        (Set::Bits(set), Set::Bits(other)) => bits::is_subset(set, other),
        _ => set.iter().all(|member| other.contains(member)),
    }
}
