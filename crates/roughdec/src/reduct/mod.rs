//! Which attributes the decision depends on.

mod search;

use fuzzy_core::{Degree, Progress, Region, Thresholds};
use rayon::prelude::*;

use crate::classes::Labels;
use crate::entropy::Scorer;
use crate::{DecisionTable, Regions, Result, Tally};

/// Finds reducts: sets of attributes that keep the table's [dependency](DecisionTable::dependency),
/// and that lose it without any one of their members. A set is a rising list of attribute indices.
///
/// ```
/// use roughdec::{DecisionTable, Reducts, Schema};
///
/// let rows = [[0, 0, 0, 0], [0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 0]];
/// let table = DecisionTable::from_rows(&Schema::new(["a", "b", "a xor b"], "d")?, rows)?;
/// assert_eq!(Reducts::default().greedy(&table)?, [2]);
/// assert_eq!(Reducts::default().all(&table)?, [vec![2], vec![0, 1]]);
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reducts<'p> {
    limit: usize,
    progress: Progress<'p>,
}

impl Default for Reducts<'_> {
    fn default() -> Self {
        Self {
            limit: Self::DEFAULT_LIMIT,
            progress: Progress::default(),
        }
    }
}

impl<'p> Reducts<'p> {
    /// The most reducts that [`all`](Self::all) lists, unless told otherwise.
    pub const DEFAULT_LIMIT: usize = 10_000;

    /// Sets the most reducts that [`all`](Self::all) lists. A limit above the default also lets the
    /// search take more steps, in proportion.
    pub fn limit(mut self, limit: usize) -> Self {
        self.limit = limit;
        self
    }

    /// Follows the work, and can stop it.
    pub fn progress(mut self, progress: Progress<'p>) -> Self {
        self.progress = progress;
        self
    }

    /// One reduct, which is usually small. Attributes are added by least conditional entropy, and
    /// then each that has become needless is dropped.
    pub fn greedy(&self, table: &DecisionTable) -> Result<Vec<usize>> {
        Consistent::of(table).greedy(self.progress)
    }

    /// Every reduct, the shortest first, and then in lexicographic order. There can be
    /// exponentially many, so the search stops with an error at the limit.
    pub fn all(&self, table: &DecisionTable) -> Result<Vec<Vec<usize>>> {
        search::all(&Consistent::of(table), self.limit, self.progress)
    }

    /// For each attribute, how far the dependency falls without it.
    pub fn significance(&self, table: &DecisionTable) -> Result<Vec<Degree>> {
        let consistent = Consistent::of(table);
        let all: Vec<usize> = (0..table.attribute_count()).collect();
        let (certain, size) = (consistent.certain_objects(&all), table.object_count());
        // An attribute that some reduct does without has no significance.
        let reduct = consistent.greedy(self.progress)?;
        let significance = |attribute: &usize| {
            if !reduct.contains(attribute) {
                return Degree::ZERO;
            }
            let members = certain - consistent.certain_objects(&without(&all, *attribute));
            Tally { members, size }.share()
        };
        Ok(all.par_iter().map(significance).collect())
    }

    /// The attributes that every reduct has, which are those with any significance.
    pub fn core(&self, table: &DecisionTable) -> Result<Vec<usize>> {
        let significance = self.significance(table)?;
        Ok((0..significance.len())
            .filter(|&index| significance[index] > Degree::ZERO)
            .collect())
    }
}

impl DecisionTable {
    /// The share of the objects whose class has a single decision value. It is 1 of no objects.
    pub fn dependency(&self) -> Degree {
        let outcomes = Regions::new(self, None, Thresholds::PAWLAK).outcomes();
        let (members, size) = (outcomes.positive.size, outcomes.object_count());
        match size {
            0 => Degree::ONE,
            _ => Tally { members, size }.share(),
        }
    }
}

/// One row for each class of a table, labelled with its single decision or as [`MIXED`].
/// Attributes keep the dependency exactly when they tell all differently labelled rows apart.
struct Consistent {
    table: DecisionTable,
    labels: Vec<u32>,
}

const MIXED: u32 = u32::MAX;

impl Consistent {
    fn of(table: &DecisionTable) -> Self {
        let regions = Regions::new(table, None, Thresholds::PAWLAK);
        let label = |class| match regions.regions[class] {
            Region::Positive => regions.value_index(class) as u32,
            _ => MIXED,
        };
        let sizes = regions.tallies.iter().map(|tally| tally.size).collect();
        Self {
            table: table.gather(&regions.labels.first_rows(), sizes),
            labels: (0..regions.class_count()).map(label).collect(),
        }
    }

    fn greedy(&self, progress: Progress<'_>) -> Result<Vec<usize>> {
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
    fn certain_objects(&self, attributes: &[usize]) -> u64 {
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

fn without(attributes: &[usize], dropped: usize) -> Vec<usize> {
    attributes
        .iter()
        .copied()
        .filter(|&attribute| attribute != dropped)
        .collect()
}
