//! The nodes of a tree, and the questions that they ask.

use std::ops::Range;

use crate::table::Reading;

/// Some of the objects that a tree was fitted to.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Node {
    /// How many objects there are.
    pub(super) size: u64,
    /// How many have each decision value, by its rising index. Values that are not in question, or
    /// that no object has, are left out.
    pub(super) counts: Vec<(u32, u64)>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(super) split: Option<Split>,
}

impl Node {
    pub(super) fn count(&self, value: usize) -> u64 {
        let index = self
            .counts
            .binary_search_by_key(&value, |&(value, _)| value as usize);
        index.map_or(0, |index| self.counts[index].1)
    }
}

/// How a node's objects are divided between its children, which stand side by side after it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Split {
    pub(super) attribute: usize,
    pub(super) question: Question,
    pub(super) first_child: usize,
}

impl Split {
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child..self.first_child + self.question.child_count()
    }

    /// The node that a cell leads to.
    #[inline]
    pub(super) fn child(&self, reading: Reading) -> Option<usize> {
        Some(self.first_child + self.question.child(reading)?)
    }
}

/// Categories are given by their rising indices.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub(super) enum Question {
    /// Numbers up to the cut go to the first child, and the others to the second.
    UpTo { cut: f64, or_missing: bool },
    /// These categories go to the first child, and all others, seen or not, to the second.
    Among(Vec<u32>),
    /// Each of these categories has a child, and any other stays behind. Models of format 1 ask so.
    #[cfg_attr(
        not(feature = "serde"),
        expect(dead_code, reason = "only stored models have it")
    )]
    Which(Vec<u32>),
}

impl Question {
    pub(super) fn child_count(&self) -> usize {
        match self {
            Self::Which(categories) => categories.len(),
            _ => 2,
        }
    }

    /// The child that a cell leads to, counted from the first.
    #[inline]
    pub(super) fn child(&self, reading: Reading) -> Option<usize> {
        let place = |categories: &[u32]| match reading {
            Reading::Category(category) => categories.binary_search(&(category as u32)).ok(),
            _ => None,
        };
        let is_first = match (self, reading) {
            (Self::Which(categories), _) => return place(categories),
            (Self::Among(categories), _) => place(categories).is_some(),
            (Self::UpTo { cut, .. }, Reading::Number(number)) if !number.is_nan() => number <= *cut,
            (Self::UpTo { or_missing, .. }, _) => *or_missing,
        };
        Some(usize::from(!is_first))
    }
}

/// The probability in a node that has `members` among its `size` objects, given that in its parent.
#[inline]
pub(super) fn moved(before: f64, prior_weight: f64, members: f64, size: f64) -> f64 {
    (members + prior_weight * before) / (size + prior_weight)
}
