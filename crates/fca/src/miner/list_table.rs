//! A sparse subproblem: weighted rows of column numbers.

use std::ops::Range;
use std::sync::Arc;

use crate::concept::Legend;

/// The objects of one concept, as lists of columns in no order.
///
/// The columns below `candidates` may join the intent, and are numbered from the most frequent.
/// The others are barred.
pub(super) struct ListTable {
    pub(super) legend: Arc<Legend>,
    pub(super) candidates: usize,
    pub(super) items: Vec<u32>,
    pub(super) spans: Vec<Range<usize>>,
    pub(super) weights: Vec<u32>,
}

impl ListTable {
    pub(super) fn row(&self, index: usize) -> &[u32] {
        &self.items[self.spans[index].clone()]
    }
}
