//! The object concepts and the attribute concepts, found without the lattice.

use rayon::prelude::*;

use super::outlet::Flow;
use super::query::Query;
use crate::concept::{Found, Legend, Store};
use crate::{Context, Result, bits};

/// The concepts between two reports of progress.
const PART: usize = 1024;

impl Query<'_> {
    /// The concepts of the AOC-poset that are asked for, in the canonical order.
    pub(super) fn aoc(&self) -> Result<Store> {
        let context = self.context();
        let (rows, columns) = (context.row_sets(), context.column_sets());
        let (attributes, required): (Vec<usize>, &[usize]) = match &self.selection {
            Some(selection) => (selection.kept().collect(), &selection.required),
            None => ((0..columns.len()).collect(), &[]),
        };
        // An object's intent is its row, and an attribute's is what its objects share.
        let mut intents: Vec<Vec<usize>> = (attributes.into_par_iter())
            .filter(|&attribute| columns.get(attribute).len() >= self.floor.objects)
            .map(|attribute| rows.intersection(&columns.intersection(&[attribute])))
            .collect();
        let objects = context.distinct_objects().into_iter();
        intents.extend(objects.map(|object| rows.get(object).iter().collect()));
        intents.retain(|intent| required.iter().all(|at| intent.binary_search(at).is_ok()));
        intents.par_sort_unstable();
        intents.dedup();

        let support = |intent: &Vec<usize>| support_of(context, intent);
        let mut store = Store::new(context);
        for (done, part) in (0..).step_by(PART).zip(intents.chunks(PART)) {
            self.progress
                .report("concepts", done, Some(intents.len() as u64))?;
            let supports: Vec<usize> = part.par_iter().map(support).collect();
            for (intent, support) in part.iter().zip(supports) {
                if support >= self.floor.objects {
                    let legend = Legend::fixed(intent.iter().copied());
                    self.pass(&Found::new(context, support, &legend), |found| {
                        found.add_to(&mut store);
                        Flow::Descend
                    });
                }
            }
            self.check_poset_size(store.len())?;
        }
        Ok(Store::sorted(context, &[store]))
    }
}

/// How many objects have all of the attributes.
pub(super) fn support_of(context: &Context, attributes: &[usize]) -> usize {
    match context
        .column_sets()
        .shared_bits(attributes.iter().copied())
    {
        Some(extent) => bits::count(&extent),
        None => context.column_sets().intersection(attributes).len(),
    }
}
