//! Cells as the numbers of a context variable.

use anyhow::{Result, anyhow};
use ftrans::{Cycle, Unit};

use crate::input::Cell;

/// The unit that a cell is written in.
pub(super) fn of(cell: Cell<'_>) -> Unit {
    // A date has a year of four digits, and at least a month.
    let looks_like_a_date = cell.text().matches(char::is_numeric).count() >= 5;
    match cell.as_number() {
        Ok(None) if looks_like_a_date => Unit::Time,
        _ if cell.fits_date_format() => Unit::Time,
        _ => Unit::Number,
    }
}

#[inline]
pub(super) fn read(unit: Unit, cell: Cell<'_>) -> Result<f64> {
    let hint = |error, applies: bool, hint: &str| match applies {
        true => anyhow!("{error:#}; {hint}"),
        false => error,
    };
    match unit {
        Unit::Time => cell.instant().map(Unit::seconds),
        Unit::Cycle(cycle) => cell.place(cycle).map_err(|error| {
            let is_number = cell.number().is_ok();
            hint(error, is_number, "numbers that repeat take --period")
        }),
        _ => cell.number().map_err(|error| {
            let is_time = cell.place(Cycle::Day).is_ok();
            hint(error, is_time, "--cycle makes numbers of timestamps")
        }),
    }
}

/// What a column becomes, in words.
pub(super) fn describe(unit: Unit, column: &str) -> String {
    match unit {
        Unit::Cycle(cycle) => format!("{column}, in {}s from {}", cycle.unit(), cycle.origin()),
        _ => column.to_owned(),
    }
}
