//! Timestamps as places in a day, a week or a year, and back.

mod calendar;

use std::fmt;
use std::str::FromStr;

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time, date};

use crate::{Degree, Error, Partition, Result, times_of_day};

pub use calendar::Calendar;

/// A Monday that starts a year of 365 days, and so starts every cycle.
const ORIGIN: DateTime = date(2001, 1, 1).at(0, 0, 0, 0);

/// A stretch of the calendar that repeats. It is written `day`, `week` or `year`.
///
/// A *place* in it counts hours for a day, and otherwise days. A *turn* is the part of it that has
/// passed, from 0 to 1.
///
/// ```
/// use fuzzy_core::Cycle;
///
/// let tuesday_noon = "2024-03-05 12:00".parse()?;
/// assert_eq!(Cycle::Day.place(tuesday_noon), 12.0);
/// assert_eq!(Cycle::Week.place(tuesday_noon), 1.5);
/// assert_eq!(Cycle::Week.when(Cycle::Week.turn(tuesday_noon)), "Tue 12:00");
/// assert_eq!(Cycle::Year.when(Cycle::Year.turn(tuesday_noon)), "Mar");
/// # Ok::<(), jiff::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cycle {
    /// 24 hours from midnight.
    Day,
    /// 7 days from Monday.
    Week,
    /// 365 days from 1 January.
    Year,
}

impl Cycle {
    /// Every cycle, from the shortest.
    pub const ALL: &[Self] = &[Self::Day, Self::Week, Self::Year];

    /// `day`, `week` or `year`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Week => "week",
            Self::Year => "year",
        }
    }

    /// The length of the cycle, in its [`unit`](Self::unit).
    pub fn period(self) -> f64 {
        match self {
            Self::Day => 24.0,
            Self::Week => 7.0,
            Self::Year => 365.0,
        }
    }

    /// What places count: `hour` or `day`.
    pub fn unit(self) -> &'static str {
        if self == Self::Day { "hour" } else { "day" }
    }

    /// What places count from: `midnight`, `Monday` or `1 January`.
    pub fn origin(self) -> &'static str {
        match self {
            Self::Day => "midnight",
            Self::Week => "Monday",
            Self::Year => "1 January",
        }
    }

    /// The classes to use when none are given. Only a day has them: the [`times_of_day`].
    pub fn classes(self) -> Option<Partition> {
        (self == Self::Day).then(times_of_day)
    }

    /// Where a timestamp falls, from 0 up to the period. 29 February counts as the 28th, so that
    /// each date has the same place in every year.
    #[inline]
    pub fn place(self, timestamp: DateTime) -> f64 {
        const FEBRUARY_28: i16 = 31 + 28;
        let since_midnight = timestamp.time().duration_since(Time::midnight());
        let hours = since_midnight.as_secs_f64() / 3600.0;
        let days = match self {
            Self::Day => return hours,
            Self::Week => timestamp.weekday().to_monday_zero_offset().into(),
            Self::Year => timestamp.day_of_year_no_leap().unwrap_or(FEBRUARY_28) - 1,
        };
        f64::from(days) + hours / 24.0
    }

    /// The part of the cycle that has passed at a timestamp.
    pub fn turn(self, timestamp: DateTime) -> Degree {
        Degree::saturating(self.place(timestamp) / self.period())
    }

    /// The [`place`](Self::place) of each timestamp of a series.
    ///
    /// # Errors
    ///
    /// Those of [`check_latest`](Self::check_latest).
    pub fn places(self, timestamps: impl IntoIterator<Item = DateTime>) -> Result<Vec<f64>> {
        let places: Vec<f64> = timestamps.into_iter().map(|at| self.place(at)).collect();
        let latest = places.iter().copied().reduce(f64::max);
        latest.map_or(Ok(()), |latest| self.check_latest(latest))?;
        Ok(places)
    }

    /// Checks a series that comes row by row, by the latest of its places or turns.
    ///
    /// # Errors
    ///
    /// [`Error::NoTimeOfDay`] if the cycle is a day and every row falls at midnight, as plain
    /// dates do.
    pub fn check_latest(self, latest: f64) -> Result<()> {
        match self == Self::Day && latest == 0.0 {
            true => Err(Error::NoTimeOfDay),
            false => Ok(()),
        }
    }

    /// The month, or the weekday and hour, or the hour at a turn: `Mar`, `Tue 12:00` or `12:00`.
    pub fn when(self, turn: Degree) -> String {
        let format = match self {
            Self::Year => "%b",
            _ => self.format(),
        };
        self.moment(turn, 60).strftime(format).to_string()
    }

    /// Places with their names, for an axis: every third hour, the weekdays or the months.
    pub fn marks(self) -> Vec<(f64, String)> {
        let mark = |at: DateTime, format| (self.place(at), at.strftime(format).to_string());
        let start_of = |month, day| date(ORIGIN.year(), month, day).at(0, 0, 0, 0);
        match self {
            Self::Day => (0..=8)
                .map(|step| (f64::from(3 * step), (3 * step).to_string()))
                .collect(),
            Self::Week => (1..=7).map(|day| mark(start_of(1, day), "%a")).collect(),
            Self::Year => (1..=12)
                .map(|month| mark(start_of(month, 1), "%b"))
                .collect(),
        }
    }

    /// How a place is written.
    fn format(self) -> &'static str {
        match self {
            Self::Day => "%H:%M",
            Self::Week => "%a %H:%M",
            Self::Year => "%m-%d",
        }
    }

    /// A timestamp at a turn, to the nearest multiple of `minutes`.
    fn moment(self, turn: Degree, minutes: i64) -> DateTime {
        let hours = self.period() * if self == Self::Day { 1.0 } else { 24.0 };
        let steps = (turn.get() * hours * 60.0 / minutes as f64).round() as i64;
        ORIGIN + SignedDuration::from_mins(steps * minutes)
    }
}

impl FromStr for Cycle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |cycle: &Self| cycle.name().eq_ignore_ascii_case(text.trim());
        let cycle = Self::ALL.iter().copied().find(is_named);
        cycle.ok_or_else(|| Error::syntax(text, "day, week or year"))
    }
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
