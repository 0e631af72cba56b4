//! Growing a tree that is too large, always at the leaf that gains most.
//!
//! The rows are sorted once by each attribute. A split divides each of these lists and keeps its
//! order, so a node's rows are the same range of every list, and nothing is sorted again.

use std::ops::Range;

use rayon::prelude::*;

use super::node::{Question, Split};
use super::question::{self, Labelled};
use crate::DecisionTable;
use crate::table::Column;

/// A node of a growing tree. Parents come before their children.
pub(super) struct Shoot {
    /// How many of its objects have each label.
    pub(super) counts: Vec<f64>,
    pub(super) split: Option<Split>,
}

impl Shoot {
    pub(super) fn size(&self) -> f64 {
        self.counts.iter().sum()
    }

    pub(super) fn children(&self) -> Range<usize> {
        self.split.as_ref().map_or(0..0, Split::children)
    }
}

/// A leaf that can be split.
struct Bud {
    node: usize,
    rows: Range<usize>,
    gain: f64,
    attribute: usize,
    question: Question,
}

/// A table, ready for growing trees on any of its objects.
pub(super) struct Grower<'t> {
    columns: &'t [Column],
    /// The rows in the order of each column.
    sorted: Vec<Vec<u32>>,
    /// With a target, 0 for a member and 1 for any other. Without, the index of the decision.
    labels: Vec<u32>,
    pub(super) label_count: usize,
    /// How many objects each row stands for.
    pub(super) weights: Vec<f64>,
}

impl<'t> Grower<'t> {
    /// Four times the rules that are kept, so that pruning has a choice.
    const MOST_LEAVES: usize = 128;

    pub(super) fn new(table: &'t DecisionTable, target: Option<usize>) -> Self {
        let sort = |column: &Column| {
            let codes = column.finest_digits().0.iter().zip(0..);
            let mut keys: Vec<u64> = codes
                .map(|(code, row)| u64::from(code) << 32 | row)
                .collect();
            keys.sort_unstable();
            keys.into_iter().map(|key| key as u32).collect()
        };
        let label = |code: u32| target.map_or(code, |target| u32::from(code as usize != target));
        Self {
            columns: table.conditions(),
            sorted: table.conditions().par_iter().map(sort).collect(),
            labels: table.decisions().codes.iter().map(label).collect(),
            label_count: target.map_or(table.decisions().value_count(), |_| 2),
            weights: (0..table.row_count())
                .map(|row| table.count(row) as f64)
                .collect(),
        }
    }

    /// Grows a tree on this many objects of each row.
    pub(super) fn grow(&self, weights: &[f64]) -> Vec<Shoot> {
        let objects = Labelled {
            labels: &self.labels,
            weights,
        };
        let has_weight = |row: &u32| weights[*row as usize] > 0.0;
        let weighted = |rows: &Vec<u32>| rows.iter().copied().filter(has_weight).collect();
        let mut sorted: Vec<Vec<u32>> = self.sorted.iter().map(weighted).collect();
        let all: Vec<u32> = (0..weights.len() as u32).filter(has_weight).collect();
        let mut shoots = vec![self.shoot(&all, weights)];
        let mut buds = Vec::from_iter(self.bud(&shoots, 0..all.len(), &sorted, objects));
        let mut is_first = vec![false; weights.len()];
        for _ in 1..Self::MOST_LEAVES {
            buds.sort_by(|a, b| a.gain.total_cmp(&b.gain));
            let Some(Bud {
                node,
                rows,
                attribute,
                question,
                ..
            }) = buds.pop()
            else {
                break;
            };
            let mut middle = rows.start;
            for &row in &sorted[attribute][rows.clone()] {
                let reading = self.columns[attribute].reading(row as usize);
                is_first[row as usize] = question.child(reading) == Some(0);
                middle += usize::from(is_first[row as usize]);
            }
            (sorted.par_iter_mut()).for_each(|sorted| divide(&mut sorted[rows.clone()], &is_first));
            let first_child = shoots.len();
            shoots[node].split = Some(Split {
                attribute,
                question,
                first_child,
            });
            for rows in [rows.start..middle, middle..rows.end] {
                shoots.push(self.shoot(&sorted[attribute][rows.clone()], weights));
                buds.extend(self.bud(&shoots, rows, &sorted, objects));
            }
        }
        shoots
    }

    /// For each node, how many objects of each label reach it, given this many of each row.
    pub(super) fn count(&self, shoots: &[Shoot], weights: &[f64]) -> Vec<Vec<f64>> {
        let mut counts = vec![vec![0.0; self.label_count]; shoots.len()];
        for (row, &weight) in weights
            .iter()
            .enumerate()
            .filter(|(_, weight)| **weight > 0.0)
        {
            let next = |&node: &usize| {
                let split = shoots[node].split.as_ref()?;
                split.child(self.columns[split.attribute].reading(row))
            };
            for node in std::iter::successors(Some(0), next) {
                counts[node][self.labels[row] as usize] += weight;
            }
        }
        counts
    }

    fn shoot(&self, rows: &[u32], weights: &[f64]) -> Shoot {
        let mut counts = vec![0.0; self.label_count];
        for &row in rows {
            counts[self.labels[row as usize] as usize] += weights[row as usize];
        }
        Shoot {
            counts,
            split: None,
        }
    }

    /// The best split of the newest node, by the first attribute in a tie.
    fn bud(
        &self,
        shoots: &[Shoot],
        rows: Range<usize>,
        sorted: &[Vec<u32>],
        objects: Labelled<'_>,
    ) -> Option<Bud> {
        let (node, counts) = (shoots.len() - 1, &shoots.last()?.counts);
        counts.iter().filter(|&&count| count > 0.0).nth(1)?;
        let ask = |(attribute, sorted): (usize, &Vec<u32>)| {
            let column = &self.columns[attribute];
            let (gain, question) = question::best(column, &sorted[rows.clone()], objects, counts)?;
            let rows = rows.clone();
            Some(Bud {
                node,
                rows,
                gain,
                attribute,
                question,
            })
        };
        let order = |a: &Bud, b: &Bud| {
            a.gain
                .total_cmp(&b.gain)
                .then(b.attribute.cmp(&a.attribute))
        };
        sorted.par_iter().enumerate().filter_map(ask).max_by(order)
    }
}

/// Moves the rows of the first side to the front, and keeps the order within each side.
fn divide(rows: &mut [u32], is_first: &[bool]) {
    let mut second = vec![0; rows.len()];
    let mut firsts = 0;
    for index in 0..rows.len() {
        // Writing to both sides saves a branch that could not be predicted.
        let row = rows[index];
        (rows[firsts], second[index - firsts]) = (row, row);
        firsts += usize::from(is_first[row as usize]);
    }
    let seconds = rows.len() - firsts;
    rows[firsts..].copy_from_slice(&second[..seconds]);
}
