//! The reader's cells as the libraries take them.

use std::cell::OnceCell;

use anyhow::Result;
use fuzzy_core::column::Value;

use crate::input::{Batch, Cell, Row};

/// A cell, read by the conventions of its file.
pub(super) struct FileCell<'a> {
    cell: Cell<'a>,
    /// Where a number that could be read in two ways is reported.
    doubt: &'a OnceCell<anyhow::Error>,
}

impl fuzzy_core::column::Cell for FileCell<'_> {
    fn value(&self) -> Value {
        if self.cell.is_missing() {
            return Value::Missing;
        }
        let text = self.cell.text();
        match self.cell.as_number() {
            Ok(Some(number)) => Value::of_numeral(text, number),
            Ok(None) => Value::Text(text.to_owned()),
            Err(error) => {
                self.doubt.set(error).ok();
                Value::Missing
            }
        }
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        Some(self.cell.text())
    }

    fn is_missing(&self) -> bool {
        self.cell.is_missing()
    }
}

/// Some of the cells of a row.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    row: Row<'a>,
    columns: &'a [usize],
    doubt: &'a OnceCell<anyhow::Error>,
}

impl<'a> Cells<'a> {
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = FileCell<'a>> {
        self.columns.iter().map(move |&column| FileCell {
            cell: self.row.cell(column),
            doubt: self.doubt,
        })
    }

    pub(super) fn to_vec(self) -> Vec<FileCell<'a>> {
        self.iter().collect()
    }
}

/// Gives the cells of `row` in `columns` to the library.
#[inline]
pub(super) fn with_cells<T>(
    row: Row<'_>,
    columns: &[usize],
    take: impl FnOnce(Cells<'_>) -> T,
) -> Result<T> {
    let doubt = OnceCell::new();
    let result = take(Cells {
        row,
        columns,
        doubt: &doubt,
    });
    doubt.into_inner().map_or(Ok(result), Err)
}

/// Some of the columns of a batch of rows.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    batch: Batch<'a>,
    columns: &'a [usize],
    doubt: &'a OnceCell<anyhow::Error>,
}

impl<'a> Columns<'a> {
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = impl Iterator<Item = FileCell<'a>>> {
        let Self {
            batch,
            columns,
            doubt,
        } = self;
        columns.iter().map(move |&column| {
            batch
                .column(column)
                .map(move |cell| FileCell { cell, doubt })
        })
    }
}

/// Gives the `columns` of `batch` to the library.
#[inline]
pub(super) fn with_columns<T>(
    batch: Batch<'_>,
    columns: &[usize],
    take: impl FnOnce(Columns<'_>) -> T,
) -> Result<T> {
    let doubt = OnceCell::new();
    let result = take(Columns {
        batch,
        columns,
        doubt: &doubt,
    });
    doubt.into_inner().map_or(Ok(result), Err)
}
