use std::fmt::Display;

use anyhow::Result;
use fuzzy_core::Cycle;
use jiff::civil::{Date, DateTime, Time};

use super::block::{Kind, Record};
use super::table::Table;
use super::timestamp::{self, Timestamp};

/// One row of data.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    table: &'a Table,
    record: Record<'a>,
    /// Its place in the table's block.
    index: usize,
}

impl<'a> Row<'a> {
    #[inline]
    pub(super) fn new(table: &'a Table, index: usize) -> Self {
        let record = table.block.record(index);
        Self {
            table,
            record,
            index,
        }
    }

    /// The table that the row is from.
    pub(crate) fn table(self) -> &'a Table {
        self.table
    }

    /// The cell in one of the table's [`columns`](Table::columns). If a workbook has an error there,
    /// asking for the next row fails: only the columns in use need to be sound.
    #[inline]
    pub(crate) fn cell(self, column: usize) -> Cell<'a> {
        let field = self.table.fields[column];
        let cell = Cell::new(self.table, self.index, column, self.record.text(field));
        if matches!(self.record.kind(field), Kind::Error | Kind::Formula) {
            cell.note_fault();
        }
        cell
    }

    /// The object's name: its cell in the column `id`, or else the row's number, from 1.
    pub(crate) fn name(self, id: Option<usize>) -> String {
        match id.map(|column| self.cell(column).text()) {
            None | Some("") => (self.table.rows_before + self.index + 1).to_string(),
            Some(name) => name.to_owned(),
        }
    }

    /// The line of the file on which the row starts.
    #[inline]
    pub(crate) fn line(self) -> u64 {
        self.record.line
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
    /// Its row in the table's block, and its column. They are small, since cells are made by the million.
    row: u32,
    column: u32,
    text: &'a str,
}

impl<'a> Cell<'a> {
    #[inline]
    pub(super) fn new(table: &'a Table, row: usize, column: usize, text: &'a str) -> Self {
        Self {
            table,
            row: row as u32,
            column: column as u32,
            text,
        }
    }

    /// The text, without the spaces around it.
    #[inline]
    pub(crate) fn text(self) -> &'a str {
        self.text
    }

    /// Whether the cell is empty, or holds a value that stands for a missing one.
    #[inline]
    pub(crate) fn is_missing(self) -> bool {
        self.table.missing.contains(self.text)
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
    pub(crate) fn timestamp(self) -> Result<DateTime> {
        Ok(self.with_offset()?.clock)
    }

    /// A timestamp on a line of time: one that has an offset is moved to UTC.
    pub(crate) fn instant(self) -> Result<DateTime> {
        let Timestamp { clock, offset } = self.with_offset()?;
        if self.table.notation.has_offsets(self.field()) == Some(offset.is_none()) {
            let has = if offset.is_some() { "an" } else { "no" };
            let text = self.text;
            return Err(self.error(format_args!(
                "`{text}` has {has} offset from UTC, unlike the timestamps above, so their order is not known"
            )));
        }
        Ok(offset.map_or(clock, |offset| {
            clock.saturating_sub(offset.duration_since(jiff::tz::Offset::UTC))
        }))
    }

    /// A time of day that has no date, such as `13:30`.
    pub(crate) fn clock_time(self) -> Option<Time> {
        timestamp::clock_time(self.text)
    }

    /// Whether `--date-format` describes the cell, which may then look like a number.
    pub(crate) fn fits_date_format(self) -> bool {
        self.table.notation.date_format.is_some() && self.timestamp().is_ok()
    }

    /// A [`timestamp`](Self::timestamp) to place in `cycle`. In a day, a clock time alone will do.
    #[inline]
    pub(crate) fn timestamp_in(self, cycle: Cycle) -> Result<DateTime> {
        let clock = (cycle == Cycle::Day).then(|| self.clock_time()).flatten();
        clock.map_or_else(|| self.timestamp(), |time| Ok(Date::ZERO.to_datetime(time)))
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
            .error_at(self.record().line, self.column as usize, message)
    }

    fn field(self) -> usize {
        self.table.fields[self.column as usize]
    }

    fn record(self) -> Record<'a> {
        self.table.block.record(self.row as usize)
    }

    fn kind(self) -> Kind {
        self.record().kind(self.field())
    }

    #[inline]
    fn any_number(self) -> Result<Option<f64>> {
        if self.is_missing() {
            return Ok(None);
        }
        let number = self
            .table
            .notation
            .number(self.text, self.kind(), self.field());
        number.map_err(|error| self.error(error))
    }

    fn with_offset(self) -> Result<Timestamp> {
        self.parse(|text| {
            self.table
                .notation
                .timestamp(text, self.kind(), self.field())
        })
    }

    #[cold]
    fn note_fault(self) {
        let why = match self.kind() {
            Kind::Formula => "the formula has no stored value; open the workbook in a spreadsheet and save it again".to_owned(),
            _ if self.is_missing() => return,
            _ => format!("the cell holds the error `{0}`; --missing '{0}' reads it as a missing value", self.text),
        };
        self.table.notes.fault(self.error(why).to_string());
    }
}
