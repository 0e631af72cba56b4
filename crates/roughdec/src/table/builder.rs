//! Reading rows into columns of codes.

use fuzzy_core::column::{Cell, Dictionary};
use ndarray::ArrayView2;

use super::codes::Codes;
use super::column::Column;
use super::decision_table::DecisionTable;
use super::schema::Schema;
use crate::error::check_length;
use crate::{Error, Result};

/// How many cells of whole rows are gathered, to be added column by column.
const BATCH_CELLS: usize = 1 << 16;

/// Builds a [`DecisionTable`] from a stream of rows, which it keeps apart and in order, at a byte
/// for a category and five for a measurement. To keep only counts, use a
/// [`TableAccumulator`](crate::TableAccumulator).
///
/// ```
/// use roughdec::{Schema, TableBuilder};
///
/// let mut builder = TableBuilder::new(&Schema::new(["raining", "windy"], "play")?);
/// builder.add([false, true, true])?;
/// builder.add([true, true, false])?;
/// let table = builder.finish();
/// table.check()?;
/// assert!(table.approximation(true)?.lower.contains(0));
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TableBuilder {
    pub(super) schema: Schema,
    /// Each column's dictionary, and the code that it gave to each row.
    pub(super) columns: Vec<(Dictionary, Codes)>,
    /// How many objects have been added, which numbers the rows in errors.
    pub(super) objects: u64,
}

impl TableBuilder {
    /// A table of no rows.
    pub fn new(schema: &Schema) -> Self {
        let column = |dictionary| (dictionary, Codes::default());
        Self {
            schema: schema.clone(),
            columns: schema.dictionaries().map(column).collect(),
            objects: 0,
        }
    }

    /// Adds one row: the attributes, and then the decision.
    ///
    /// # Errors
    ///
    /// If the row has too few or too many cells, or text in a column that is to be cut, or if the
    /// table is full. The row is then left out.
    #[inline]
    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Cell>) -> Result<()> {
        let rows = self.row_count();
        check_size(rows + 1, self.objects + 1)?;
        self.append(cells.into_iter())
            .inspect_err(|_| self.take_back(rows))?;
        self.objects += 1;
        Ok(())
    }

    #[inline]
    fn append(&mut self, mut cells: impl Iterator<Item = impl Cell>) -> Result<()> {
        let mut found = 0;
        for ((dictionary, codes), cell) in self.columns.iter_mut().zip(&mut cells) {
            codes.push(dictionary.add(&cell, self.objects)?);
            found += 1;
        }
        check_length("cells", self.columns.len(), found + cells.count())
            .map_err(|error| error.in_row(self.objects))
    }

    /// Adds some rows column by column, which is the faster way: the attributes, and then the decision.
    ///
    /// # Errors
    ///
    /// Those of [`add`](Self::add), or if the columns differ in length. All the rows are then left out.
    #[inline]
    pub fn add_columns(
        &mut self,
        columns: impl IntoIterator<Item: IntoIterator<Item: Cell>>,
    ) -> Result<()> {
        let rows = self.row_count();
        self.objects = self
            .append_columns(columns.into_iter())
            .inspect_err(|_| self.take_back(rows))?;
        Ok(())
    }

    /// Returns the new number of objects.
    #[inline]
    fn append_columns(
        &mut self,
        mut columns: impl Iterator<Item: IntoIterator<Item: Cell>>,
    ) -> Result<u64> {
        let (rows, mut found, mut added) = (self.row_count(), 0, None);
        for ((dictionary, codes), cells) in self.columns.iter_mut().zip(&mut columns) {
            codes.extend(&dictionary.add_all(cells, self.objects)?);
            let count = codes.len() - rows;
            check_length("rows", *added.get_or_insert(count), count)?;
            found += 1;
        }
        check_length("columns", self.columns.len(), found + columns.count())?;
        let objects = self.objects + added.unwrap_or(0) as u64;
        check_size(self.row_count(), objects).map(|()| objects)
    }

    #[cold]
    fn take_back(&mut self, rows: usize) {
        for (dictionary, codes) in &mut self.columns {
            while codes.len() > rows
                && let Some(code) = codes.pop()
            {
                dictionary.take_back(code);
            }
        }
    }

    /// The table of the rows so far. [Check](DecisionTable::check) it before you rely on it.
    pub fn finish(self) -> DecisionTable {
        let finish = |(name, (dictionary, codes)): (_, (Dictionary, _))| {
            Column::new(name, dictionary.levels(), &codes)
        };
        let columns = self.schema.names.into_iter().zip(self.columns);
        DecisionTable {
            columns: columns.map(finish).collect(),
            counts: None,
            case: self.schema.case,
        }
    }

    #[inline]
    pub(super) fn row_count(&self) -> usize {
        self.columns[0].1.len()
    }
}

impl DecisionTable {
    /// The table of `rows`, whose cells are the attributes and then the decision.
    ///
    /// # Errors
    ///
    /// If a row cannot be [added](TableBuilder::add), or a column fails the [check](Self::check).
    pub fn from_rows<Rows>(schema: &Schema, rows: Rows) -> Result<Self>
    where
        Rows: IntoIterator<Item: IntoIterator<Item: Cell>>,
    {
        let mut builder = TableBuilder::new(schema);
        let (width, mut rows, mut cells) = (
            schema.names.len(),
            rows.into_iter().zip(0..).peekable(),
            Vec::new(),
        );
        while rows.peek().is_some() {
            cells.clear();
            for (row, number) in rows.by_ref().take(BATCH_CELLS.div_ceil(width)) {
                let before = cells.len();
                cells.extend(row);
                check_length("cells", width, cells.len() - before)
                    .map_err(|error| error.in_row(number))?;
            }
            builder.add_columns((0..width).map(|column| cells[column..].iter().step_by(width)))?;
        }
        let table = builder.finish();
        table.check().map(|()| table)
    }

    /// The table of an array with a row for each object, and the decision in its last column.
    ///
    /// # Errors
    ///
    /// Those of [`from_rows`](Self::from_rows).
    pub fn from_array(schema: &Schema, cells: ArrayView2<'_, impl Cell>) -> Result<Self> {
        Self::from_rows(schema, cells.rows())
    }
}

#[inline]
pub(super) fn check_size(rows: usize, objects: u64) -> Result<()> {
    let refuse = |name, limit, advice| {
        Err(Error::Limit {
            name,
            limit,
            advice,
        })
    };
    if rows > DecisionTable::MOST_ROWS {
        let advice = "count equal rows together, or use fewer attributes";
        return refuse("rows", DecisionTable::MOST_ROWS, advice);
    }
    if objects > DecisionTable::MOST_OBJECTS {
        let limit = usize::try_from(DecisionTable::MOST_OBJECTS).unwrap_or(usize::MAX);
        return refuse("objects", limit, "use a sample of them");
    }
    Ok(())
}
