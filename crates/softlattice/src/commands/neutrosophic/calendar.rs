//! Turns phases back into months, weekdays and hours.

use std::fmt;

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use fca::{ComplexGrade, Degree};
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};
use jiff::fmt::strtime;

use crate::input::Cycle;

/// A Monday that starts a year of 365 days, and so starts every cycle.
const ORIGIN: DateTime = date(2001, 1, 1).at(0, 0, 0, 0);

/// A cycle, and the place in it from which phases count. It is written `year from 07-15`.
#[derive(Clone, Copy)]
pub(super) struct Calendar {
    cycle: Cycle,
    pub(super) start: Degree,
}

impl Calendar {
    /// The calendar that starts as near to `place` as its text can say.
    pub(super) fn near(cycle: Cycle, place: Degree) -> Self {
        let minutes = if cycle == Cycle::Year { 24 * 60 } else { 60 };
        Self::starting(cycle, moment(cycle, place, minutes))
    }

    /// Reads a start such as `07-15`, `Mon 06:00` or `04:30`.
    pub(super) fn parse(cycle: Cycle, text: &str) -> Result<Self> {
        let (formats, example): (&[&str], _) = match cycle {
            Cycle::Year => (&["%m-%d", "%Y-%m-%d"], "a month and day such as 07-15"),
            Cycle::Week => (
                &["%a %H:%M", "%A %H:%M", "%a", "%A"],
                "a weekday such as Mon or \"Mon 06:00\"",
            ),
            Cycle::Day => (&["%H:%M", "%H"], "a time such as 04:30"),
        };
        let read = |format: &&str| {
            let parts = strtime::parse(format, text.trim()).ok()?;
            let weekday = parts.weekday().map(|day| day.to_monday_one_offset());
            let (month, day) = (
                parts.month().unwrap_or(1),
                parts.day().or(weekday).unwrap_or(1),
            );
            let (hour, minute) = (parts.hour().unwrap_or(0), parts.minute().unwrap_or(0));
            DateTime::new(ORIGIN.year(), month, day, hour, minute, 0, 0).ok()
        };
        let start = formats.iter().find_map(read);
        let start = start.ok_or_else(|| anyhow!("the cycle's start `{text}` is not {example}"))?;
        Ok(Self::starting(cycle, start))
    }

    /// The calendar that a header such as `station (year from 07-15)` records, if it records one.
    pub(super) fn from_header(header: &str) -> Result<Option<Self>> {
        let recorded = || {
            let (_, inside) = header.strip_suffix(')')?.rsplit_once('(')?;
            let (cycle, start) = inside.split_once(" from ")?;
            Some((Cycle::from_str(cycle, true).ok()?, start))
        };
        let calendar = recorded().map(|(cycle, start)| Self::parse(cycle, start));
        calendar
            .transpose()
            .with_context(|| format!("in the header `{header}`"))
    }

    /// The month, weekday or hour of a grade's phase, unless it has no season.
    pub(super) fn when(self, grade: ComplexGrade) -> Option<String> {
        let moment = moment(self.cycle, fca::season(grade, self.start)?, 60);
        let format = if self.cycle == Cycle::Year {
            "%b"
        } else {
            self.format()
        };
        Some(moment.strftime(format).to_string())
    }

    fn starting(cycle: Cycle, start: DateTime) -> Self {
        let start = Degree::saturating(cycle.place(start) / cycle.period());
        Self { cycle, start }
    }

    fn format(self) -> &'static str {
        match self.cycle {
            Cycle::Year => "%m-%d",
            Cycle::Week => "%a %H:%M",
            Cycle::Day => "%H:%M",
        }
    }
}

impl fmt::Display for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = moment(self.cycle, self.start, 1).strftime(self.format());
        write!(
            f,
            "{} from {start}",
            format!("{:?}", self.cycle).to_lowercase()
        )
    }
}

/// The time at a place in the cycle, to the nearest multiple of `minutes`.
fn moment(cycle: Cycle, place: Degree, minutes: i64) -> DateTime {
    let days = if cycle == Cycle::Day {
        1.0
    } else {
        cycle.period()
    };
    let steps = (place.get() * days * 24.0 * 60.0 / minutes as f64).round() as i64;
    ORIGIN + SignedDuration::from_mins(steps * minutes)
}
