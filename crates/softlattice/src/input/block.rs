//! Rows of fields, as text files and workbooks both deliver them: some thousands at a time.

use std::ops::Range;

/// Files are read in pieces of this size.
pub(super) const BUFFER_BYTES: usize = 1 << 16;
/// About this much text makes a block: a millisecond of work, which is worth handing to another thread.
pub(super) const BLOCK_BYTES: usize = 1 << 18;
/// The first block is larger, since it must show how the file writes its numbers and dates.
pub(super) const HEAD_BYTES: usize = 1 << 20;
/// However wide the rows are, the first block has this many: a header and some rows below it.
pub(super) const HEAD_ROWS: usize = 5;
/// So many rows decide the delimiter, the header and the column of names.
pub(super) const SAMPLE_ROWS: usize = 100;

/// What a workbook says that a cell holds. In a text file, every cell is text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Text,
    /// A number, spelled as Rust spells it.
    Number,
    /// A date or a time of day, spelled as in ISO 8601.
    Time,
    /// An error value, such as `#REF!`.
    Error,
    /// A formula whose value was not saved.
    Formula,
}

/// A range of a block's text or fields.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// Consecutive rows of a file, without the blank ones.
#[derive(Clone, Default)]
pub(super) struct Block {
    pub(super) text: String,
    /// Where each field is in `text`, without its padding and quotes.
    pub(super) fields: Vec<Span>,
    /// The kind of each field, or nothing if the file is text.
    pub(super) kinds: Vec<Kind>,
    /// The line on which each row starts, and where it is in `fields`.
    pub(super) rows: Vec<(u64, Span)>,
    /// Whether the file ends here.
    pub(super) is_last: bool,
}

impl Block {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.fields.clear();
        self.kinds.clear();
        self.rows.clear();
    }

    /// Makes a row of the fields from `first` on, unless they are all empty.
    #[inline]
    pub(super) fn end_row(&mut self, line: u64, first: usize) {
        match self.fields[first..].iter().all(|field| field.is_empty()) {
            true => self.drop_fields(first),
            false => self.rows.push((line, Span::new(first, self.fields.len()))),
        }
    }

    /// Takes the empty fields out of each row of a text file.
    pub(super) fn close_gaps(&mut self) {
        let fields = std::mem::take(&mut self.fields);
        for (_, row) in &mut self.rows {
            let first = self.fields.len();
            self.fields
                .extend(fields[row.range()].iter().filter(|field| !field.is_empty()));
            *row = Span::new(first, self.fields.len());
        }
    }

    pub(super) fn drop_fields(&mut self, first: usize) {
        self.fields.truncate(first);
        self.kinds.truncate(first);
    }

    #[inline]
    pub(super) fn record(&self, row: usize) -> Record<'_> {
        let (line, fields) = self.rows[row];
        Record {
            line,
            text: &self.text,
            fields: &self.fields[fields.range()],
            kinds: self.kinds.get(fields.range()).unwrap_or_default(),
        }
    }

    /// The text of one field in each of `rows`.
    #[inline]
    pub(super) fn column(&self, rows: Range<usize>, field: usize) -> impl Iterator<Item = &str> {
        let (text, fields) = (&*self.text, &*self.fields);
        self.rows[rows].iter().map(move |&(_, row)| {
            let index = row.range().start + field;
            if index < row.range().end {
                &text[fields[index].range()]
            } else {
                ""
            }
        })
    }

    pub(super) fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.rows.len()).map(|row| self.record(row))
    }
}

/// The fields of one row, before any is known as a column.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) line: u64,
    text: &'a str,
    fields: &'a [Span],
    kinds: &'a [Kind],
}

impl<'a> Record<'a> {
    pub(super) fn width(self) -> usize {
        self.fields.len()
    }

    /// The text of a field, which is empty beyond the row's end.
    #[inline]
    pub(super) fn text(self, field: usize) -> &'a str {
        let span = self.fields.get(field);
        span.map_or("", |span| &self.text[span.range()])
    }

    #[inline]
    pub(super) fn kind(self, field: usize) -> Kind {
        self.kinds.get(field).copied().unwrap_or_default()
    }

    pub(super) fn texts(self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields.iter().map(|span| &self.text[span.range()])
    }

    /// The texts that are not empty.
    pub(super) fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.texts().filter(|text| !text.is_empty())
    }

    pub(super) fn is_quoted(self, field: usize) -> bool {
        self.text[..self.fields[field].range().start].ends_with('"')
    }
}
