//! The rows of a table that its attributes cannot tell apart.

use crate::DecisionTable;
use crate::table::{Column, Labels};

/// The indiscernibility classes of a table: its rows, grouped by their attributes. Classes are
/// numbered in the order of their first rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classes {
    labels: Labels,
    sizes: Vec<u64>,
}

impl Classes {
    /// The number of classes.
    pub fn class_count(&self) -> usize {
        self.labels.count
    }

    /// The class of each row.
    pub fn of_rows(&self) -> &[u32] {
        &self.labels.of_row
    }

    /// The number of objects in each class.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The rows of each class.
    pub fn rows(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.class_count()];
        for (row, &class) in self.of_rows().iter().enumerate() {
            rows[class as usize].push(row);
        }
        rows
    }
}

impl DecisionTable {
    /// The classes of rows that the attributes cannot tell apart, in time linear in the cells.
    pub fn classes(&self) -> Classes {
        let labels = self.labels();
        let sizes = labels.sizes(self.counts());
        Classes { labels, sizes }
    }

    pub(crate) fn labels(&self) -> Labels {
        Labels::of(
            self.row_count(),
            self.conditions().iter().map(Column::digits),
        )
    }
}
