use std::fmt;

use jiff::civil::DateTime;
use jiff::fmt::strtime;

use super::{Cycle, ORIGIN};
use crate::{Degree, Error, Result};

/// A cycle, and the turn in it from which phases count. It is written `year from 07-15`.
///
/// ```
/// use fuzzy_core::{Calendar, Cycle, Degree};
///
/// let calendar = Calendar::near(Cycle::Day, Degree::new(0.26)?);
/// assert_eq!(calendar.header("station"), "station (day from 06:00)");
/// assert_eq!(Calendar::from_header("station (day from 06:00)")?, Some(calendar));
/// assert_eq!(calendar.start().get(), 0.25);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calendar {
    cycle: Cycle,
    start: Degree,
}

impl Calendar {
    /// The calendar that starts on the whole hour nearest to `turn`, or in a year on the nearest day.
    pub fn near(cycle: Cycle, turn: Degree) -> Self {
        let minutes = if cycle == Cycle::Year { 24 * 60 } else { 60 };
        let start = cycle.turn(cycle.moment(turn, minutes));
        Self { cycle, start }
    }

    /// The calendar with a start such as `07-15`, `Mon 06:00` or `04:30`.
    ///
    /// # Errors
    ///
    /// [`Error::Syntax`] if `start` is no place in the cycle. Its message gives an example.
    pub fn starting(cycle: Cycle, start: &str) -> Result<Self> {
        let (formats, example): (&[&str], _) = match cycle {
            Cycle::Year => (&["%m-%d", "%Y-%m-%d"], "a month and day such as 07-15"),
            Cycle::Week => (
                &["%a %H:%M", "%A %H:%M", "%a", "%A"],
                "a weekday such as Mon or \"Mon 06:00\"",
            ),
            Cycle::Day => (&["%H:%M", "%H"], "a time such as 04:30"),
        };
        let read = |format: &&str| {
            let parts = strtime::parse(format, start.trim()).ok()?;
            let weekday = parts.weekday().map(|day| day.to_monday_one_offset());
            let month = parts.month().unwrap_or(1);
            let day = parts.day().or(weekday).unwrap_or(1);
            let (hour, minute) = (parts.hour().unwrap_or(0), parts.minute().unwrap_or(0));
            DateTime::new(ORIGIN.year(), month, day, hour, minute, 0, 0).ok()
        };
        let moment = formats.iter().find_map(read);
        let start = cycle.turn(moment.ok_or_else(|| Error::syntax(start, example))?);
        Ok(Self { cycle, start })
    }

    /// The calendar that a header such as `station (year from 07-15)` records, if it records one.
    ///
    /// # Errors
    ///
    /// Those of [`starting`](Self::starting), if the header names a cycle.
    pub fn from_header(header: &str) -> Result<Option<Self>> {
        let recorded = || {
            let (_, inside) = header.strip_suffix(')')?.rsplit_once('(')?;
            let (cycle, start) = inside.split_once(" from ")?;
            Some(Self::starting(cycle.parse().ok()?, start))
        };
        recorded().transpose()
    }

    /// The header of a column of objects, with this calendar recorded in it.
    pub fn header(self, column: &str) -> String {
        format!("{column} ({self})").trim().to_owned()
    }

    /// The cycle.
    pub fn cycle(self) -> Cycle {
        self.cycle
    }

    /// The turn from which phases count.
    pub fn start(self) -> Degree {
        self.start
    }
}

impl fmt::Display for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cycle, start } = *self;
        let start = cycle.moment(start, 1).strftime(cycle.format());
        write!(f, "{cycle} from {start}")
    }
}
