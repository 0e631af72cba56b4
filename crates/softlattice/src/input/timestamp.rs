//! Timestamps as programs and spreadsheets write them. This picks a format, and jiff does the parsing.

use jiff::civil::{DateTime, Time};
use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

/// A date and a clock time as written, and how far that clock is ahead of UTC, if the text says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Timestamp {
    pub(super) clock: DateTime,
    pub(super) offset: Option<Offset>,
}

/// Which comes first in a date such as `03/04/2018`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// What a text says as a timestamp, before the rest of its column is asked.
#[derive(Debug, PartialEq)]
pub(super) enum Reading {
    /// One timestamp, and the order that the text shows its column to use, if it does.
    Clear(Timestamp, Option<DateOrder>),
    Ambiguous {
        day_first: Timestamp,
        month_first: Timestamp,
    },
}

pub(super) fn read(text: &str) -> Option<Reading> {
    if let Some(timestamp) = read_iso(text) {
        return Some(Reading::Clear(timestamp, None));
    }
    let read = |format: &String| {
        // `%Y` would take the 18 of 03/04/18 as a year of the first century.
        read_as(format, text)
            .ok()
            .filter(|timestamp| timestamp.clock.year() >= 1000)
    };
    let formats = formats(text);
    let [day_first, month_first] = match &formats[..] {
        [day_first, month_first] if month_first.starts_with("%m") => {
            [day_first, month_first].map(read)
        }
        _ => return Some(Reading::Clear(formats.iter().find_map(read)?, None)),
    };
    Some(match (day_first, month_first) {
        (Some(a), Some(b)) if a == b => Reading::Clear(a, None),
        (Some(day_first), Some(month_first)) => Reading::Ambiguous {
            day_first,
            month_first,
        },
        (Some(timestamp), None) => Reading::Clear(timestamp, Some(DateOrder::DayFirst)),
        (None, timestamp) => Reading::Clear(timestamp?, Some(DateOrder::MonthFirst)),
    })
}

fn read_iso(text: &str) -> Option<Timestamp> {
    let pieces = (text.as_bytes().get(4) == Some(&b'-')).then(|| Pieces::parse(text).ok())??;
    let offset = pieces.offset().map(|offset| offset.to_numeric_offset());
    // A zone's name alone is not enough. And no clock is over 12 hours behind UTC, but 12:00-13:00 is a slot.
    let is_sound = match offset {
        None => pieces.time_zone_annotation().is_none(),
        Some(offset) => offset >= Offset::constant(-12),
    };
    let clock = pieces.date().to_datetime(pieces.time().unwrap_or_default());
    is_sound.then_some(Timestamp { clock, offset })
}

/// The formats that a text of this shape may have. Where the order is open, the day comes first in
/// the first of two.
pub(super) fn formats(text: &str) -> Vec<String> {
    let (date, clock) = match text
        .find(':')
        .and_then(|colon| text[..colon].rfind([' ', 'T']))
    {
        Some(gap) => text.split_at(text[..gap].trim_end_matches([',', ' ']).len()),
        None => (text, ""),
    };
    let digits = date.bytes().take_while(u8::is_ascii_digit).count();
    let has_words = date.contains(char::is_alphabetic);
    let dates: &[&str] = match (digits, date.as_bytes().get(digits)) {
        (4, Some(b'-')) => &["%Y-%m-%d", "%Y-%m"],
        (4, Some(b'/')) => &["%Y/%m/%d"],
        (4, Some(b'.')) => &["%Y.%m.%d"],
        (1 | 2, Some(b'.')) => &["%d.%m.%Y"],
        (1 | 2, Some(b'/')) => &["%d/%m/%Y", "%m/%d/%Y"],
        (1 | 2, Some(b'-')) if has_words => &["%d-%b-%Y"],
        (1 | 2, Some(b'-')) => &["%d-%m-%Y", "%m-%d-%Y"],
        (1 | 2, Some(b' ')) => &["%d %b %Y", "%d %B %Y"],
        (0, _) if date.contains(',') => &["%b %d, %Y", "%B %d, %Y"],
        (0, _) => &["%b %d %Y", "%B %d %Y", "%b %Y", "%B %Y"],
        _ => &[],
    };
    let (gap, clock) = clock.split_at(clock.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let (time, zone) = clock_format(clock);
    // Only ISO 8601 joins an offset on. Elsewhere 06:00-07:00 is a slot.
    let zone = if digits != 4 && zone.starts_with('%') {
        ""
    } else {
        zone
    };
    dates
        .iter()
        .map(|date| [date, gap, time, zone].concat())
        .collect()
}

/// The formats of the time and of the zone in a text such as `1:00 PM` or `13:00:00 +0100`.
fn clock_format(text: &str) -> (&'static str, &'static str) {
    let (time, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let format = match (
        time.matches(':').count(),
        time.contains(['M', 'm']) && !time.contains("GMT"),
    ) {
        (0, _) => "",
        (1, false) => "%H:%M",
        (1, true) => "%I:%M %p",
        (_, false) if time.contains(['.', ',']) => "%H:%M:%S%.f",
        (_, false) => "%H:%M:%S",
        (_, true) => "%I:%M:%S %p",
    };
    let zone = match (offset, time.ends_with(' ')) {
        ("", _) => [" UTC", " GMT", "Z"]
            .into_iter()
            .find(|zone| time.ends_with(zone.trim()))
            .unwrap_or(""),
        (_, true) if offset.contains(':') => " %:z",
        (_, true) => " %z",
        // The end of a day in ISO 8601, which `read_iso` does not know.
        _ if time.starts_with("24:00") => "%:z",
        _ => "",
    };
    (format, zone)
}

/// A time of day that has no date, such as `13:30`. `24:00` is midnight.
pub(super) fn clock_time(text: &str) -> Option<Time> {
    let (format, zone) = text
        .bytes()
        .take(3)
        .any(|byte| byte == b':')
        .then(|| clock_format(text))?;
    let (parts, _) = parse(&[format, zone].concat(), text).ok()?;
    parts.to_time().ok()
}

/// The timestamp in `format`. A year or a month without a day stands for its first day.
pub(super) fn read_as(format: &str, text: &str) -> Result<Timestamp, jiff::Error> {
    let (mut parts, is_end_of_day) = parse(format, text)?;
    if let Some(instant) = parts.timestamp() {
        let offset = parts.offset().unwrap_or(Offset::UTC);
        return Ok(Timestamp {
            clock: offset.to_datetime(instant),
            offset: Some(offset),
        });
    }
    if parts.day().is_none() && parts.to_date().is_err() && !format.contains(['U', 'V', 'W']) {
        parts.set_month(parts.month().or(Some(1)))?;
        parts.set_day(Some(1))?;
    }
    let clock = parts.to_datetime()?;
    let is_utc = ["UTC", "GMT", "Z"]
        .iter()
        .any(|zone| format.ends_with(zone));
    Ok(Timestamp {
        clock: if is_end_of_day {
            clock.tomorrow()?
        } else {
            clock
        },
        offset: parts.offset().or(is_utc.then_some(Offset::UTC)),
    })
}

/// The parts of `text`, and whether its clock says 24:00, which jiff knows only as 00:00.
fn parse(format: &str, text: &str) -> Result<(BrokenDownTime, bool), jiff::Error> {
    strtime::parse(format, text)
        .map(|parts| (parts, false))
        .or_else(|error| {
            let parts = strtime::parse(format, text.replacen("24:00", "00:00", 1)).ok();
            let parts =
                parts.filter(|parts| parts.to_time().is_ok_and(|time| time == Time::midnight()));
            parts.map(|parts| (parts, true)).ok_or(error)
        })
}
