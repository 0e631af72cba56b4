//! The categories of one column, and how new cells fall into them.

use fuzzy_core::Cuts;
use fuzzy_core::column::{Cell, Fault, Grouping, Refusal, Value};

use crate::Result;

/// A column of a table, the decision included: its name, and the categories of its cells.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Attribute {
    pub(super) name: String,
    pub(super) grouping: Grouping,
    pub(super) values: Vec<Value>,
}

impl Attribute {
    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cut points, if the column's numbers are grouped into intervals.
    pub fn cuts(&self) -> Option<&Cuts> {
        self.grouping.cuts()
    }

    /// The categories in rising order, with the missing value last. An interval is its
    /// [label](Cuts::labels).
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The index of a category. Letter case is overlooked where that leaves one candidate.
    pub(crate) fn find(&self, value: &Value) -> Option<usize> {
        match (self.cuts(), self.values.binary_search(value)) {
            (None, Ok(index)) => Some(index),
            // A long list would make each unseen value slow, and is no list of words anyway.
            (None, Err(_)) if self.values.len() > 256 => None,
            _ => value.find_among(&self.values),
        }
    }

    /// The index of the category that a new cell falls into, if the column has it.
    pub(crate) fn read(&self, cell: &impl Cell) -> Result<Option<usize>> {
        Ok(match &self.grouping {
            Grouping::Cuts(cuts) => match self.number(cell)? {
                Some(number) => Some(cuts.interval(number)?),
                None => self.find(&Value::Missing),
            },
            Grouping::Codes => self.find(&Value::as_written(cell)),
            _ => self.find(&Value::of(cell)),
        })
    }

    /// The number in a new cell, or `None` if it is missing. Text is refused.
    #[inline]
    pub(crate) fn number(&self, cell: &impl Cell) -> Result<Option<f64>> {
        match Value::of(cell) {
            Value::Text(value) => {
                Err(Refusal::new(&self.name, None, Fault::NotANumber { value }).into())
            }
            value => Ok(value.number()),
        }
    }
}
