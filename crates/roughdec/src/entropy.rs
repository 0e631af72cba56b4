//! Choosing the attribute that best separates labelled rows. Reducts, rules and the classifier all
//! grow by this step.
//!
//! An attribute splits each class into parts. With f(n) = n·log₂ n, the entropy that it leaves is
//! Σ f(size of a part) − Σ f(count of one label in a part), in bits over all objects. Both are sums
//! over the classes, and a class with one label adds the same to each. So only mixed classes are
//! kept, and one sweep over such a class scores every attribute.

use std::mem::take;
use std::sync::LazyLock;

use fuzzy_core::Progress;
use rayon::prelude::*;

use crate::table::Codes;
use crate::{DecisionTable, Result};

/// The classes that still hold more than one label. Within each, the rows are sorted by label.
#[derive(Clone, Debug, Default)]
pub(crate) struct MixedClasses {
    rows: Vec<u32>,
    ends: Vec<usize>,
}

impl MixedClasses {
    /// All rows as one class, if they are mixed.
    pub(crate) fn whole(labels: &[u32]) -> Self {
        let mut classes = Self::default();
        classes.push_if_mixed(&rows_by_label(labels), labels);
        classes
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.ends.len()).map(|index| self.class(index))
    }

    /// What stays mixed once the rows are told apart by one more column.
    pub(crate) fn split(&self, codes: &Codes, labels: &[u32]) -> Self {
        let mut parts = Self::default();
        let mut sorted = Vec::new();
        for class in self.iter() {
            class.clone_into(&mut sorted);
            for part in split(&mut sorted, codes) {
                parts.push_if_mixed(part, labels);
            }
        }
        parts
    }

    fn class(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.rows[start..self.ends[index]]
    }

    fn push_if_mixed(&mut self, rows: &[u32], labels: &[u32]) {
        if is_mixed(rows, labels) {
            self.rows.extend(rows);
            self.ends.push(self.rows.len());
        }
    }
}

pub(crate) fn rows_by_label(labels: &[u32]) -> Vec<u32> {
    let mut rows: Vec<u32> = (0..labels.len() as u32).collect();
    rows.sort_by_key(|&row| labels[row as usize]);
    rows
}

/// Whether rows that are sorted by label have more than one.
pub(crate) fn is_mixed(rows: &[u32], labels: &[u32]) -> bool {
    let label = |row: &u32| labels[*row as usize];
    rows.first().map(label) != rows.last().map(label)
}

/// The runs of rows with one code. Each keeps its rows in their order.
pub(crate) fn split<'r>(rows: &'r mut [u32], codes: &Codes) -> impl Iterator<Item = &'r mut [u32]> {
    let code = |row: &u32| codes.at(*row as usize);
    rows.sort_by_key(code);
    rows.chunk_by_mut(move |a, b| code(a) == code(b))
}

/// A table laid out row by row, so that one sweep over a class scores every attribute.
pub(crate) struct Scorer<'a> {
    table: &'a DecisionTable,
    labels: &'a [u32],
    /// For each cell, its place in a list of the values of all attributes.
    slots: Vec<u32>,
    /// Where each attribute's values start in that list, and then its length.
    starts: Vec<usize>,
}

/// Sums of n·log₂ n, from which the conditional entropies follow, with the space to count in.
pub(crate) struct Scores {
    /// Over the classes as they are.
    whole: i64,
    /// For each attribute, over the parts into which it splits them.
    parts: Vec<i64>,
    /// For each attribute, over the labels within those parts.
    labelled_parts: Vec<i64>,
    in_run: Vec<u64>,
    in_class: Vec<u64>,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(table: &'a DecisionTable, labels: &'a [u32]) -> Self {
        let columns = table.conditions();
        let mut starts = vec![0];
        for column in columns {
            starts.push(starts[starts.len() - 1] + column.value_count());
        }
        let digits: Vec<(&Codes, u32)> = (columns.iter().zip(&starts))
            .map(|(column, &start)| (&*column.codes, start as u32))
            .collect();
        let mut slots = Vec::with_capacity(labels.len() * columns.len());
        for row in 0..labels.len() {
            slots.extend(digits.iter().map(|(codes, start)| start + codes.at(row)));
        }
        Self {
            table,
            labels,
            slots,
            starts,
        }
    }

    /// Attributes in the order of least conditional entropy, the first of them in a tie, until none
    /// is left that splits a mixed class.
    pub(crate) fn greedy_order(&self, progress: Progress<'_>) -> Result<Vec<usize>> {
        let mut order = Vec::new();
        let mut classes = MixedClasses::whole(self.labels);
        loop {
            progress.report("attributes", order.len() as u64, None)?;
            let scores = (0..classes.ends.len())
                .into_par_iter()
                .fold(
                    || self.scores(),
                    |mut scores, index| {
                        self.add(&mut scores, classes.class(index));
                        scores
                    },
                )
                .reduce_with(Scores::merge);
            let Some(best) = scores.and_then(|mut scores| scores.take_best()) else {
                return Ok(order);
            };
            order.push(best);
            classes = classes.split(&self.table.conditions()[best].codes, self.labels);
        }
    }

    /// The scores of no classes.
    pub(crate) fn scores(&self) -> Scores {
        let attributes = self.table.attribute_count();
        Scores {
            whole: 0,
            parts: vec![0; attributes],
            labelled_parts: vec![0; attributes],
            in_run: vec![0; self.starts[attributes]],
            in_class: vec![0; self.starts[attributes]],
        }
    }

    /// Scores one class, whose rows are sorted by label.
    pub(crate) fn add(&self, scores: &mut Scores, class: &[u32]) {
        let small = &*SMALL;
        let (in_run, in_class) = (&mut scores.in_run[..], &mut scores.in_class[..]);
        let mut size = 0;
        for run in class.chunk_by(|&a, &b| self.labels[a as usize] == self.labels[b as usize]) {
            for &row in run {
                let count = self.table.count(row as usize);
                size += count;
                for &slot in self.slots_of(row) {
                    in_run[slot as usize] += count;
                }
            }
            self.sum_over_slots(run, &mut scores.labelled_parts, |slot| {
                let count = take(&mut in_run[slot]);
                in_class[slot] += count;
                n_log_n(small, count)
            });
        }
        self.sum_over_slots(class, &mut scores.parts, |slot| {
            n_log_n(small, take(&mut in_class[slot]))
        });
        scores.whole += n_log_n(small, size);
    }

    #[inline]
    fn slots_of(&self, row: u32) -> &[u32] {
        let attributes = self.starts.len() - 1;
        &self.slots[row as usize * attributes..][..attributes]
    }

    /// Adds up `term` for each attribute, over the slots that `rows` have or over all slots,
    /// whichever are fewer. It must give 0 for a slot that is empty or has been visited.
    #[inline]
    fn sum_over_slots(&self, rows: &[u32], sums: &mut [i64], mut term: impl FnMut(usize) -> i64) {
        if rows.len() * sums.len() <= self.starts[sums.len()] {
            for &row in rows {
                for (sum, &slot) in sums.iter_mut().zip(self.slots_of(row)) {
                    *sum += term(slot as usize);
                }
            }
        } else {
            for (sum, slots) in sums.iter_mut().zip(self.starts.windows(2)) {
                *sum += (slots[0]..slots[1]).map(&mut term).sum::<i64>();
            }
        }
    }
}

impl Scores {
    /// The attribute that leaves the least entropy, among those that split anything. The scores
    /// start again from nothing.
    pub(crate) fn take_best(&mut self) -> Option<usize> {
        let best = (0..self.parts.len())
            .filter(|&attribute| self.parts[attribute] < self.whole)
            .min_by_key(|&attribute| self.parts[attribute] - self.labelled_parts[attribute]);
        self.whole = 0;
        self.parts.fill(0);
        self.labelled_parts.fill(0);
        best
    }

    fn merge(mut self, other: Self) -> Self {
        self.whole += other.whole;
        for attribute in 0..self.parts.len() {
            self.parts[attribute] += other.parts[attribute];
            self.labelled_parts[attribute] += other.labelled_parts[attribute];
        }
        self
    }
}

/// n·log₂ n for the small counts that most parts have.
type Small = [i64; 1024];

static SMALL: LazyLock<Small> = LazyLock::new(|| std::array::from_fn(|n| fixed_point(n as u64)));

#[inline]
fn n_log_n(small: &Small, n: u64) -> i64 {
    match small.get(usize::try_from(n).unwrap_or(usize::MAX)) {
        Some(&known) => known,
        None => fixed_point(n),
    }
}

/// n·log₂ n in units of 2⁻¹⁶. Integers add up alike in any order, so neither threads nor the order
/// of rows can change which attribute wins.
#[cold]
fn fixed_point(n: u64) -> i64 {
    (n as f64 * (n.max(1) as f64).log2() * 65_536.0).round() as i64
}
