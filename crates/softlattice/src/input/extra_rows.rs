//! Rows that people add to a table but that are not data: units, totals, notes and repeated headers.

use std::collections::HashSet;

use super::layout::Layout;
use super::number::is_number;
use super::records::Record;
use super::text::is_missing;

/// What to do with a row that does not look like data.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ExtraRows {
    /// Leave them out
    Skip,
    /// Read them as data
    Keep,
}

const TOTALS: [&str; 12] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "gesamt",
    "summe",
    "somme",
    "suma",
    "totale",
    "totaal",
    "合计",
    "Итого",
];
/// These are also ordinary values of a category, so they count only among names or below totals.
const AVERAGES: [&str; 2] = ["average", "mean"];

/// Tells extra rows from data, as they go by.
pub(super) struct Screen {
    header: Record,
    first_field: usize,
    units_line: Option<u64>,
    takes_averages: bool,
}

impl Screen {
    pub(super) fn new(layout: &Layout) -> Self {
        let units = layout
            .sample
            .split_first()
            .filter(|(first, rest)| holds_units(first, rest, &layout.fields));
        let labels: HashSet<&str> = layout
            .sample
            .iter()
            .map(|row| row.cell(layout.fields[0]))
            .collect();
        Self {
            header: layout.header.clone(),
            first_field: layout.fields[0],
            units_line: units.map(|(first, _)| first.line()),
            takes_averages: labels.len() == layout.sample.len(),
        }
    }

    /// What the record looks like, unless it looks like data.
    #[inline]
    pub(super) fn judge(&mut self, record: &Record) -> Option<&'static str> {
        if self
            .units_line
            .take()
            .is_some_and(|line| line == record.line())
        {
            return Some("units, or a second header");
        }
        let label = record.cell(self.first_field);
        if label == self.header.cell(self.first_field) && record.cells().eq(self.header.cells()) {
            return (record.fields.len() > 1).then_some("the header again");
        }
        // Most rows of a large file end here: they start with a number, a code or one ordinary word.
        match label.as_bytes() {
            [_] | [_, _] | [b'0'..=b'9', ..] => return None,
            [first, rest @ ..]
                if first.is_ascii_alphabetic()
                    && !rest.contains(&b' ')
                    && !self.is_summary(label.trim_end_matches(':')) =>
            {
                return None;
            }
            _ => {}
        }
        self.judge_labelled(record)
    }

    #[inline]
    fn is_summary(&self, word: &str) -> bool {
        let is_word = |known: &&str| word.eq_ignore_ascii_case(known);
        TOTALS.iter().any(is_word) || self.takes_averages && AVERAGES.iter().any(is_word)
    }

    fn judge_labelled(&mut self, record: &Record) -> Option<&'static str> {
        let mut filled = record.cells().filter(|cell| !cell.is_empty());
        let label = filled.next()?;
        let words = label.trim_end_matches(':').split_ascii_whitespace();
        let mut ends = words
            .clone()
            .next()
            .into_iter()
            .chain(words.clone().next_back());
        if self.header.fields.len() < 2 {
            return None;
        }
        if ends.any(|word| self.is_summary(word))
            && filled.clone().all(|cell| is_number(cell) || cell == "-")
        {
            self.takes_averages = true;
            return Some("totals");
        }
        let is_prose =
            || label.starts_with(['#', '*']) || label.contains(": ") || words.clone().count() > 4;
        (filled.next().is_none() && is_prose()).then_some("a note")
    }
}

/// The first row holds units if it has words where every other row has numbers, or if all of it
/// is dashes and brackets.
fn holds_units(first: &Record, rest: &[Record], fields: &[usize]) -> bool {
    let filled = fields
        .iter()
        .map(|&field| (field, first.cell(field)))
        .filter(|(_, cell)| !is_missing(cell));
    let is_unit = |cell: &str| {
        let in_brackets = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
        cell == "-" || in_brackets && !cell.contains([',', ';'])
    };
    let below = |field| {
        rest.iter()
            .map(move |record| record.cell(field))
            .filter(|cell| !is_missing(cell))
    };
    let has_numbers_below = |field| below(field).next().is_some() && below(field).all(is_number);
    let is_new_word =
        |(field, cell): (usize, &str)| !is_number(cell) && below(field).all(|other| other != cell);
    let all_units = filled.clone().all(|(_, cell)| is_unit(cell));
    filled.clone().all(is_new_word)
        && filled.clone().any(|(field, _)| match all_units {
            true => !below(field).any(is_unit),
            // An object's name may be a word among numbers.
            false => field != fields[0] && has_numbers_below(field),
        })
}
