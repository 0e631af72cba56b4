//! Finds the header among the first records, and the fields that are columns.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::number::is_number;
use super::records::{Record, Records};
use super::timestamp;

const SKIP_ROWS: &str = "if the header is further down, --skip-rows N skips the N lines above it";

pub(super) struct Layout {
    pub(super) header: Record,
    /// The line of a title that was passed over.
    pub(super) title_line: Option<u64>,
    /// The fields that are columns.
    pub(super) fields: Vec<usize>,
    /// The first few records below the header.
    pub(super) sample: Vec<Record>,
}

impl Layout {
    pub(super) fn find(records: &Records, skip_rows: Option<u64>) -> Result<Self> {
        let mut sample = records.head.sample(skip_rows.unwrap_or(0));
        let titles = if skip_rows.is_some() {
            0
        } else {
            count_titles(&sample)
        };
        let title_line = sample.drain(..titles).next_back().map(|title| title.line());
        if sample.is_empty() {
            bail!("{}: there is no header row, and no table", records.file);
        }
        let header = sample.remove(0);
        let place = format!("{}, line {}", records.file, header.line());

        let named = |field: &usize| !header.cell(*field).is_empty();
        let used = |field: &usize| sample.iter().any(|record| !record.cell(*field).is_empty());
        let width = sample
            .first()
            .map_or(0, |record| record.fields.len())
            .max(header.fields.len());
        // Only the first column may go unnamed: it is where contexts and data frames keep names.
        let first = (0..width)
            .find(|field| named(field) || used(field))
            .unwrap_or(0);
        let first = if sample.is_empty() {
            first.saturating_sub(1)
        } else {
            first
        };
        let fields: Vec<usize> = (first..width)
            .filter(|field| *field == first || named(field))
            .collect();
        let stray = |field: &usize| {
            sample
                .first()
                .is_some_and(|record| !record.cell(*field).is_empty())
        };
        if let Some(field) = (first + 1..width).find(|field| !named(field) && stray(field)) {
            let (column, value) = (field + 1, sample[0].cell(field));
            bail!(
                "{place}: column {column} has no name in the header, but line {} has `{value}` there; {SKIP_ROWS}",
                sample[0].line()
            );
        }
        let mut names = HashSet::new();
        if let Some(name) = fields
            .iter()
            .map(|&field| header.cell(field))
            .find(|&name| !names.insert(name))
        {
            bail!("{place}: the header names two columns `{name}`; {SKIP_ROWS}");
        }
        let cells: Vec<&str> = fields.iter().map(|&field| header.cell(field)).collect();
        if skip_rows.is_none() && is_data(&cells) {
            bail!(
                "{place}: the first row holds values such as `{}`, not column names; add a header, or give --skip-rows {} if this is one",
                cells[cells.len() - 1],
                header.line() - 1,
            );
        }
        Ok(Self {
            header,
            title_line,
            fields,
            sample,
        })
    }
}

/// Whether a row is all numbers and timestamps, or is a name and then grades. Years, ids and `X`
/// are fair column names.
fn is_data(cells: &[&str]) -> bool {
    let is_grade = |cell: &&str| {
        let is_fraction = matches!(cell.as_bytes(), [b'.'] | [b'0', b'.' | b',', ..]);
        is_fraction
            || cell
                .strip_prefix('(')
                .is_some_and(|rest| rest.starts_with(['0', '1', '.']) && rest.contains([',', ';']))
    };
    let [first, rest @ ..] = cells else {
        return false;
    };
    let are_readings = cells
        .iter()
        .all(|cell| is_number(cell) || timestamp::read(cell).is_some());
    let are_grades = rest.iter().any(is_grade)
        && rest
            .iter()
            .all(|cell| is_grade(cell) || ["X", "0", "1"].contains(cell));
    !first.is_empty() && !rest.is_empty() && (are_readings || are_grades)
}

/// Titles are lines of one cell, above a line that has several and can only be a header.
fn count_titles(sample: &[Record]) -> usize {
    let filled = |record: &Record| record.cells().filter(|cell| !cell.is_empty()).count();
    let first_filled = |record: &Record| record.cells().position(|cell| !cell.is_empty());
    let titles = sample
        .iter()
        .take_while(|record| filled(record) == 1)
        .count();
    let Some(header) = sample.get(titles) else {
        return 0;
    };
    // `,flies` above `bird,X` is the header of a context with one attribute.
    let heads_a_column = titles > 0
        && filled(header) == 2
        && first_filled(&sample[titles - 1]) > first_filled(header);
    if heads_a_column || header.cells().any(is_number) {
        0
    } else {
        titles
    }
}
