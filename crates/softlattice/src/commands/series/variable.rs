//! How the cells of a context variable become numbers.

use std::borrow::Cow;

use anyhow::{Result, anyhow};
use ftrans::{Cycle, Unit};
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};

use crate::input::{Cell, Row, Table};

/// One context variable in a table.
#[derive(Clone)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) column: usize,
    /// The name and the column of the time of day.
    clock: Option<(String, usize)>,
    /// `None` until the first cell settles it.
    unit: Option<Unit>,
}

/// A date has a year of four digits, and at least a month.
pub(super) fn looks_like_a_date(text: &str) -> bool {
    text.matches(char::is_numeric).count() >= 5
}

/// The unit that a cell is written in.
pub(super) fn unit_of(cell: Cell<'_>) -> Unit {
    match cell.as_number() {
        Ok(None) if looks_like_a_date(cell.text()) => Unit::Time,
        _ if cell.fits_date_format() => Unit::Time,
        _ => Unit::Number,
    }
}

impl Variable {
    pub(super) fn new(
        table: &Table,
        column: usize,
        clock: Option<usize>,
        unit: Option<Unit>,
    ) -> Self {
        let name = |column: usize| table.columns()[column].clone();
        Self {
            name: name(column),
            column,
            clock: clock.map(|it| (name(it), it)),
            unit,
        }
    }

    /// The same variable in another table, such as one of queries.
    pub(super) fn in_table(&self, table: &Table) -> Result<Self> {
        // Whole timestamps need no column for the clock.
        let clock = |(name, _): &(String, _)| Some((name.clone(), table.optional_column(name)?));
        Ok(Self {
            column: table.column(&self.name)?,
            clock: self.clock.as_ref().and_then(clock),
            ..self.clone()
        })
    }

    pub(super) fn unit(&self) -> Unit {
        self.unit.unwrap_or(Unit::Number)
    }

    /// Takes the unit from a row, if the options and the earlier rows have left it open.
    #[inline]
    pub(super) fn settle_unit(&mut self, row: Row<'_>) {
        if self.unit.is_none() {
            let unit = |cell| {
                if self.clock.is_some() {
                    Unit::Time
                } else {
                    unit_of(cell)
                }
            };
            self.unit = row.cell(self.column).present().map(unit);
        }
    }

    /// The number in a row, and that number before a cycle wrapped it. `None` if it is missing.
    #[inline]
    pub(super) fn read(&self, row: Row<'_>) -> Result<Option<[f64; 2]>> {
        let (cell, clock) = (row.cell(self.column), self.clock_cell(row));
        if cell.is_missing() || clock.is_some_and(Cell::is_missing) {
            return Ok(None);
        }
        let hinted = |error, applies: bool, hint: &str| match applies {
            true => anyhow!("{error:#}; {hint}"),
            false => error,
        };
        Ok(Some(match self.unit() {
            Unit::Time => {
                let instant = clock.map_or_else(|| cell.instant(), |clock| joined(cell, clock));
                [Unit::seconds(instant?); 2]
            }
            Unit::Cycle(cycle) => {
                let time =
                    clock.map_or_else(|| cell.timestamp_in(cycle), |clock| joined(cell, clock));
                let time = time.map_err(|error| {
                    hinted(
                        error,
                        cell.number().is_ok(),
                        "numbers that repeat take --period",
                    )
                })?;
                let unwrapped = Unit::seconds(time) / Unit::seconds_per_step(cycle);
                [cycle.place(time), unwrapped]
            }
            _ => {
                [cell.number().map_err(|error| {
                    let is_time = cell.timestamp_in(Cycle::Day).is_ok();
                    hinted(error, is_time, "--cycle makes numbers of timestamps")
                })?; 2]
            }
        }))
    }

    /// The variable as a row writes it.
    pub(super) fn text<'a>(&self, row: Row<'a>) -> Cow<'a, str> {
        let text = row.cell(self.column).text();
        match self.clock_cell(row) {
            Some(clock) => format!("{text} {}", clock.text()).into(),
            None => text.into(),
        }
    }

    /// The columns, and what they become, in words.
    pub(super) fn describe(&self) -> String {
        let name = if self.name.is_empty() {
            "the first column"
        } else {
            &self.name
        };
        let clock = self.clock.as_ref().map(|(name, _)| format!(" and {name}"));
        let name = format!("{name}{}", clock.unwrap_or_default());
        match self.unit() {
            Unit::Cycle(cycle) => format!("{name}, in {}s from {}", cycle.unit(), cycle.origin()),
            _ => name,
        }
    }

    #[inline]
    fn clock_cell<'a>(&self, row: Row<'a>) -> Option<Cell<'a>> {
        self.clock.as_ref().map(|&(_, column)| row.cell(column))
    }
}

/// A date, and a time of day from another column. The hour 24 is the next day's midnight.
fn joined(date: Cell<'_>, clock: Cell<'_>) -> Result<DateTime> {
    let day = date.timestamp()?;
    if day != day.start_of_day() {
        return Err(date.expected("a date without a time of day, which --clock gives"));
    }
    let hours = match clock.text() {
        "24:00" | "24:00:00" => Some(24),
        text => text.parse::<u8>().ok().filter(|&hour| hour <= 24),
    };
    let since_midnight = (hours.map(|hours| SignedDuration::from_hours(hours.into())))
        .or_else(|| Some(clock.clock_time()?.duration_since(Time::midnight())))
        .ok_or_else(|| clock.expected("a time of day such as 13:30, or a whole hour up to 24"))?;
    Ok(day.saturating_add(since_midnight))
}
