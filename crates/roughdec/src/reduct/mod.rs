//! Which attributes the decision depends on.

mod consistent;
mod search;

use fuzzy_core::{Degree, Progress, Thresholds};
use rayon::prelude::*;

use self::consistent::{Consistent, without};
use crate::outcomes::rate;
use crate::{DecisionTable, Regions, Result};

/// Finds reducts: sets of attributes that keep the table's [dependency](DecisionTable::dependency),
/// and that lose it without any one of their members. A set is a rising list of attribute indices.
/// Rows whose decision is missing are left out, and a table that fails its
/// [check](DecisionTable::check) is refused.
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
    pub const DEFAULT_LIMIT: usize = search::DEFAULT_LIMIT;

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
    ///
    /// # Errors
    ///
    /// Those of [`DecisionTable::check`], and [`Error::Stopped`](crate::Error::Stopped) if the
    /// progress callback stops the work.
    pub fn greedy(&self, table: &DecisionTable) -> Result<Vec<usize>> {
        Consistent::of(table)?.greedy(self.progress)
    }

    /// Every reduct, the shortest first, and then in lexicographic order. There can be
    /// exponentially many.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) past the [limit](Self::limit) on reducts or on steps,
    /// and those of [`greedy`](Self::greedy).
    pub fn all(&self, table: &DecisionTable) -> Result<Vec<Vec<usize>>> {
        search::all(&Consistent::of(table)?, self.limit, self.progress)
    }

    /// For each attribute, how far the dependency falls without it.
    ///
    /// # Errors
    ///
    /// Those of [`DecisionTable::check`], and [`Error::Stopped`](crate::Error::Stopped) if the
    /// progress callback stops the work.
    pub fn significance(&self, table: &DecisionTable) -> Result<Vec<Degree>> {
        let consistent = Consistent::of(table)?;
        let all: Vec<usize> = (0..table.attribute_count()).collect();
        let (certain, size) = (
            consistent.certain_objects(&all),
            consistent.table.object_count(),
        );
        // An attribute that some reduct does without has no significance.
        let reduct = consistent.greedy(self.progress)?;
        let significance = |attribute: &usize| {
            if !reduct.contains(attribute) {
                return Degree::ZERO;
            }
            let lost = certain - consistent.certain_objects(&without(&all, *attribute));
            Degree::saturating(rate(lost, size))
        };
        Ok(all.par_iter().map(significance).collect())
    }

    /// The attributes that every reduct has, which are those with any significance.
    ///
    /// # Errors
    ///
    /// Those of [`DecisionTable::check`], and [`Error::Stopped`](crate::Error::Stopped) if the
    /// progress callback stops the work.
    pub fn core(&self, table: &DecisionTable) -> Result<Vec<usize>> {
        let significance = self.significance(table)?;
        Ok((0..significance.len())
            .filter(|&index| significance[index] > Degree::ZERO)
            .collect())
    }
}

impl DecisionTable {
    /// The share of the objects whose class has a single decision value. It is 1 for an empty table.
    /// Objects whose decision is missing do not count.
    pub fn dependency(&self) -> Degree {
        let outcomes = Regions::new(self, None, Thresholds::PAWLAK).outcomes();
        match outcomes.object_count() {
            0 => Degree::ONE,
            objects => Degree::saturating(rate(outcomes.positive.size, objects)),
        }
    }

    /// The part of the [dependency](Self::dependency) that rests on [small](Regions::LEAST_EVIDENCE)
    /// classes, which often have a single decision value by chance. Ask it of a reduct's attributes.
    pub fn dependency_in_small_classes(&self) -> Degree {
        let regions = Regions::new(self, None, Thresholds::PAWLAK);
        let (all, supported) = (regions.outcomes(), regions.supported_outcomes());
        Degree::saturating(rate(
            all.positive.size - supported.positive.size,
            all.object_count(),
        ))
    }
}
