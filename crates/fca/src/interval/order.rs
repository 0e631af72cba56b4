//! The covers among any family of intents.

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use crate::IntervalConcept;

/// The covers as `(lower, upper)`, among concepts that come by rising size of intent.
///
/// The first superset of an intent is a minimal one. Striking out all that include it leaves the
/// next minimal one first.
pub(super) fn covers(concepts: &[IntervalConcept], attributes: usize) -> Vec<(usize, usize)> {
    let mut holders = vec![FixedBitSet::new(); attributes];
    for (at, concept) in concepts.iter().enumerate() {
        for &attribute in &concept.intent {
            holders[attribute].grow(concepts.len());
            holders[attribute].insert(at);
        }
    }
    let keep_supersets = |set: &mut FixedBitSet, of: usize, known: &[usize]| {
        for attribute in concepts[of].intent.iter().filter(|at| !known.contains(at)) {
            set.intersect_with(&holders[*attribute]);
        }
    };
    let largest = concepts.last().map_or(0, |concept| concept.intent.len());
    let below = |upper: usize| {
        let (intent, mut covers) = (&concepts[upper].intent, Vec::new());
        let mut open = FixedBitSet::with_capacity(concepts.len());
        open.insert_range(upper + 1..);
        keep_supersets(&mut open, upper, &[]);
        while let Some(lower) = open.minimum() {
            if concepts[lower].intent.len() == largest {
                covers.extend(open.ones().map(|lower| (lower, upper)));
                break;
            }
            covers.push((lower, upper));
            let mut settled = open.clone();
            keep_supersets(&mut settled, lower, intent);
            open.difference_with(&settled);
        }
        covers
    };
    let with_supersets = concepts.partition_point(|concept| concept.intent.len() < largest);
    (0..with_supersets)
        .into_par_iter()
        .flat_map_iter(below)
        .collect()
}
