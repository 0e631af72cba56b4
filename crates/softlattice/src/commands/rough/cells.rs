//! The reader's cells as the library takes them, and the library's errors at their place in a file.

use std::cell::OnceCell;

use anyhow::{Result, anyhow};
use roughdec::{Error, Value, ValueError};

use crate::input::{Cell, Row, find_name, is_missing};

/// A cell, read by the conventions of its file.
pub(super) struct FileCell<'a> {
    cell: Cell<'a>,
    /// Where a number that could be read in two ways is reported.
    doubt: &'a OnceCell<anyhow::Error>,
}

impl roughdec::Cell for FileCell<'_> {
    fn value(&self) -> Value {
        let text = self.cell.text();
        match self.cell.as_number() {
            Ok(Some(number)) => Value::of_numeral(text, number),
            Ok(None) if self.cell.is_missing() => Value::Missing,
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
pub(super) fn hand_over<T>(
    row: Row<'_>,
    columns: &[usize],
    take: impl FnOnce(Cells<'_>) -> roughdec::Result<T>,
) -> Result<T> {
    let doubt = OnceCell::new();
    let result = take(Cells {
        row,
        columns,
        doubt: &doubt,
    });
    match doubt.into_inner() {
        Some(error) => Err(error),
        None => result.map_err(|error| locate(error, row, columns)),
    }
}

fn locate(error: Error, row: Row<'_>, columns: &[usize]) -> anyhow::Error {
    match error {
        Error::Row { cause, .. } => locate(*cause, row, columns),
        Error::Cell { column, cause, .. } => row.cell(columns[column]).error(explain(*cause)),
        error => error.into(),
    }
}

/// Adds what the library cannot know: near names, and the options that are the way out.
pub(super) fn explain(error: Error) -> anyhow::Error {
    let suggestion = match &error {
        Error::Cell { name, cause, .. } => {
            return explain((**cause).clone()).context(format!("column `{name}`"));
        }
        Error::Value(ValueError::UnknownTerm { name, known }) => {
            find_name("term", name, known).err()
        }
        Error::UnknownDecision { name, known } => find_name("decision value", name, known).err(),
        Error::NotANumber { .. } => Some(anyhow!(
            "{error}; correct the cell, or list the column in --categories"
        )),
        _ => None,
    };
    suggestion.unwrap_or_else(|| error.into())
}

/// A value that was typed in an option.
pub(super) fn typed(text: &str) -> Value {
    match is_missing(text.trim()) {
        true => Value::Missing,
        false => roughdec::Cell::value(text),
    }
}
