//! Reading rows into columns of codes.

use std::sync::Arc;

use fuzzy_core::Cuts;

use super::column::{Attribute, Codes, Column};
use super::dictionary::Dictionary;
use crate::error::check_length;
use crate::{Cell, DecisionTable, Error, Grouping, Result, Schema};

/// Builds a [`DecisionTable`] from a stream of rows, which it keeps apart and in order, at about a
/// byte for each cell. To keep only counts, use a [`TableAccumulator`](crate::TableAccumulator).
///
/// It sees each row once, so it cannot find quantiles. Where a column needs them, it returns
/// [`Error::Measurements`]: pass the rows through a [`SchemaAccumulator`](crate::SchemaAccumulator)
/// first.
#[derive(Clone, Debug)]
pub struct TableBuilder {
    pub(super) schema: Schema,
    pub(super) columns: Vec<GrowingColumn>,
    /// How many objects have been added, which numbers the rows in errors.
    pub(super) objects: u64,
    /// The columns in which the row in hand was read in full, and their sizes before that.
    undo: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub(super) struct GrowingColumn {
    pub(super) dictionary: Dictionary,
    pub(super) codes: Codes,
}

impl TableBuilder {
    /// A table of no rows.
    pub fn new(schema: &Schema) -> Self {
        let column = |grouping| GrowingColumn {
            dictionary: Dictionary::new(grouping),
            codes: Codes::default(),
        };
        Self {
            schema: schema.clone(),
            columns: schema.groupings.iter().map(column).collect(),
            objects: 0,
            undo: Vec::new(),
        }
    }

    /// Adds one row: the attributes, and then the decision. A row that fails leaves no trace.
    #[inline]
    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Cell>) -> Result<()> {
        let rows = self.row_count();
        self.undo.clear();
        check_size(rows + 1, self.objects + 1)?;
        self.append(cells.into_iter())
            .map_err(|error| self.take_back(rows, error))?;
        self.objects += 1;
        Ok(())
    }

    #[inline]
    fn append(&mut self, mut cells: impl Iterator<Item = impl Cell>) -> Result<()> {
        let mut found = 0;
        for (column, cell) in self.columns.iter_mut().zip(&mut cells) {
            let code = match column.dictionary.recall(&cell) {
                Some(code) => code,
                None => {
                    self.undo.push((found, column.dictionary.len()));
                    let code = column.dictionary.read(&cell);
                    check_grouping(&self.schema, found, &column.dictionary)?;
                    code.map_err(|error| error.in_column(found, &self.schema.names[found]))?
                }
            };
            column.codes.push(code);
            found += 1;
        }
        check_length("cells", self.columns.len(), found + cells.count())
    }

    #[cold]
    fn take_back(&mut self, rows: usize, error: Error) -> Error {
        for column in &mut self.columns {
            column.codes.truncate(rows);
        }
        for &(column, len) in &self.undo {
            self.columns[column].dictionary.truncate(len);
        }
        match error {
            Error::Measurements { .. } => error,
            _ => error.in_row(self.objects),
        }
    }

    /// The table of the rows so far.
    pub fn finish(self) -> DecisionTable {
        let headings = self.schema.names.into_iter().zip(self.schema.groupings);
        let finish = |((name, grouping), mut column): (_, GrowingColumn)| {
            let (values, places) = column.dictionary.sorted();
            column.codes.permute(&places);
            Column {
                attribute: Arc::new(Attribute {
                    name,
                    grouping,
                    values,
                }),
                codes: Arc::new(column.codes),
            }
        };
        DecisionTable {
            columns: headings.zip(self.columns).map(finish).collect(),
            counts: None,
        }
    }

    #[inline]
    pub(super) fn row_count(&self) -> usize {
        self.columns[0].codes.len()
    }
}

/// Refuses a column that needs cut points which nobody has found yet.
#[inline]
pub(super) fn check_grouping(
    schema: &Schema,
    column: usize,
    dictionary: &Dictionary,
) -> Result<()> {
    let needs_cuts = match schema.groupings[column] {
        Grouping::Automatic => dictionary.number_count() > Cuts::MOST_CATEGORIES,
        Grouping::Quantiles(_) => dictionary.len() > 0,
        Grouping::Categories | Grouping::Cuts(_) => false,
    };
    if needs_cuts {
        let name = schema.names[column].clone();
        return Err(Error::Measurements { column, name });
    }
    Ok(())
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
