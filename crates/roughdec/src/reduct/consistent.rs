//! A table without contradictions that has the same reducts, and the greedy search on it.

use fuzzy_core::{Progress, Region, Thresholds};

use crate::entropy::Scorer;
use crate::table::Labels;
use crate::{DecisionTable, Regions, Result};

/// One row for each class of a table, labelled with its single decision or as [`MIXED`].
/// Attributes keep the dependency exactly when they tell all differently labelled rows apart.
pub(super) struct Consistent {
    pub(super) table: DecisionTable,
    pub(super) labels: Vec<u32>,
}

const MIXED: u32 = u32::MAX;

impl Consistent {
    pub(super) fn of(table: &DecisionTable) -> Result<Self> {
        table.check()?;
        let table = &table.with_outcomes().without_numbers();
        let regions = Regions::new(table, None, Thresholds::PAWLAK);
        let label = |class| match regions.regions[class] {
            Region::Positive => regions.value_index(class) as u32,
            _ => MIXED,
        };
        Ok(Self {
            table: regions.classes_as_rows(table),
            labels: (0..regions.labels.count).map(label).collect(),
        })
    }

    pub(super) fn greedy(&self, progress: Progress<'_>) -> Result<Vec<usize>> {
        let order = Scorer::new(&self.table, &self.labels).greedy_order(progress)?;
        let certain = self.certain_objects(&order);
        let mut reduct = order.clone();
        // The last attribute is needed, or it would not have been added. One pass over the others
        // is enough: what a set cannot spare, none of its subsets can.
        for &attribute in order.iter().rev().skip(1) {
            progress.report("attributes", order.len() as u64, None)?;
            let others = without(&reduct, attribute);
            if self.certain_objects(&others) == certain {
                reduct = others;
            }
        }
        reduct.sort_unstable();
        Ok(reduct)
    }

    /// The number of objects whose class on these attributes has a single decision value.
    pub(super) fn certain_objects(&self, attributes: &[usize]) -> u64 {
        let columns = attributes
            .iter()
            .map(|&index| self.table.conditions()[index].digits());
        let classes = Labels::of(self.labels.len(), columns);
        let mut shared = vec![None; classes.count];
        for (&class, &label) in classes.of_row.iter().zip(&self.labels) {
            let shared = &mut shared[class as usize];
            *shared = Some(if shared.is_none_or(|other| other == label) {
                label
            } else {
                MIXED
            });
        }
        let sizes = classes.sizes(self.table.counts()).into_iter().zip(shared);
        sizes
            .map(|(size, label)| size * u64::from(label != Some(MIXED)))
            .sum()
    }
}

pub(super) fn without(attributes: &[usize], dropped: usize) -> Vec<usize> {
    attributes
        .iter()
        .copied()
        .filter(|&attribute| attribute != dropped)
        .collect()
}
