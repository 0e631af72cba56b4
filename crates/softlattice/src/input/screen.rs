//! Checks that rows fit the header, and finds those that are not data: units, totals, comments, notes
//! and repeated headers. None of them is left out unasked or unannounced.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::block::{Block, Record, SAMPLE_ROWS};
use super::layout::Layout;
use super::notes::Notes;
use super::number::is_number;
use super::options::ExtraRows;
use super::text::Missing;

const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];
/// These are also ordinary values of a category, so they count only among names.
const AVERAGES: [&str; 2] = ["average", "mean"];
/// So many rows that are left out get a note each.
const MOST_NOTED: u64 = 5;

pub(super) struct Screen {
    file: String,
    /// Nothing in a workbook, whose rows end at their last cell.
    delimiter: Option<u8>,
    /// The fields that are columns, and their names.
    fields: Vec<usize>,
    names: Vec<String>,
    /// One past the last field that is a column, and the fields before it that are none.
    width: usize,
    unnamed: Vec<usize>,
    units_line: Option<u64>,
    has_names: bool,
    extra_rows: Option<ExtraRows>,
    left_out: u64,
    notes: Notes,
}

impl Screen {
    pub(super) fn new(
        layout: &Layout,
        head: &Block,
        missing: &Missing,
        file: &str,
        delimiter: Option<u8>,
        extra_rows: Option<ExtraRows>,
        notes: Notes,
    ) -> Self {
        let fields = layout.fields.clone();
        let width = fields.last().map_or(0, |last| last + 1);
        let sample: Vec<Record<'_>> = head.records().take(SAMPLE_ROWS).collect();
        let labels: HashSet<&str> = sample.iter().map(|row| row.text(fields[0])).collect();
        let units = sample
            .split_first()
            .filter(|(first, rest)| holds_units(**first, rest, &fields, missing));
        Self {
            file: file.to_owned(),
            delimiter,
            names: layout.names.clone(),
            width,
            unnamed: (0..width)
                .filter(|field| fields.binary_search(field).is_err())
                .collect(),
            fields,
            units_line: units.map(|(first, _)| first.line),
            has_names: labels.len() == sample.len(),
            extra_rows,
            left_out: 0,
            notes,
        }
    }

    /// Leaves only data in `block`, or refuses it.
    pub(super) fn sift(&mut self, block: &mut Block) -> Result<()> {
        let (footer, mut kept) = (self.footer(block), 0);
        for row in 0..block.rows.len() {
            let record = block.record(row);
            let looks = if row < footer {
                self.judge(record, || block.record(kept.max(1) - 1))
            } else {
                Some("a note")
            };
            if looks.is_none_or(|_| self.extra_rows == Some(ExtraRows::Keep)) {
                if record.width() != self.width || !self.unnamed.is_empty() {
                    self.check_width(record)?;
                }
                block.rows[kept] = block.rows[row];
                kept += 1;
            } else {
                self.leave_out(record, looks.unwrap_or_default())?;
            }
        }
        block.rows.truncate(kept);
        if block.is_last {
            self.note_end(block);
        }
        Ok(())
    }

    fn note_end(&self, block: &Block) {
        let file = &self.file;
        if self.left_out > MOST_NOTED {
            self.notes.add(format!(
                "{file}: left out {} such rows in all",
                self.left_out
            ));
        }
        // Nothing tells a remark below the table from a last object that has only a name.
        let is_alone = |last: &Record<'_>| self.fields.len() > 1 && last.filled().count() == 1;
        if let Some(last) = block.records().last().filter(is_alone) {
            let (line, text) = (last.line, last.filled().next().unwrap_or_default());
            self.notes.add(format!("{file}: the last row holds only `{text}`; if that is a remark, --skip-lines {line} leaves it out"));
        }
    }

    /// What the record looks like, unless it looks like data.
    #[inline]
    fn judge<'a>(
        &self,
        record: Record<'_>,
        above: impl FnOnce() -> Record<'a>,
    ) -> Option<&'static str> {
        let label = record.text(self.fields[0]);
        if self.fields.len() < 2 {
            return None;
        }
        if self.units_line == Some(record.line) {
            return Some("units, or a second header");
        }
        // Most rows of a large file end here.
        if matches!(label.as_bytes(), [b'0'..=b'9', ..]) && record.width() > 1 {
            return None;
        }
        self.judge_labelled(record, label, above)
    }

    fn judge_labelled<'a>(
        &self,
        record: Record<'_>,
        label: &str,
        above: impl FnOnce() -> Record<'a>,
    ) -> Option<&'static str> {
        let is_marked = label.starts_with("# ") || label.starts_with('#') && self.is_short(record);
        if is_marked && !record.is_quoted(self.fields[0]) {
            return Some("a comment");
        }
        if record.width() == 1 && self.is_short(record) {
            return Some("a note");
        }
        if label == self.names[0]
            && self
                .fields
                .iter()
                .map(|&field| record.text(field))
                .eq(&self.names)
        {
            return Some("the header again");
        }
        let mut filled = record.filled();
        let label = filled.next()?.trim_end_matches(':');
        let is_label = |known: &&str| label.eq_ignore_ascii_case(known);
        // A spreadsheet puts `North Total` below the rows of `North`.
        let is_subtotal = |group: &str| above().texts().any(|text| text == group);
        let is_summary = TOTALS.iter().any(is_label)
            || self.has_names && AVERAGES.iter().any(is_label)
            || label.strip_suffix(" Total").is_some_and(is_subtotal);
        let is_amount = |text: &str| text == "-" || text.contains(|c: char| c.is_ascii_digit());
        (is_summary && filled.clone().next().is_some() && filled.all(is_amount)).then_some("totals")
    }

    /// The first of the rows of one cell that end the file, if a gap sets them off from the table.
    fn footer(&self, block: &Block) -> usize {
        let count = block.rows.len();
        if !block.is_last || self.fields.len() < 2 {
            return count;
        }
        let is_alone = |row: &usize| block.record(*row).filled().count() == 1;
        let follows_gap = |row: usize| row > 0 && block.rows[row].0 > block.rows[row - 1].0 + 1;
        let last_rows = (0..count).rev().take_while(is_alone);
        // In a file with a blank line after every row, a gap says nothing.
        let first = last_rows
            .filter(|&row| follows_gap(row) && !follows_gap(row - 1))
            .last();
        first.unwrap_or(count)
    }

    fn leave_out(&mut self, record: Record<'_>, looks: &str) -> Result<()> {
        let (file, line) = (&self.file, record.line);
        let label = record.filled().next().unwrap_or_default();
        if self.extra_rows.is_none() {
            let keep = match self.is_short(record) {
                true => "",
                false => ", and --extra-rows keep reads them as data",
            };
            let skip = if looks == "a comment" {
                "--comment '#'"
            } else {
                "--extra-rows skip"
            };
            bail!(
                "{file}, line {line}: the row with `{label}` looks like {looks}; {skip} leaves out such rows{keep}"
            );
        }
        self.left_out += 1;
        if self.left_out <= MOST_NOTED {
            self.notes.add(format!(
                "{file}: left out line {line} (`{label}`), which looks like {looks}"
            ));
        }
        Ok(())
    }

    fn is_short(&self, record: Record<'_>) -> bool {
        record.width() < self.width && self.delimiter.is_some()
    }

    fn check_width(&self, record: Record<'_>) -> Result<()> {
        let (file, line, found, width) = (&self.file, record.line, record.width(), self.width);
        if self.is_short(record) {
            bail!(
                "{file}, line {line}: the row has {found} cells, but the header has {width}; --skip-lines {line} leaves it out"
            );
        }
        let mut unnamed = self.unnamed.iter().copied().chain(width..found);
        let Some(field) = unnamed.find(|&field| !record.text(field).is_empty()) else {
            return Ok(());
        };
        let hint = match self.delimiter {
            Some(delimiter) => {
                format!("a cell that holds `{}` needs quotes", char::from(delimiter))
            }
            None => "give the column a name".to_owned(),
        };
        bail!(
            "{file}, line {line}, column {}: `{}` has no column in the header; {hint}",
            field + 1,
            record.text(field)
        )
    }
}

/// The first row holds units if it has words where every other row has numbers, or if all of it
/// is dashes and brackets.
fn holds_units(
    first: Record<'_>,
    rest: &[Record<'_>],
    fields: &[usize],
    missing: &Missing,
) -> bool {
    let filled = fields
        .iter()
        .map(|&field| (field, first.text(field)))
        .filter(|(_, text)| !missing.contains(text));
    let is_unit = |text: &str| {
        let in_brackets = text.starts_with(['(', '[']) && text.ends_with([')', ']']);
        text == "-" || in_brackets && !text.contains([',', ';'])
    };
    let below = |field| {
        rest.iter()
            .map(move |row| row.text(field))
            .filter(|text| !missing.contains(text))
    };
    let has_numbers_below = |field| below(field).next().is_some() && below(field).all(is_number);
    let is_new_word =
        |(field, text): (usize, &str)| !is_number(text) && below(field).all(|other| other != text);
    let all_units = filled.clone().all(|(_, text)| is_unit(text));
    filled.clone().all(is_new_word)
        && filled.clone().any(|(field, _)| match all_units {
            true => !below(field).any(is_unit),
            // An object's name may be a word among numbers.
            false => field != fields[0] && has_numbers_below(field),
        })
}
