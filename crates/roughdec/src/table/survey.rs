//! A first pass over the rows, which finds the cut points.

use fuzzy_core::column::{Cell, Dictionary, Entry, Grouping, Value};

use super::schema::Schema;
use crate::Result;
use crate::error::check_length;

/// Surveys rows to turn each automatic or quantile grouping of a [`Schema`] into cuts or
/// categories. Its memory is bounded, and the order of rows and merges does not matter.
///
/// Quantiles are exact up to [`EXACT_VALUES`](Self::EXACT_VALUES) different numbers in a column.
/// Past that, numbers that share their leading digits count as the largest of them.
///
/// ```
/// use roughdec::{Cuts, Grouping, Schema, SchemaAccumulator};
///
/// let mut survey = SchemaAccumulator::new(&Schema::new(["age"], "repaid")?);
/// for age in 1..=100 {
///     survey.add([age, age % 2])?;
/// }
/// assert_eq!(survey.finish()?.groupings()[0], Grouping::Cuts(Cuts::new([25.0, 50.0, 75.0])?));
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SchemaAccumulator {
    pub(super) schema: Schema,
    /// All the texts of a column count as the empty one, and so take no memory.
    pub(super) columns: Vec<Dictionary>,
    /// The row in hand, so that a row of the wrong length leaves no trace.
    pending: Vec<Value>,
}

impl SchemaAccumulator {
    /// The number of different numbers up to which a column's quantiles are exact.
    pub const EXACT_VALUES: usize = Dictionary::EXACT_VALUES;

    /// A survey of no rows.
    pub fn new(schema: &Schema) -> Self {
        Self {
            schema: schema.clone(),
            columns: schema.dictionaries().collect(),
            pending: Vec::new(),
        }
    }

    /// Surveys one row: the attributes, and then the decision.
    ///
    /// # Errors
    ///
    /// If the row has too few or too many cells. It is then left out.
    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Cell>) -> Result<()> {
        let groupings = &self.schema.groupings;
        let read = |(column, cell)| surveyed(&cell, groupings.get(column));
        self.pending.clear();
        self.pending.extend(cells.into_iter().enumerate().map(read));
        check_length("cells", groupings.len(), self.pending.len())?;
        for (dictionary, value) in self.columns.iter_mut().zip(self.pending.drain(..)) {
            count(dictionary, value, 1);
        }
        Ok(())
    }

    /// Surveys some rows column by column, which is the faster way.
    ///
    /// # Errors
    ///
    /// If there are too few or too many columns. They are then left out.
    pub fn add_columns(
        &mut self,
        columns: impl IntoIterator<Item: IntoIterator<Item: Cell>>,
    ) -> Result<()> {
        let columns: Vec<_> = columns.into_iter().collect();
        check_length("columns", self.columns.len(), columns.len())?;
        let dictionaries = self.columns.iter_mut().zip(&self.schema.groupings);
        for ((dictionary, grouping), cells) in dictionaries.zip(columns) {
            self.pending.clear();
            self.pending.extend(
                cells
                    .into_iter()
                    .map(|cell| surveyed(&cell, Some(grouping))),
            );
            self.pending
                .drain(..)
                .for_each(|value| count(dictionary, value, 1));
        }
        Ok(())
    }

    /// Adds the rows that another survey has seen.
    ///
    /// # Errors
    ///
    /// If the schemas differ.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.schema.check_same(&other.schema)?;
        for (ours, theirs) in self.columns.iter_mut().zip(&other.columns) {
            ours.merge(theirs, 0)?;
        }
        Ok(())
    }

    /// The schema, with only cuts and categories.
    ///
    /// # Errors
    ///
    /// If a column's grouping asks for 0 quantiles.
    pub fn finish(mut self) -> Result<Schema> {
        let columns = self.schema.groupings.iter_mut().zip(&self.columns);
        for (grouping, dictionary) in columns.filter(|(grouping, _)| grouping.is_open()) {
            *grouping = dictionary
                .cuts()?
                .map_or(Grouping::Categories, Grouping::Cuts);
        }
        Ok(self.schema)
    }
}

/// Counts equal cells. Text that does not belong is pointed out when the rows are read with cuts.
pub(super) fn count(dictionary: &mut Dictionary, value: Value, cells: u64) {
    let value = match value {
        Value::Missing => return,
        Value::Text(_) => Value::Text(String::new()),
        number => number,
    };
    dictionary.insert(Entry::new(value, cells)).ok();
}

/// Only a column whose cut points are open needs its cells read.
fn surveyed(cell: &impl Cell, grouping: Option<&Grouping>) -> Value {
    match grouping {
        Some(Grouping::Automatic | Grouping::Quantiles(_)) => Value::of(cell),
        _ => Value::Missing,
    }
}
