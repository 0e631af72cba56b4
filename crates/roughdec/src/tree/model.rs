//! Following a row down a tree.

use std::ops::Range;

use fuzzy_core::Thresholds;

use super::node::{Node, moved};
use crate::estimate::Estimate;
use crate::table::Reading;

/// A probability starts at the base rate, and each node on a row's way moves it towards the share
/// among its own objects.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tree {
    /// Level by level, from the root.
    pub(super) nodes: Vec<Node>,
    /// How many objects the estimate of a node counts for within its children.
    pub(super) prior_weight: f64,
    /// Whether it describes its table exactly, as a model of format 1 does. Such a tree decides under
    /// Pawlak's thresholds, by the plain share in a row's last node. No other is ever certain.
    pub(crate) is_exact: bool,
}

/// The nodes that a row passes, from the root.
#[derive(Clone)]
pub(crate) struct Way<'a> {
    pub(super) nodes: Vec<&'a Node>,
    prior_weight: f64,
    /// How close to 0 or 1 a probability may be.
    margin: f64,
}

impl Tree {
    /// The way of a row that has answered nothing yet.
    pub(super) fn start(&self, thresholds: Thresholds) -> Way<'_> {
        let is_plain = self.is_exact && thresholds == Thresholds::PAWLAK;
        Way {
            nodes: vec![&self.nodes[0]],
            prior_weight: if is_plain { 0.0 } else { self.prior_weight },
            margin: if self.is_exact { 0.0 } else { 1e-9 },
        }
    }

    /// The way of a row, with a reading for each attribute.
    pub(crate) fn way(&self, readings: &[Reading], thresholds: Thresholds) -> Way<'_> {
        let next = |node: &&Node| {
            let split = node.split.as_ref()?;
            Some(&self.nodes[split.child(readings[split.attribute])?])
        };
        let mut way = self.start(thresholds);
        way.nodes
            .extend(std::iter::successors(next(&way.nodes[0]), next));
        way
    }

    /// Whether this is a tree, whose questions suit the attributes and whose counts add up.
    #[cfg(feature = "serde")]
    pub(crate) fn is_sound(&self, attributes: &[crate::Attribute], values: Range<usize>) -> bool {
        use super::node::Question;
        let are_indices = |indices: &[u32], count: usize| {
            indices.is_sorted_by(|a, b| a < b)
                && indices.iter().all(|&index| (index as usize) < count)
        };
        let mut reached = 1;
        let is_sound = |(index, node): (usize, &Node)| {
            let (counted_values, counts): (Vec<u32>, Vec<u64>) =
                node.counts.iter().copied().unzip();
            let counted = counts.into_iter().fold(0, u64::saturating_add);
            let is_split_sound = node.split.as_ref().is_none_or(|split| {
                let suits = attributes.get(split.attribute).is_some_and(|attribute| {
                    match &split.question {
                        Question::UpTo { cut, .. } => attribute.has_numbers() && cut.is_finite(),
                        Question::Among(categories) | Question::Which(categories) => {
                            !attribute.has_numbers()
                                && are_indices(categories, attribute.values().len())
                        }
                    }
                });
                let is_next = index < reached && split.first_child == reached;
                reached += split.question.child_count();
                suits && is_next
            });
            is_split_sound
                && are_indices(&counted_values, values.end)
                && counted.max(1) <= node.size
        };
        self.nodes.iter().enumerate().all(is_sound)
            && reached == self.nodes.len()
            && (0.0..1e6).contains(&self.prior_weight)
    }
}

impl Way<'_> {
    /// The probabilities of these decision values at the end of the way.
    pub(crate) fn estimate(&self, values: Range<usize>) -> Estimate {
        let probability = |value| {
            self.probability(value)
                .clamp(self.margin, 1.0 - self.margin)
        };
        Estimate {
            probabilities: values.map(probability).collect(),
            support: self.support(),
            is_unknown: self.support() == 0,
        }
    }

    fn probability(&self, value: usize) -> f64 {
        let (root, others) = (self.nodes[0], &self.nodes[1..]);
        others.iter().fold(
            root.count(value) as f64 / root.size as f64,
            |before, node| {
                moved(
                    before,
                    self.prior_weight,
                    node.count(value) as f64,
                    node.size as f64,
                )
            },
        )
    }

    /// The objects in the last node, or 0 if the row had no answer to the first question.
    fn support(&self) -> u64 {
        match self.nodes[..] {
            [.., _, last] => last.size,
            [root] if root.split.is_none() => root.size,
            _ => 0,
        }
    }
}
