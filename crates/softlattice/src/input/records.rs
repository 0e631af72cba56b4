//! Text becomes records: rows of fields that know their line, before any is taken as a header.

use std::cmp::Reverse;
use std::io::{Cursor, Read};
use std::mem;

use anyhow::{Context, Result, bail};
use csv::{ReaderBuilder, StringRecord};

use super::source::{NOT_UTF8, Stream};
use super::text::clean;

/// How much of a file's start is kept, to work out how the file is written.
const HEAD_BYTES: u64 = 1 << 20;
/// How many records of the head decide the delimiter and the header.
const SAMPLE_RECORDS: usize = 100;

/// The fields of one row, which is not blank.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) fields: StringRecord,
    last_line: u64,
}

impl Record {
    /// The line on which the record starts.
    pub(super) fn line(&self) -> u64 {
        self.last_line
            .saturating_sub(self.fields.as_slice().matches('\n').count() as u64)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(clean)
    }

    #[inline]
    pub(super) fn cell(&self, field: usize) -> &str {
        self.fields.get(field).map_or("", clean)
    }

    pub(super) fn replace(&mut self, field: usize, text: &str) {
        let fields = self.fields.iter().enumerate();
        self.fields = fields
            .map(|(index, old)| if index == field { text } else { old })
            .collect();
    }

    /// Rejoins what the delimiter split inside brackets, or inside quotes that follow a space, as
    /// in a typed `P1, (0.4, 0.3, 0.2), "Smith, J."`.
    pub(super) fn rejoin(&mut self, delimiter: u8) {
        let mut joined = StringRecord::new();
        let mut open: Option<(String, char)> = None;
        for field in &self.fields {
            let text = field.trim();
            if let Some((start, closer)) = open.take() {
                let longer = format!("{start}{}{field}", char::from(delimiter));
                match text.ends_with(closer) {
                    true => joined.push_field(&longer),
                    false => open = Some((longer, closer)),
                }
            } else if text.starts_with('(') && !text.contains(')') {
                open = Some((field.to_owned(), ')'));
            } else if field.starts_with(' ')
                && text
                    .strip_prefix('"')
                    .is_some_and(|rest| !rest.ends_with('"'))
            {
                open = Some((field.to_owned(), '"'));
            } else {
                joined.push_field(field);
            }
        }
        if open.is_none() {
            self.fields = joined;
        }
    }
}

/// The start of a file, which shows how the rest is written.
pub(super) struct Head {
    bytes: Vec<u8>,
    pub(super) delimiter: u8,
}

impl Head {
    pub(super) fn records(&self) -> impl Iterator<Item = Record> {
        let mut parser = parser(self.bytes.as_slice(), self.delimiter);
        let records = std::iter::from_fn(move || {
            let mut fields = csv::ByteRecord::new();
            parser.read_byte_record(&mut fields).ok()?.then(|| Record {
                fields: StringRecord::from_byte_record_lossy(fields),
                last_line: parser.position().line() - 1,
            })
        });
        records.filter(|record| !is_blank(&record.fields))
    }

    /// The first records below line `skipped`, with typed brackets and quotes rejoined.
    pub(super) fn sample(&self, skipped: u64) -> Vec<Record> {
        let below = self.records().filter(|record| record.line() > skipped);
        let mut sample: Vec<Record> = below.take(SAMPLE_RECORDS).collect();
        sample
            .iter_mut()
            .for_each(|record| record.rejoin(self.delimiter));
        sample
    }

    /// Takes the delimiter that splits the most records into one and the same number of fields.
    /// Commas come late, because they also stand in numbers.
    fn choose_delimiter(&mut self) {
        let mut agreement = |delimiter| {
            self.delimiter = delimiter;
            let mut widths: Vec<usize> = self
                .sample(0)
                .iter()
                .map(|record| record.fields.len())
                .collect();
            widths.retain(|&width| width > 1);
            widths.sort_unstable();
            widths.chunk_by(|a, b| a == b).map(<[_]>::len).max()
        };
        let scored = b"\t;,|"
            .iter()
            .filter_map(|&delimiter| Some((agreement(delimiter)?, delimiter)));
        self.delimiter = scored
            .min_by_key(|&(score, _)| Reverse(score))
            .map_or(b',', |(_, best)| best);
    }
}

/// A stream of records.
pub(super) struct Records {
    /// The file, as messages name it.
    pub(super) file: String,
    pub(super) head: Head,
    parser: csv::Reader<Stream>,
    /// The last record that the parser gave, if it held anything.
    unfinished: Option<u64>,
}

impl Records {
    pub(super) fn new(file: String, mut text: Stream, delimiter: Option<u8>) -> Result<Self> {
        let mut start = Vec::new();
        // Read on until the header and a few rows are in, however wide or far down they are.
        let mut ended = false;
        while !ended && filled_lines(&start).nth(4).is_none() {
            let wanted = HEAD_BYTES.max(start.len() as u64);
            let read = text.by_ref().take(wanted).read_to_end(&mut start);
            ended = (read.with_context(|| format!("cannot read {file}"))? as u64) < wanted;
            if start.contains(&0) {
                bail!(
                    "{file} is not text, or is UTF-16 without a byte-order mark; for that, give --encoding utf-16le"
                );
            }
        }
        if ended {
            start.push(b'\n');
        }
        let whole_lines = start
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        let mut head = Head {
            bytes: start[..whole_lines].to_vec(),
            delimiter: delimiter.unwrap_or(b','),
        };
        if delimiter.is_none() {
            head.choose_delimiter();
        }
        // The text ends in a blank record. If that is missing, an open quote has swallowed it.
        let ending = Cursor::new([b'\n', head.delimiter, b'\n']);
        let parser = parser(
            Box::new(Cursor::new(start).chain(text).chain(ending)) as Stream,
            head.delimiter,
        );
        Ok(Self {
            file,
            head,
            parser,
            unfinished: None,
        })
    }

    /// Fills `record` with the next one that is not blank, or returns false at the end.
    #[inline]
    pub(super) fn read(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            let start = self.parser.position().line();
            match self.parser.read_record(&mut record.fields) {
                Ok(true) if is_blank(&record.fields) => self.unfinished = None,
                Ok(true) => {
                    self.unfinished = Some(start);
                    record.last_line = self.parser.position().line() - 1;
                    return Ok(true);
                }
                Ok(false) => match mem::take(&mut self.unfinished) {
                    Some(line) => bail!("{}, line {line}: a quote is never closed", self.file),
                    None => return Ok(false),
                },
                Err(error) if error.is_io_error() => bail!("cannot read {}: {error}", self.file),
                Err(_) => bail!(
                    "{}, line {}: {NOT_UTF8}",
                    self.file,
                    self.parser.position().line() - 1
                ),
            }
        }
    }
}

fn filled_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_filled = |line: &&[u8]| line.iter().any(|byte| !b"\",;\t ".contains(byte));
    text.split(|&byte| byte == b'\n').filter(is_filled)
}

fn parser<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_reader(text)
}

#[inline]
fn is_blank(fields: &StringRecord) -> bool {
    fields.as_slice().chars().all(char::is_whitespace)
}
