//! Decision tables, and the ways to build one.

mod accumulator;
mod builder;
mod column;
mod dictionary;
mod schema;
mod spellings;
#[cfg(feature = "serde")]
mod stored;
mod survey;

use std::sync::Arc;

use fuzzy_core::Share;
use ndarray::ArrayView2;

pub use self::accumulator::TableAccumulator;
pub use self::builder::TableBuilder;
pub use self::column::Attribute;
pub(crate) use self::column::{Codes, Column};
pub use self::schema::{Grouping, Schema};
pub(crate) use self::schema::{check_distinct, position};
#[cfg(feature = "serde")]
pub(crate) use self::stored::{StoredTable, Version};
pub use self::survey::SchemaAccumulator;
use crate::classes::{Labels, sorted_rows};
use crate::error::check_index;
use crate::{Cell, Error, Result, Value};

/// Objects described by attributes, each with a decision.
///
/// Each row is one object, unless the table comes from a [`TableAccumulator`]: then a row stands
/// for all the objects that equal it, and every share and support counts them all.
#[derive(Clone, Debug, PartialEq)]
pub struct DecisionTable {
    /// The attributes, and then the decision.
    columns: Vec<Column>,
    /// How many objects each row stands for, if not always one.
    counts: Option<Arc<[u64]>>,
}

impl DecisionTable {
    /// The most rows that a table holds.
    pub const MOST_ROWS: usize = u32::MAX as usize - 1;

    /// The most objects that its rows may stand for, which keeps every sum exact.
    pub const MOST_OBJECTS: u64 = 1 << 40;

    /// The table of `rows`, whose cells are the attributes and then the decision. The rows are read
    /// again if a column needs quantiles.
    pub fn from_rows<Rows>(schema: &Schema, rows: Rows) -> Result<Self>
    where
        Rows: IntoIterator<IntoIter: Clone, Item: IntoIterator<Item: Cell>>,
    {
        let rows = rows.into_iter();
        let build = |schema: &Schema| {
            let mut builder = TableBuilder::new(schema);
            rows.clone().try_for_each(|cells| builder.add(cells))?;
            Ok(builder.finish())
        };
        match build(schema) {
            Err(Error::Measurements { .. }) => {
                let mut survey = SchemaAccumulator::new(schema);
                for (cells, row) in rows.clone().zip(0..) {
                    survey.add(cells).map_err(|error| error.in_row(row))?;
                }
                build(&survey.finish()?)
            }
            built => built,
        }
    }

    /// The table of an array with a row for each object, and the decision in its last column.
    pub fn from_array(schema: &Schema, cells: ArrayView2<'_, impl Cell>) -> Result<Self> {
        Self::from_rows(schema, cells.rows())
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.columns[0].codes.len()
    }

    /// The number of objects that the rows stand for.
    pub fn object_count(&self) -> u64 {
        self.counts()
            .map_or(self.row_count() as u64, |counts| counts.iter().sum())
    }

    /// The number of attributes, without the decision.
    pub fn attribute_count(&self) -> usize {
        self.columns.len() - 1
    }

    /// The attributes, without the decision.
    pub fn attributes(&self) -> impl ExactSizeIterator<Item = &Attribute> {
        self.conditions().iter().map(|column| &*column.attribute)
    }

    /// The decision column.
    pub fn decision(&self) -> &Attribute {
        &self.decisions().attribute
    }

    /// The categories of one row, with the decision last, if there is such a row.
    pub fn row(&self, row: usize) -> Option<Vec<&Value>> {
        let values = self.columns.iter().map(|column| column.value(row));
        (row < self.row_count()).then(|| values.collect())
    }

    /// The schema that reads other rows as these were read, with the same cut points.
    pub fn schema(&self) -> Schema {
        let heading = |Column { attribute, .. }: &Column| {
            let cuts = attribute.cuts().cloned();
            (
                attribute.name.clone(),
                cuts.map_or(Grouping::Categories, Grouping::Cuts),
            )
        };
        let (names, groupings) = self.columns.iter().map(heading).unzip();
        Schema { names, groupings }
    }

    /// For each column, the decision included, the number of objects whose value is missing.
    pub fn missing_counts(&self) -> Vec<u64> {
        let missing = |column: &Column| match column.attribute.values.last() {
            Some(Value::Missing) => (0..self.row_count())
                .filter(|&row| column.codes.at(row) as usize + 1 == column.value_count())
                .map(|row| self.count(row))
                .sum(),
            _ => 0,
        };
        self.columns.iter().map(missing).collect()
    }

    /// The same rows, with only the attributes of these names. No cell is copied.
    pub fn select(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let known: Vec<&str> = self.attributes().map(Attribute::name).collect();
        let find = |name| position("attributes", &known, AsRef::as_ref(&name));
        self.select_indices(&names.into_iter().map(find).collect::<Result<Vec<_>>>()?)
    }

    /// The same rows, with only the attributes at these indices, such as those of a reduct.
    pub fn select_indices(&self, attributes: &[usize]) -> Result<Self> {
        let mut columns = Vec::new();
        for &index in attributes {
            check_index("attribute", index, self.attribute_count())?;
            columns.push(self.columns[index].clone());
        }
        columns.push(self.decisions().clone());
        let counts = self.counts.clone();
        let table = Self { columns, counts };
        check_distinct(&table.schema().names)?;
        Ok(table)
    }

    /// Draws `held_out` of the objects at random, rounded up. Returns the table of the others, and
    /// then that of the drawn ones. One seed always draws the same objects. The time follows the
    /// number of objects, not of rows.
    pub fn split(&self, held_out: Share, seed: u64) -> (Self, Self) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut left = self.object_count();
        let mut wanted = held_out.ceil_of(left as usize) as u64;
        let mut sides: [(Vec<u32>, Vec<u64>); 2] = Default::default();
        for row in 0..self.row_count() {
            let mut drawn = 0;
            for _ in 0..self.count(row) {
                let is_drawn = u64::from(random.u64(..left) < wanted);
                (left, wanted, drawn) = (left - 1, wanted - is_drawn, drawn + is_drawn);
            }
            for (side, count) in sides.iter_mut().zip([self.count(row) - drawn, drawn]) {
                if count > 0 {
                    side.0.push(row as u32);
                    side.1.push(count);
                }
            }
        }
        sides
            .map(|(rows, counts)| self.gather(&rows, counts))
            .into()
    }

    /// The columns of the attributes.
    pub(crate) fn conditions(&self) -> &[Column] {
        &self.columns[..self.attribute_count()]
    }

    pub(crate) fn decisions(&self) -> &Column {
        &self.columns[self.attribute_count()]
    }

    pub(crate) fn counts(&self) -> Option<&[u64]> {
        self.counts.as_deref()
    }

    #[inline]
    pub(crate) fn count(&self, row: usize) -> u64 {
        self.counts().map_or(1, |counts| counts[row])
    }

    /// The table of some rows, with new counts.
    pub(crate) fn gather(&self, rows: &[u32], counts: Vec<u64>) -> Self {
        let keeps_all = rows.iter().copied().eq(0..self.row_count() as u32);
        let gather = |column: &Column| match keeps_all {
            true => column.clone(),
            false => column.gather(rows),
        };
        Self {
            columns: self.columns.iter().map(gather).collect(),
            counts: Some(counts.into()),
        }
    }

    /// The same objects, with equal rows counted together.
    pub(crate) fn counted(&self) -> Self {
        let labels = Labels::of(self.row_count(), self.columns.iter().map(Column::digits));
        self.gather(&labels.first_rows(), labels.sizes(self.counts()))
    }

    /// The same rows, sorted by the decision and then by the attributes.
    pub(crate) fn sorted(&self) -> Self {
        let columns = std::iter::once(self.decisions()).chain(self.conditions());
        let rows = sorted_rows(
            self.row_count(),
            &columns.map(Column::digits).collect::<Vec<_>>(),
        );
        self.gather(
            &rows,
            rows.iter().map(|&row| self.count(row as usize)).collect(),
        )
    }
}
