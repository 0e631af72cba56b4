//! Opening a model of format 1 as a tree.
//!
//! Such a model holds the counts of its table, on attributes in a fixed order. A row followed that
//! order for as long as its description had been seen. That is the way down the tree of all those
//! descriptions, so the tree gives the same answers.

use std::collections::{BTreeMap, VecDeque};

use super::model::Tree;
use super::node::{Node, Question, Split};
use crate::error::{check_index, check_length};
use crate::{Attribute, DecisionTable, Error, Result};

/// The prior weight of every model of format 1.
const PRIOR_WEIGHT: f64 = 2.0;

#[derive(serde::Deserialize)]
pub(crate) struct Format1Table {
    /// The attributes in order, and then the decision.
    columns: Vec<Format1Column>,
    counts: Vec<u64>,
}

#[derive(serde::Deserialize)]
struct Format1Column {
    #[serde(flatten)]
    attribute: Attribute,
    /// For each row, the index of its value.
    rows: Vec<u32>,
}

impl Format1Table {
    /// The tree, the attributes that it asks about, and the decision.
    pub(crate) fn migrate(mut self) -> Result<(Tree, Vec<Attribute>, Attribute)> {
        for column in &self.columns {
            check_length("rows", self.counts.len(), column.rows.len())?;
            let highest = column.rows.iter().max().copied().unwrap_or(0);
            check_index("value", highest as usize, column.attribute.values().len())?;
        }
        let objects = self.counts.iter().copied().fold(0, u64::saturating_add);
        let are_counts =
            !self.counts.contains(&0) && (1..=DecisionTable::MOST_OBJECTS).contains(&objects);
        let Some(decision) = self.columns.pop().filter(|_| are_counts) else {
            return Err(Error::Damaged {
                fault: "it has no decision, or its counts are out of range",
            });
        };

        let mut nodes = Vec::new();
        let mut waiting = VecDeque::from([(0, Vec::from_iter(0..self.counts.len()))]);
        while let Some((attribute, mut rows)) = waiting.pop_front() {
            let mut counts = BTreeMap::new();
            for &row in &rows {
                *counts.entry(decision.rows[row]).or_default() += self.counts[row];
            }
            let split = self.columns.get(attribute).map(|column: &Format1Column| {
                let (first_child, mut categories) = (nodes.len() + 1 + waiting.len(), Vec::new());
                rows.sort_unstable_by_key(|&row| column.rows[row]);
                for alike in rows.chunk_by(|&a, &b| column.rows[a] == column.rows[b]) {
                    categories.push(column.rows[alike[0]]);
                    waiting.push_back((attribute + 1, alike.to_vec()));
                }
                let question = Question::Which(categories);
                Split {
                    attribute,
                    question,
                    first_child,
                }
            });
            let (size, counts) = (counts.values().sum(), counts.into_iter().collect());
            nodes.push(Node {
                size,
                counts,
                split,
            });
        }
        let attributes = self.columns.into_iter().map(|column| column.attribute);
        let tree = Tree {
            nodes,
            prior_weight: PRIOR_WEIGHT,
            is_exact: true,
        };
        Ok((tree, attributes.collect(), decision.attribute))
    }
}
