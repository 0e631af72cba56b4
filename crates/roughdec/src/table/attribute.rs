//! The categories of one column, and how new cells fall into them.

use fuzzy_core::Cuts;
use fuzzy_core::column::{Cell, Fault, Grouping, Refusal, Value};

use crate::Result;

/// A column of a table, the decision included: its name, and the categories of its cells.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Unchecked")
)]
pub struct Attribute {
    pub(super) name: String,
    pub(super) grouping: Grouping,
    pub(super) values: Vec<Value>,
    pub(super) has_numbers: bool,
}

/// What a model sees in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reading {
    /// In an attribute that [has numbers](Attribute::has_numbers). NaN is the missing value.
    Number(f64),
    /// In any other, the index of a value, which may be the missing one.
    Category(usize),
    /// A category that the table did not have.
    Unseen,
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

    /// Whether a model reads the cells as numbers, and finds its own cut points among them.
    pub fn has_numbers(&self) -> bool {
        self.has_numbers
    }

    /// What a model sees in a new cell. Text among measurements is refused.
    #[inline]
    pub(crate) fn reading(&self, cell: &impl Cell) -> Result<Reading> {
        if !self.has_numbers {
            return Ok(self.read(cell)?.map_or(Reading::Unseen, Reading::Category));
        }
        match self.number(cell) {
            Err(_) if self.cuts().is_none() => Ok(Reading::Unseen),
            number => Ok(Reading::Number(number?.unwrap_or(f64::NAN))),
        }
    }

    /// The grouping that reads other cells as this column's were read.
    pub(crate) fn settled_grouping(&self) -> Grouping {
        match &self.grouping {
            Grouping::Automatic => Grouping::Categories,
            settled => settled.clone(),
        }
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

    /// The index of a category that someone typed. One such as `2.0` is a code if the column has
    /// that one, and otherwise a number.
    pub(crate) fn find_typed(&self, value: &Value) -> Option<usize> {
        self.find(value)
            .or_else(|| self.find(&value.text()?.value()))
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
    fn number(&self, cell: &impl Cell) -> Result<Option<f64>> {
        match Value::of(cell) {
            Value::Text(value) => {
                Err(Refusal::new(&self.name, None, Fault::NotANumber { value }).into())
            }
            value => Ok(value.number()),
        }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    name: String,
    grouping: Grouping,
    values: Vec<Value>,
    #[serde(default)]
    has_numbers: bool,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Attribute {
    type Error = crate::Error;

    fn try_from(stored: Unchecked) -> Result<Self> {
        let values: Vec<Value> = stored.values.iter().map(Value::of).collect();
        let is_in_order = match stored.grouping.cuts() {
            Some(cuts) => {
                let known = values.strip_suffix(&[Value::Missing]).unwrap_or(&values);
                known
                    .iter()
                    .cloned()
                    .eq(cuts.labels().into_iter().map(Value::Text))
            }
            None => values.is_sorted_by(|a, b| a < b),
        };
        if !is_in_order {
            return Err(crate::Error::Damaged {
                fault: "the values of a column are repeated or out of order",
            });
        }
        Ok(Self {
            name: stored.name,
            grouping: stored.grouping,
            values,
            has_numbers: stored.has_numbers,
        })
    }
}
