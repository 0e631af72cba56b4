//! Finds the header among the first rows, and the fields that are columns.

use anyhow::{Result, bail};

use super::block::{Block, Record, SAMPLE_ROWS};
use super::notes::Notes;
use super::number::is_number;
use super::options::ReadOptions;
use super::timestamp;

pub(super) const OTHER_HEADER: &str = "if the header is further down, --skip-rows N skips the N lines above it, \
    and if there is none, give --no-header";

pub(super) struct Layout {
    /// The line of the header, or of the first row if there is none.
    pub(super) line: u64,
    /// The fields that are columns, and their names.
    pub(super) fields: Vec<usize>,
    pub(super) names: Vec<String>,
}

impl Layout {
    /// Takes the header, and any title above it, out of the first block of `file`.
    pub(super) fn take(
        head: &mut Block,
        file: &str,
        delimiter: Option<u8>,
        options: &ReadOptions,
        notes: &Notes,
    ) -> Result<Self> {
        let sample: Vec<Record<'_>> = head.records().take(SAMPLE_ROWS).collect();
        let is_placed = options.skips.skip_rows.is_some();
        let titles = if is_placed || options.no_header {
            0
        } else {
            count_titles(&sample)
        };
        let (titles, [header, rows @ ..]) = sample.split_at(titles) else {
            bail!("{file}: there is no header row, and no table");
        };
        let (line, place) = (header.line, format!("{file}, line {}", header.line));
        if options.no_header {
            let is_used = |field: &usize| head.records().any(|row| !row.text(*field).is_empty());
            let width = if delimiter.is_some() {
                header.width()
            } else {
                head.records().map(Record::width).fold(0, usize::max)
            };
            let fields: Vec<usize> = (0..width).filter(is_used).collect();
            let names = fields.iter().map(|field| (field + 1).to_string()).collect();
            return Ok(Self {
                line,
                fields,
                names,
            });
        }
        if !is_placed {
            let way_out = format!("--skip-rows {} says that it is the header", line - 1);
            if is_comment(*header, rows) {
                bail!(
                    "{place}: this looks like a comment; --comment '#' leaves out such lines, and {way_out}"
                );
            }
            if is_data(*header, rows) {
                let value = header.filled().last().unwrap_or_default();
                bail!(
                    "{place}: the first row holds values such as `{value}`, not column names; --no-header reads it as data, and {way_out}"
                );
            }
        }
        if let Some(title) = titles.last() {
            notes.add(format!(
                "{file}: skipped a title that ends on line {}",
                title.line
            ));
        }

        let mut names: Vec<&str> = header.texts().collect();
        if delimiter.is_some_and(|delimiter| has_row_names(*header, rows, delimiter)) {
            notes.add(format!(
                "{file}: the header is one cell short, so the first column is read as names"
            ));
            names.insert(0, "");
        }
        let name = |field: usize| names.get(field).copied().unwrap_or_default();
        // Only the first column may go unnamed: it is where contexts and data frames keep names.
        let is_used = |&field: &usize| {
            !name(field).is_empty() || rows.iter().any(|row| !row.text(field).is_empty())
        };
        let first = (0..names.len()).find(is_used).unwrap_or(0);
        let first = first.saturating_sub(rows.is_empty().into());
        let fields: Vec<usize> = (first..names.len())
            .filter(|&field| field == first || !name(field).is_empty())
            .collect();
        if let Some(row) = rows.first()
            && let Some(field) = (first + 1..row.width())
                .find(|&field| name(field).is_empty() && !row.text(field).is_empty())
        {
            let hint = if header.text(0).starts_with('#') {
                "--comment '#' leaves out comments"
            } else {
                OTHER_HEADER
            };
            let (column, value) = (field + 1, row.text(field));
            bail!(
                "{place}: column {column} has no name in the header, but line {} has `{value}` there; {hint}",
                row.line
            );
        }
        let names = fields.iter().map(|&field| name(field).to_owned()).collect();
        let taken = titles.len() + 1;
        head.rows.drain(..taken);
        Ok(Self {
            line,
            fields,
            names,
        })
    }
}

/// NumPy also puts `#` before its header, but numbers follow that.
fn is_comment(first: Record<'_>, rows: &[Record<'_>]) -> bool {
    let is_marked = |row: &Record<'_>| row.text(0).starts_with('#') && row.text(0) != "#";
    is_marked(&first)
        && rows
            .first()
            .is_some_and(|next| is_marked(next) || !next.texts().any(is_number))
}

/// R writes no header above its row names. A file with unquoted decimal commas has a field too many
/// as well, so between commas the names must have R's quotes.
fn has_row_names(header: Record<'_>, rows: &[Record<'_>], delimiter: u8) -> bool {
    let last = header.width();
    let is_named =
        |row: &Record<'_>| row.width() == last + 1 && (delimiter != b',' || row.is_quoted(0));
    header.filled().count() == last
        && rows.iter().all(is_named)
        && rows.iter().any(|row| !row.text(last).is_empty())
}

/// Whether each cell of a row is a number, a timestamp or a value of its column, or the row is a
/// name and then grades. Years, ids and `X` are fair column names.
fn is_data(row: Record<'_>, below: &[Record<'_>]) -> bool {
    let is_grade = |text: &str| {
        let is_fraction = matches!(text.as_bytes(), [b'.'] | [b'0', b'.' | b',', ..]);
        let tuple = text.strip_prefix('(');
        is_fraction
            || tuple
                .is_some_and(|rest| rest.starts_with(['0', '1', '.']) && rest.contains([',', ';']))
    };
    let below: Vec<_> = below
        .iter()
        .filter(|other| !other.texts().eq(row.texts()))
        .collect();
    let is_value = |(field, text): (usize, &str)| {
        text.is_empty()
            || is_number(text)
            || timestamp::read(text).is_some()
            || below.iter().any(|other| other.text(field) == text)
    };
    let first = (0..row.width()).find(|&field| {
        !row.text(field).is_empty() || below.iter().any(|other| !other.text(field).is_empty())
    });
    let rest = row.filled().skip(1);
    let are_grades = rest.clone().any(is_grade)
        && rest
            .clone()
            .all(|text| is_grade(text) || ["X", "0", "1"].contains(&text));
    first.is_some_and(|first| !row.text(first).is_empty())
        && rest.count() > 0
        && (are_grades || !below.is_empty() && row.texts().enumerate().all(is_value))
}

/// Titles are lines of one cell, above a line that has several and can only be a header.
fn count_titles(sample: &[Record<'_>]) -> usize {
    let first_filled = |record: &Record<'_>| record.texts().position(|text| !text.is_empty());
    let titles = sample
        .iter()
        .take_while(|record| record.filled().count() == 1)
        .count();
    let Some(header) = sample.get(titles) else {
        return 0;
    };
    // `,flies` above `bird,X` is the header of a context with one attribute.
    let heads_a_column = titles > 0
        && header.filled().count() == 2
        && first_filled(&sample[titles - 1]) > first_filled(header);
    if heads_a_column || header.texts().any(is_number) {
        0
    } else {
        titles
    }
}
