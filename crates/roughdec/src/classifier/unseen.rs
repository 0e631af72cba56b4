//! Values of new rows that a classifier has never met.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Attribute, Error, Value};

/// The cells of one column whose values no training row had.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unseen {
    /// How many objects have such a cell.
    pub objects: u64,
    /// The first twenty of their values in sorted order.
    pub values: BTreeSet<Value>,
}

impl Unseen {
    /// Counts objects with an unseen value into the entry of their column.
    pub(crate) fn count(
        columns: &mut BTreeMap<String, Self>,
        column: &str,
        value: Value,
        objects: u64,
    ) {
        let unseen = columns.entry(column.to_owned()).or_default();
        unseen.objects += objects;
        unseen.values.insert(value);
        if unseen.values.len() > 20 {
            unseen.values.pop_last();
        }
    }

    /// The error for these values, where they were found in the column of `decision`.
    pub(crate) fn foreign_to(&self, decision: &Attribute) -> Error {
        Error::ForeignDecisions {
            found: self.values.iter().map(Value::to_string).collect(),
            known: decision.values().iter().map(Value::to_string).collect(),
        }
    }
}
