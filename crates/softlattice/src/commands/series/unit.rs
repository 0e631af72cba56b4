//! What the numbers of a context variable stand for.

use anyhow::Result;
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use crate::input::{Cell, Cycle};

pub(super) const SECONDS_A_DAY: f64 = 86_400.0;
const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Number,
    /// Seconds since 1970, in UTC where a timestamp has an offset.
    Time,
    Cycle(Cycle),
}

impl Unit {
    /// The unit that a cell is written in.
    pub(super) fn of(cell: Cell<'_>) -> Self {
        let looks_like_a_date = cell.text().matches(char::is_numeric).count() >= 5;
        match cell.as_number() {
            Ok(None) if looks_like_a_date => Self::Time,
            _ if cell.fits_date_format() => Self::Time,
            _ => Self::Number,
        }
    }

    #[inline]
    pub(super) fn read(self, cell: Cell<'_>) -> Result<f64> {
        let hint = |error, applies: bool, hint: &str| match applies {
            true => anyhow::anyhow!("{error:#}; {hint}"),
            false => error,
        };
        match self {
            Self::Time => cell.instant().map(seconds),
            Self::Number => cell.number().map_err(|error| {
                let is_time = cell.place(Cycle::Day).is_ok();
                hint(error, is_time, "--cycle makes numbers of timestamps")
            }),
            Self::Cycle(cycle) => cell.place(cycle).map_err(|error| {
                let is_number = cell.number().is_ok();
                hint(error, is_number, "numbers that repeat take --period")
            }),
        }
    }

    pub(super) fn show(self, x: f64) -> String {
        match timestamp(x).filter(|_| self == Self::Time) {
            Some(time) if time == time.start_of_day() => time.date().to_string(),
            Some(time) => format!("{} {}", time.date(), time.time()),
            None => x.to_string(),
        }
    }

    /// The stretch of time that slopes are given for, and its length in this unit.
    pub(super) fn slope_step(self) -> (Option<&'static str>, f64) {
        match self {
            Self::Number => (None, 1.0),
            Self::Time => (Some("day"), SECONDS_A_DAY),
            Self::Cycle(cycle) => (Some(cycle.unit()), 1.0),
        }
    }

    /// What a column becomes, in words.
    pub(super) fn describe(self, column: &str) -> String {
        match self {
            Self::Number | Self::Time => column.to_owned(),
            Self::Cycle(cycle) => format!("{column}, in {}s from {}", cycle.unit(), cycle.origin()),
        }
    }
}

pub(super) fn seconds(time: DateTime) -> f64 {
    time.duration_since(EPOCH).as_secs_f64()
}

/// The inverse of [`seconds`].
pub(super) fn timestamp(seconds: f64) -> Option<DateTime> {
    let since = SignedDuration::try_from_secs_f64(seconds).ok()?;
    EPOCH.checked_add(since).ok()
}
