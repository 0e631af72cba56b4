//! A table of objects, held column by column.

use std::sync::Arc;

use fuzzy_core::Share;
use fuzzy_core::column::{Case, Fault, Value};

use super::attribute::Attribute;
use super::column::Column;
use super::labels::distinct_rows;
use super::schema::{Schema, check_distinct, position};
use crate::error::check_index;
use crate::{Error, Result};

/// Objects described by attributes, each with a decision.
///
/// Each row is one object, unless the table comes from an [accumulator](crate::TableAccumulator): then a row stands
/// for all the objects that equal it, and every share and support counts them all.
///
/// ```
/// use roughdec::{DecisionTable, Schema};
///
/// let schema = Schema::new(["age"], "retired")?;
/// let table = DecisionTable::from_rows(&schema, (31..=70).map(|age| [age, i32::from(age > 60)]))?;
/// let age = table.attributes().next().unwrap();
/// assert_eq!(age.cuts().unwrap().points(), [40.0, 50.0, 60.0]);
/// assert_eq!(table.classes().sizes(), [10, 10, 10, 10]);
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DecisionTable {
    /// The attributes, and then the decision.
    pub(super) columns: Vec<Column>,
    /// How many objects each row stands for, if not always one.
    pub(super) counts: Option<Arc<[u64]>>,
    pub(super) case: Case,
}

impl DecisionTable {
    /// The most rows that a table holds.
    pub const MOST_ROWS: usize = u32::MAX as usize - 1;

    /// The most objects that its rows may stand for, which keeps every sum exact.
    pub const MOST_OBJECTS: u64 = 1 << 40;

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
        let columns = self.attributes().chain([self.decision()]);
        Schema::of(columns.map(|column| (column.name(), column.settled_grouping()))).case(self.case)
    }

    /// Checks that no column would mislead. [`from_rows`](Self::from_rows) and
    /// [`fit`](crate::ThreeWay::fit) do so themselves.
    ///
    /// # Errors
    ///
    /// [`Error::Column`] for the first column of names, of amounts, of
    /// measurements with a stray word, or of codes that differ only in letter case.
    pub fn check(&self) -> Result<()> {
        let refusal = self
            .columns
            .iter()
            .find_map(|column| column.refusal.clone());
        refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    /// Lets attributes pass the [check](Self::check) that have another text in nearly every row.
    pub fn allow_names(&mut self) {
        for column in &mut self.columns {
            (column.refusal).take_if(|refusal| matches!(refusal.fault, Fault::Names { .. }));
        }
    }

    /// For each column, the decision included, the spellings that were taken for another, each with
    /// that other one.
    pub fn merged_spellings(&self) -> impl ExactSizeIterator<Item = &[[String; 2]]> {
        self.columns.iter().map(|column| &*column.merged)
    }

    /// For each column, the decision included, the number of objects whose value is missing.
    pub fn missing_counts(&self) -> Vec<u64> {
        self.columns
            .iter()
            .map(|column| self.missing_in(column))
            .collect()
    }

    /// The number of objects whose decision is missing. Nothing is learnt from them.
    pub fn missing_outcomes(&self) -> u64 {
        self.missing_in(self.decisions())
    }

    fn missing_in(&self, column: &Column) -> u64 {
        let Some(missing) = column.missing_code() else {
            return 0;
        };
        let rows = (0..self.row_count()).filter(|&row| column.codes.at(row) == missing);
        rows.map(|row| self.count(row)).sum()
    }

    /// The same table without the rows whose decision is missing.
    pub fn with_outcomes(&self) -> Self {
        let decisions = self.decisions();
        let Some(missing) = decisions.missing_code() else {
            return self.clone();
        };
        let rows = 0..self.row_count() as u32;
        let rows: Vec<u32> = rows
            .filter(|&row| decisions.codes.at(row as usize) != missing)
            .collect();
        let counts = rows.iter().map(|&row| self.count(row as usize)).collect();
        let mut table = self.gather(&rows, counts);
        Arc::make_mut(&mut table.columns[self.attribute_count()].attribute)
            .values
            .pop();
        table
    }

    /// What a model is fitted to: the [distinct](Self::distinct) rows that have an outcome.
    pub(crate) fn for_learning(&self) -> Result<Self> {
        self.check()?;
        let table = self.with_outcomes().distinct();
        if table.row_count() == 0 {
            return Err(Error::Empty {
                whole: "a classifier",
                part: "object with an outcome to learn from",
            });
        }
        Ok(table)
    }

    /// The same rows, with only the attributes of these names. No cell is copied.
    ///
    /// # Errors
    ///
    /// If a name is no attribute's, or is given twice.
    pub fn select(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let known: Vec<&str> = self.attributes().map(Attribute::name).collect();
        let find = |name| position("attributes", &known, AsRef::as_ref(&name));
        self.select_indices(&names.into_iter().map(find).collect::<Result<Vec<_>>>()?)
    }

    /// The same rows, with only the attributes at these indices, such as those of a reduct.
    ///
    /// # Errors
    ///
    /// If an index is past the last attribute, or is given twice.
    pub fn select_indices(&self, attributes: &[usize]) -> Result<Self> {
        let mut columns = Vec::new();
        for &index in attributes {
            check_index("attribute", index, self.attribute_count())?;
            columns.push(self.columns[index].clone());
        }
        columns.push(self.decisions().clone());
        let (counts, case) = (self.counts.clone(), self.case);
        let table = Self {
            columns,
            counts,
            case,
        };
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
            case: self.case,
        }
    }

    /// The same objects, with equal rows counted together, and sorted by the decision and then by
    /// the attributes. It does not depend on the order that they had.
    pub(crate) fn distinct(&self) -> Self {
        let columns = std::iter::once(self.decisions()).chain(self.conditions());
        let digits: Vec<_> = columns.map(Column::finest_digits).collect();
        let (rows, counts) = distinct_rows(&digits, self.counts());
        self.gather(&rows, counts)
    }

    /// The same rows, where the numbers within an interval cannot be told apart.
    pub(crate) fn without_numbers(mut self) -> Self {
        self.columns
            .iter_mut()
            .for_each(|column| column.ranks = None);
        self
    }
}
