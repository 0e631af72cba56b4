//! Settles numbers and dates that can be read in two ways: by an option, or by what the first cells
//! of their own column show. It never guesses.

use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};

use super::block::{Block, Kind};
use super::number::{self, DecimalMark};
use super::options::ReadOptions;
use super::timestamp::{self, DateOrder, Timestamp};

pub(super) struct Notation {
    /// The first block of rows, which is the evidence.
    pub(super) head: Block,
    delimiter: Option<u8>,
    given_mark: Option<DecimalMark>,
    pub(super) date_format: Option<String>,
    usual_mark: OnceLock<Option<DecimalMark>>,
    /// What each field shows, worked out when it is first needed.
    shown: Vec<Shown>,
}

#[derive(Clone, Default)]
struct Shown {
    marks: OnceLock<Vec<DecimalMark>>,
    orders: OnceLock<Vec<DateOrder>>,
    has_offsets: OnceLock<Option<bool>>,
}

impl Notation {
    pub(super) fn new(
        head: Block,
        width: usize,
        delimiter: Option<u8>,
        options: &ReadOptions,
    ) -> Self {
        Self {
            head,
            delimiter,
            given_mark: options.decimal,
            date_format: options.date_format.clone(),
            usual_mark: OnceLock::new(),
            shown: vec![Shown::default(); width],
        }
    }

    #[inline]
    pub(super) fn number(&self, text: &str, kind: Kind, field: usize) -> Result<Option<f64>> {
        Ok(Some(match number::read(text) {
            None => return Ok(None),
            Some(number::Reading::Clear(number, _)) => number,
            Some(number::Reading::Ambiguous {
                mark,
                decimal,
                grouped,
            }) => match self.given_mark {
                _ if kind == Kind::Number => decimal,
                Some(given) if given != mark => grouped,
                None if self.decimal_mark(field) != Some(mark) => bail!(
                    "`{text}` could be {decimal} or {grouped}; name the decimal mark with --decimal point or --decimal comma"
                ),
                _ => decimal,
            },
        }))
    }

    pub(super) fn timestamp(&self, text: &str, kind: Kind, field: usize) -> Result<Timestamp> {
        if let Some(format) = self.date_format.as_ref().filter(|_| kind != Kind::Time) {
            // Spreadsheets leave the clock out at midnight.
            let date_format = format.split_once(" %H").or(format.split_once(" %I"));
            return timestamp::read_as(format, text).or_else(|error| {
                let date =
                    date_format.and_then(|(format, _)| timestamp::read_as(format, text).ok());
                date.ok_or_else(|| {
                    anyhow!("`{text}` does not fit --date-format \"{format}\": {error}")
                })
            });
        }
        let options = || {
            format!(
                "name the order with --date-format \"{}\"",
                timestamp::formats(text).join("\" or \"")
            )
        };
        match timestamp::read(text) {
            None => bail!(
                "expected a timestamp such as 2018-01-31 13:00, found `{text}`; --date-format names another form"
            ),
            Some(timestamp::Reading::Clear(timestamp, None)) => Ok(timestamp),
            Some(timestamp::Reading::Clear(timestamp, Some(order))) => match self.orders(field) {
                [shown, ..] if *shown != order => bail!(
                    "`{text}` has day and month in another order than the dates above; --date-format reads only one order"
                ),
                _ => Ok(timestamp),
            },
            Some(timestamp::Reading::Ambiguous {
                day_first,
                month_first,
            }) => match self.orders(field) {
                [DateOrder::DayFirst] => Ok(day_first),
                [DateOrder::MonthFirst] => Ok(month_first),
                _ => bail!(
                    "`{text}` could be {} or {}; {}",
                    day_first.clock.date(),
                    month_first.clock.date(),
                    options()
                ),
            },
        }
    }

    /// Whether the first timestamp in a field has an offset.
    pub(super) fn has_offsets(&self, field: usize) -> Option<bool> {
        *self.shown[field].has_offsets.get_or_init(|| {
            let mut records = self.head.records();
            let first = records
                .find_map(|row| self.timestamp(row.text(field), row.kind(field), field).ok());
            first.map(|first| first.offset.is_some())
        })
    }

    fn decimal_mark(&self, field: usize) -> Option<DecimalMark> {
        match self.marks(field) {
            [] => *self.usual_mark.get_or_init(|| {
                // Semicolons stand between cells where commas stand in numbers, and points group
                // digits. Tabs go with either habit. Other columns can raise a doubt, but settle none.
                let has_commas = |field| self.marks(field).contains(&DecimalMark::Comma);
                let is_doubtful = match self.delimiter {
                    Some(b';') => true,
                    Some(b',') | None => false,
                    Some(_) => (0..self.shown.len()).any(has_commas),
                };
                (!is_doubtful).then_some(DecimalMark::Point)
            }),
            [mark] => Some(*mark),
            _ => None,
        }
    }

    fn marks(&self, field: usize) -> &[DecimalMark] {
        self.shown[field].marks.get_or_init(|| {
            self.evidence(field, |text| match number::read(text)? {
                number::Reading::Clear(_, mark) => mark,
                number::Reading::Ambiguous { .. } => None,
            })
        })
    }

    fn orders(&self, field: usize) -> &[DateOrder] {
        self.shown[field].orders.get_or_init(|| {
            self.evidence(field, |text| match timestamp::read(text)? {
                timestamp::Reading::Clear(_, order) => order,
                timestamp::Reading::Ambiguous { .. } => None,
            })
        })
    }

    /// The different things that `shows` finds in the texts of a field, in the order of their rows.
    fn evidence<T: PartialEq>(&self, field: usize, shows: impl Fn(&str) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        let rows = self
            .head
            .records()
            .filter(|row| row.kind(field) == Kind::Text);
        for sign in rows.filter_map(|row| shows(row.text(field))) {
            if !found.contains(&sign) {
                found.push(sign);
            }
        }
        found
    }
}
