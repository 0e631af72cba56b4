use std::fmt::Display;

use anyhow::Result;
use jiff::civil::DateTime;

use super::{Cycle, Table, is_missing};

impl Table {
    /// The next row of data, or `None` at the end.
    #[inline]
    pub(crate) fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        Ok(self.advance()?.then_some(Row { table: self }))
    }
}

/// One row of data.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    table: &'a Table,
}

impl<'a> Row<'a> {
    /// The table that the row is from.
    pub(crate) fn table(self) -> &'a Table {
        self.table
    }

    /// The cell in one of the table's [`columns`](Table::columns).
    #[inline]
    pub(crate) fn cell(self, column: usize) -> Cell<'a> {
        Cell {
            table: self.table,
            column,
            text: self.table.record.cell(self.table.fields[column]),
        }
    }

    /// The object's name: its cell in the column `id`, or else the row's number, from 1.
    pub(crate) fn name(self, id: Option<usize>) -> String {
        match id.map(|column| self.cell(column).text()) {
            None | Some("") => self.table.rows_read.to_string(),
            Some(name) => name.to_owned(),
        }
    }

    /// The line of the file on which the row starts.
    pub(crate) fn line(self) -> u64 {
        self.table.record.line()
    }

    /// An error that names the file and the line.
    pub(crate) fn error(self, message: impl Display) -> anyhow::Error {
        anyhow::anyhow!("{}, line {}: {message}", self.table.file(), self.line())
    }
}

/// One cell, which knows its place.
#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    table: &'a Table,
    column: usize,
    text: &'a str,
}

impl<'a> Cell<'a> {
    /// The text, without the spaces around it.
    #[inline]
    pub(crate) fn text(self) -> &'a str {
        self.text
    }

    /// Whether the cell is empty, `?`, `NA` or `n/a`.
    #[inline]
    pub(crate) fn is_missing(self) -> bool {
        is_missing(self.text)
    }

    /// The cell, unless it is missing.
    #[inline]
    pub(crate) fn present(self) -> Option<Self> {
        (!self.is_missing()).then_some(self)
    }

    /// The number, or `None` for any other text. A number that could be read in two ways is an error.
    #[inline]
    pub(crate) fn as_number(self) -> Result<Option<f64>> {
        Ok(self.any_number()?.filter(|number| number.is_finite()))
    }

    /// A finite number.
    #[inline]
    pub(crate) fn number(self) -> Result<f64> {
        self.as_number()?
            .ok_or_else(|| self.expected("a finite number"))
    }

    /// A number, `inf` or `-inf`.
    pub(crate) fn bound(self) -> Result<f64> {
        let bound = self.any_number()?.filter(|number| !number.is_nan());
        bound.ok_or_else(|| self.expected("a number, `inf` or `-inf`"))
    }

    /// A date, with its clock time as written.
    fn timestamp(self) -> Result<DateTime> {
        self.parse(|text| {
            self.table
                .notation
                .timestamp(text, &self.table.records.head)
        })
    }

    /// A timestamp on a line of time: one that has an offset is moved to UTC.
    pub(crate) fn instant(self) -> Result<DateTime> {
        Ok(self
            .timestamp()?
            .saturating_sub(super::timestamp::offset(self.text)))
    }

    /// Whether `--date-format` describes the cell, which may then look like a number.
    pub(crate) fn fits_date_format(self) -> bool {
        self.table.notation.has_date_format() && self.timestamp().is_ok()
    }

    /// Where the timestamp falls in `cycle`. In a day, a clock time alone will do.
    pub(crate) fn place(self, cycle: Cycle) -> Result<f64> {
        let clock = (cycle == Cycle::Day)
            .then(|| super::timestamp::clock_time(self.text))
            .flatten();
        Ok(cycle.place(clock.map_or_else(|| self.timestamp(), Ok)?))
    }

    /// The value that `read` makes of the text. A missing value is an error.
    pub(crate) fn parse<T, E: Display>(
        self,
        read: impl FnOnce(&'a str) -> Result<T, E>,
    ) -> Result<T> {
        match self.present() {
            Some(_) => read(self.text).map_err(|error| self.error(error)),
            None => Err(self.expected("a value")),
        }
    }

    /// An error that names the cell's place and text, and what should have been there.
    pub(crate) fn expected(self, what: &str) -> anyhow::Error {
        match self.text {
            "" => self.error(format_args!("expected {what}, but the cell is empty")),
            text if self.is_missing() => self.error(format_args!(
                "expected {what}, but it is missing (`{text}`)"
            )),
            text => self.error(format_args!("expected {what}, found `{text}`")),
        }
    }

    /// An error that names the file, the line and the column.
    pub(crate) fn error(self, message: impl Display) -> anyhow::Error {
        self.table
            .error_at(self.table.record.line(), self.column, message)
    }

    #[inline]
    fn any_number(self) -> Result<Option<f64>> {
        self.table
            .notation
            .number(self.text, &self.table.records.head)
            .map_err(|error| self.error(error))
    }
}
