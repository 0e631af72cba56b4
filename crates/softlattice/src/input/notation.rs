//! Settles numbers and dates that can be read in two ways: by an option, or by what the start of
//! the file shows. It never guesses.

use std::sync::OnceLock;

use anyhow::{Result, bail};
use jiff::civil::DateTime;

use super::ReadOptions;
use super::number::{self, DecimalMark};
use super::records::Head;
use super::timestamp::{self, DateOrder};

pub(super) struct Notation {
    given_mark: Option<DecimalMark>,
    date_format: Option<String>,
    shown_mark: OnceLock<Option<DecimalMark>>,
    shown_order: OnceLock<Option<DateOrder>>,
}

impl Notation {
    pub(super) fn new(options: &ReadOptions) -> Self {
        Self {
            given_mark: options.decimal,
            date_format: options.date_format.clone(),
            shown_mark: OnceLock::new(),
            shown_order: OnceLock::new(),
        }
    }

    #[inline]
    pub(super) fn number(&self, text: &str, head: &Head) -> Result<Option<f64>> {
        Ok(Some(match number::read(text) {
            None => return Ok(None),
            Some(number::Reading::Clear(number, _)) => number,
            Some(number::Reading::Ambiguous {
                mark,
                decimal,
                grouped,
            }) => match self.given_mark {
                Some(given) if given != mark => grouped,
                None if self.shown_mark(head) != Some(mark) => bail!(
                    "`{text}` could be {decimal} or {grouped}; name the decimal mark with --decimal point or --decimal comma"
                ),
                _ => decimal,
            },
        }))
    }

    pub(super) fn has_date_format(&self) -> bool {
        self.date_format.is_some()
    }

    pub(super) fn timestamp(&self, text: &str, head: &Head) -> Result<DateTime> {
        if let Some(format) = &self.date_format {
            return timestamp::read_as(format, text);
        }
        let options = "name the order with --date-format, as in \"%d/%m/%Y\" or \"%m/%d/%Y %H:%M\"";
        match timestamp::read(text) {
            None => bail!(
                "expected a timestamp such as 2018-01-31 13:00, found `{text}`; --date-format names another form"
            ),
            Some(timestamp::Reading::Clear(timestamp, None)) => Ok(timestamp),
            Some(timestamp::Reading::Clear(timestamp, order)) => match self.shown_order(head) {
                Some(shown) if Some(shown) != order => bail!(
                    "`{text}` has day and month in another order than the dates above; {options}"
                ),
                _ => Ok(timestamp),
            },
            Some(timestamp::Reading::Ambiguous {
                day_first,
                month_first,
            }) => match self.shown_order(head) {
                Some(DateOrder::DayFirst) => Ok(day_first),
                Some(DateOrder::MonthFirst) => Ok(month_first),
                None => bail!(
                    "`{text}` could be {} or {}; {options}",
                    day_first.date(),
                    month_first.date()
                ),
            },
        }
    }

    fn shown_mark(&self, head: &Head) -> Option<DecimalMark> {
        *self.shown_mark.get_or_init(|| {
            let marks = evidence(head, |text| match number::read(text)? {
                number::Reading::Clear(_, mark) => mark,
                number::Reading::Ambiguous { .. } => None,
            });
            match marks[..] {
                // Semicolons stand between cells where commas stand in numbers, and points group digits.
                [] if head.delimiter != b';' => Some(DecimalMark::Point),
                [mark] => Some(mark),
                _ => None,
            }
        })
    }

    fn shown_order(&self, head: &Head) -> Option<DateOrder> {
        *self.shown_order.get_or_init(|| {
            let orders = evidence(head, |text| {
                match text.contains(['/', '-']).then(|| timestamp::read(text))?? {
                    timestamp::Reading::Clear(_, order) => order,
                    timestamp::Reading::Ambiguous { .. } => None,
                }
            });
            orders.first().copied().filter(|_| orders.len() == 1)
        })
    }
}

/// The different things that `shows` finds in the cells of the head.
fn evidence<T: PartialEq>(head: &Head, shows: impl Fn(&str) -> Option<T>) -> Vec<T> {
    let mut found = Vec::new();
    for record in head.records() {
        for sign in record.cells().filter_map(&shows) {
            if !found.contains(&sign) {
                found.push(sign);
            }
        }
    }
    found
}
