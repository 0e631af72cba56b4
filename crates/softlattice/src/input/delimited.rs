//! A text file of delimited fields, read block by block.

use std::cmp::Reverse;

use anyhow::{Result, anyhow, bail};

use super::block::{BLOCK_BYTES, Block, HEAD_BYTES, HEAD_ROWS, SAMPLE_ROWS};
use super::decode::Text;
use super::options::Skips;
use super::split::Dialect;

/// Places in a block have 32 bits, and its text may be there twice.
const MOST_BYTES: usize = 1 << 30;

pub(super) struct Delimited {
    text: Text,
    /// Given, or worked out from the first block. A file of one column has none.
    pub(super) delimiter: Option<u8>,
    /// The delimiter of a file that shows none. If it is a space, a run of them counts as one.
    pub(super) fallback: u8,
    skips: Skips,
    /// What has been decoded but not split, and the line on which it starts.
    rest: String,
    line: u64,
}

impl Delimited {
    pub(super) fn new(text: Text, delimiter: Option<u8>, fallback: u8, skips: Skips) -> Self {
        Self {
            text,
            delimiter,
            fallback,
            skips,
            rest: String::new(),
            line: 1,
        }
    }

    /// Fills `block` with the next rows. Only the last block can be empty.
    pub(super) fn read(&mut self, block: &mut Block) -> Result<()> {
        let is_head = self.line == 1;
        let (mut length, least_rows) = match is_head {
            true => (HEAD_BYTES, HEAD_ROWS),
            false => (self.rest.len() + BLOCK_BYTES, 1),
        };
        loop {
            self.text.fill(&mut self.rest, self.line, length)?;
            if self.text.has_ended {
                self.rest.push('\n');
            }
            if is_head {
                self.text.refuse_binary(&self.rest)?;
                self.take_delimiter_line();
            }
            let delimiter = self
                .delimiter
                .or_else(|| is_head.then(|| self.choose_delimiter(block))?);
            let (used, line) = self
                .split(block, delimiter.unwrap_or(self.fallback), usize::MAX)
                .map_err(|error| anyhow!("{}, {error}", self.text.file))?;
            if block.is_last || block.rows.len() >= least_rows {
                if delimiter.is_none() && self.fallback == b' ' {
                    block.close_gaps();
                }
                self.rest.drain(..used);
                (self.delimiter, self.line) = (delimiter, line);
                return Ok(());
            }
            length = 2 * self.rest.len();
            if length > MOST_BYTES {
                let file = &self.text.file;
                bail!(
                    "{file}, line {line}: the row is over 500 MB long, or a quote is never closed"
                );
            }
        }
    }

    /// Excel's first line `sep=;` names the delimiter, and is no row.
    fn take_delimiter_line(&mut self) {
        if let [
            b's',
            b'e',
            b'p',
            b'=',
            named @ (b',' | b';' | b'\t' | b'|'),
            b'\n' | b'\r',
            ..,
        ] = *self.rest.as_bytes()
        {
            self.delimiter.get_or_insert(named);
            self.rest.drain(.."sep=;".len());
        }
    }

    /// Splits the whole lines that have been decoded.
    fn split(&self, block: &mut Block, delimiter: u8, most_rows: usize) -> Result<(usize, u64)> {
        // A CR at the very end may be half of a CRLF.
        let text = self.rest.strip_suffix('\r').unwrap_or(&self.rest);
        let end = text.rfind(['\n', '\r']).map_or(0, |last| last + 1);
        block.clear();
        block.text.push_str(&text[..end]);
        block.is_last = self.text.has_ended;
        let skips = &self.skips;
        Dialect { delimiter, skips }.split(block, self.line, most_rows)
    }

    /// The delimiter that splits the most rows into one and the same number of fields. Commas come
    /// late, because they also stand in numbers.
    fn choose_delimiter(&self, block: &mut Block) -> Option<u8> {
        let agreement = |&delimiter: &u8| {
            // The rows above a faulty quote still count.
            self.split(block, delimiter, SAMPLE_ROWS).ok();
            let mut widths: Vec<usize> = block.records().map(|record| record.width()).collect();
            widths.retain(|&width| width > 1);
            widths.sort_unstable();
            let rows = widths.chunk_by(|a, b| a == b).map(<[_]>::len).max()?;
            Some((rows, delimiter))
        };
        let scored = b"\t;,|".iter().filter_map(agreement);
        Some(scored.min_by_key(|&(rows, _)| Reverse(rows))?.1)
    }
}
