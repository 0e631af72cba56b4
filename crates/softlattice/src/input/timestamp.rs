//! Timestamps as programs and spreadsheets write them. A reading is the clock time.

use anyhow::{Result, anyhow};
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime;

/// Which comes first in a date such as `03/04/2018`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// What a text says as a timestamp, before the rest of its file is asked.
#[derive(Debug, PartialEq)]
pub(super) enum Reading {
    /// One timestamp, and the order that the text shows its file to use, if it does.
    Clear(DateTime, Option<DateOrder>),
    Ambiguous {
        day_first: DateTime,
        month_first: DateTime,
    },
}

const CLEAR_DATES: [&str; 11] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d-%b-%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%b %d %Y",
    "%B %d %Y",
];
const CLOCKS: [&str; 4] = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];

pub(super) fn read(text: &str) -> Option<Reading> {
    let text = text.trim_end_matches("UTC").trim_end_matches(['Z', ' ']);
    if text.as_bytes().get(4) == Some(&b'-')
        && let Ok(iso) = text.parse()
    {
        return Some(Reading::Clear(iso, None));
    }
    let (date, time) = match text.find(':') {
        None => (text, Time::midnight()),
        Some(colon) => {
            let (date, clock) = text.split_at(text[..colon].rfind([' ', 'T'])?);
            (date.trim_end_matches([',', ' ']), read_clock(&clock[1..])?)
        }
    };
    // `%Y` would take the 18 of 03/04/18 as a year of the first century.
    let parse = |format: &str| {
        Date::strptime(format, date)
            .ok()
            .filter(|date| date.year() >= 1000)
            .map(|date| date.to_datetime(time))
    };
    let [day_first, month_first] = if date.contains('/') {
        ["%d/%m/%Y", "%m/%d/%Y"]
    } else {
        ["%d-%m-%Y", "%m-%d-%Y"]
    };
    Some(match (parse(day_first), parse(month_first)) {
        (Some(a), Some(b)) if a == b => Reading::Clear(a, None),
        (Some(day_first), Some(month_first)) => Reading::Ambiguous {
            day_first,
            month_first,
        },
        (Some(timestamp), None) => Reading::Clear(timestamp, Some(DateOrder::DayFirst)),
        (None, Some(timestamp)) => Reading::Clear(timestamp, Some(DateOrder::MonthFirst)),
        (None, None) => Reading::Clear(CLEAR_DATES.into_iter().find_map(parse)?, None),
    })
}

/// A time of day that has no date, such as `13:30`, on an arbitrary day.
pub(super) fn clock_time(text: &str) -> Option<DateTime> {
    text.bytes()
        .take(3)
        .any(|byte| byte == b':')
        .then(|| read_clock(text))?
        .map(|time| Date::ZERO.to_datetime(time))
}

/// How far the clock of a timestamp such as `2018-10-28T02:30+02:00` is ahead of UTC.
pub(super) fn offset(text: &str) -> SignedDuration {
    let clock = text.split_once(':').map_or("", |(_, clock)| clock);
    let written = clock.find(['+', '-']).and_then(|sign| {
        strtime::parse("%z", format!("{:0<5}", clock[sign..].replace(':', "")))
            .ok()?
            .offset()
    });
    SignedDuration::from_secs(written.map_or(0, |offset| offset.seconds().into()))
}

fn read_clock(text: &str) -> Option<Time> {
    let without_offset = text.split(['+', '-']).next()?.trim();
    CLOCKS
        .into_iter()
        .find_map(|format| Time::strptime(format, without_offset).ok())
}

/// The timestamp in the format that the user gave.
pub(super) fn read_as(format: &str, text: &str) -> Result<DateTime> {
    let timestamp = strtime::parse(format, text).and_then(|parts| parts.to_datetime());
    timestamp.map_err(|error| anyhow!("`{text}` does not fit --date-format \"{format}\": {error}"))
}
