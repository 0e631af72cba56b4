//! Splits text into rows and fields.
//!
//! Vector instructions first mark, in a bit mask, every break (a delimiter, LF or CR), every quote, and
//! any unusual byte beside one of those. Most fields then run from one mark to the next, and cost a few
//! instructions and no copy. Any other gets a closer look, and may reach over some breaks:
//!
//! - Quotes are as in RFC 4180, and may follow spaces. One inside a field, as in `12" pipe`, is text.
//! - Brackets serve as quotes within a line, as in a typed `P1, (0.4, 0.3, 0.2)`.

use anyhow::{Result, bail};
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::block::{Block, Span};
use super::decode::{line_breaks, with_line_feeds};
use super::options::Skips;
use super::text::clean;

/// How a file is written.
#[derive(Clone, Copy)]
pub(super) struct Dialect<'a> {
    pub(super) delimiter: u8,
    pub(super) skips: &'a Skips,
}

impl Dialect<'_> {
    /// Finds up to `most_rows` rows in the block's text, which starts on `line` and ends with a line
    /// break. Returns the offset and the line of what is left, such as a row whose quote is open.
    pub(super) fn split(
        self,
        block: &mut Block,
        line: u64,
        most_rows: usize,
    ) -> Result<(usize, u64)> {
        let text = std::mem::take(&mut block.text);
        let masks = find_marks(text.as_bytes(), self.delimiter);
        let mut splitter = Splitter {
            text: &text,
            masks: &masks,
            delimiter: self.delimiter,
            is_last: block.is_last,
            line,
            rewritten: String::new(),
        };
        let rest = splitter.rows(block, self.skips, most_rows);
        let rewritten = splitter.rewritten;
        block.text = text + &rewritten;
        rest
    }
}

/// A bit for each byte, which is set at the marks.
fn find_marks(bytes: &[u8], delimiter: u8) -> Vec<u64> {
    let (chunks, rest) = bytes.as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    let mut masks = vec![0; chunks.len() + 1];
    dispatch!(Level::new(), simd => {
        for (mask, chunk) in masks.iter_mut().zip(chunks.iter().chain([&last])) {
            let chunk = u8x64::from_slice(simd, chunk);
            let breaks = chunk.simd_eq(delimiter) | chunk.simd_eq(b'\n') | chunk.simd_eq(b'\r');
            let edges = (breaks | chunk.simd_eq(b'"')).to_bitmask();
            // Padding, brackets, apostrophes and characters beyond ASCII all lie outside this range.
            let unusual = (chunk.simd_lt(b')') | chunk.simd_gt(b'~')).to_bitmask();
            // The first and last byte may be beside an edge in another chunk.
            *mask = edges | unusual & (edges << 1 | edges >> 1 | 1 | 1 << 63);
        }
    });
    masks
}

/// The places of the marks, from some place on. The text ends with a break, so they do not run out.
struct Marks<'a> {
    masks: &'a [u64],
    index: usize,
    mask: u64,
}

impl<'a> Marks<'a> {
    #[inline]
    fn from(masks: &'a [u64], place: usize) -> Self {
        let index = place / 64;
        let mask = masks[index] & (u64::MAX << (place % 64));
        Self { masks, index, mask }
    }

    #[inline]
    fn take(&mut self) -> usize {
        while self.mask == 0 {
            self.index += 1;
            self.mask = self.masks[self.index];
        }
        let place = 64 * self.index + self.mask.trailing_zeros() as usize;
        self.mask &= self.mask - 1;
        place
    }
}

struct Splitter<'a> {
    text: &'a str,
    masks: &'a [u64],
    delimiter: u8,
    is_last: bool,
    line: u64,
    /// The fields that differ from their text in the file. They will follow that text in the block.
    rewritten: String,
}

impl Splitter<'_> {
    fn rows(&mut self, block: &mut Block, skips: &Skips, most_rows: usize) -> Result<(usize, u64)> {
        let (bytes, mut start) = (self.text.as_bytes(), 0);
        while start < bytes.len() && block.rows.len() < most_rows {
            let (line, first) = (self.line, block.fields.len());
            let end = if skips.is_preamble_or_comment(line, &self.text[start..]) {
                start + self.text[start..].find(['\n', '\r']).unwrap_or_default()
            } else if let Some(end) = self.row(start, &mut block.fields)? {
                end
            } else {
                return Ok((start, line));
            };
            match skips.lists(line, self.line)? {
                true => block.drop_fields(first),
                false => block.end_row(line, first),
            }
            start = end + 1 + usize::from(bytes[end..].starts_with(b"\r\n"));
            self.line += 1;
        }
        Ok((start, self.line))
    }

    /// Adds the fields of one row. Returns the place of its line break, unless it goes on beyond the text.
    #[inline]
    fn row(&mut self, mut start: usize, fields: &mut Vec<Span>) -> Result<Option<usize>> {
        let (bytes, delimiter) = (self.text.as_bytes(), self.delimiter);
        let mut marks = Marks::from(self.masks, start);
        loop {
            let mut end = marks.take();
            if self.is_break(bytes[end]) {
                fields.push(Span::new(start, end));
            } else if bytes[start] == b'"'
                && let close = marks.take()
                && bytes[close] == b'"'
                && self.is_break(bytes[close + 1])
            {
                fields.push(Span::new(start + 1, close));
                end = marks.take();
            } else if let Some((field, later_end)) = self.unusual_field(start)? {
                fields.push(field);
                end = later_end;
                marks = Marks::from(self.masks, end + 1);
            } else {
                return Ok(None);
            }
            if bytes[end] != delimiter {
                return Ok(Some(end));
            }
            start = end + 1;
        }
    }

    /// The field at `start` and the break that ends it.
    #[inline(never)]
    fn unusual_field(&mut self, start: usize) -> Result<Option<(Span, usize)>> {
        let (bytes, mut marks) = (self.text.as_bytes(), Marks::from(self.masks, start));
        let mut end = marks.take();
        while !self.is_break(bytes[end]) {
            end = marks.take();
        }
        let open = end - self.text[start..end].trim_ascii_start().len();
        let end = match bytes[open] {
            b'"' => return self.quoted_field(open, end),
            b'(' => (bytes[open + 1..].iter())
                .position(|byte| matches!(byte, b'(' | b')' | b'"' | b'\n' | b'\r'))
                .map(|length| open + 1 + length)
                .filter(|&close| bytes[close] == b')')
                .and_then(|close| self.break_after(close))
                .unwrap_or(end),
            _ => end,
        };
        Ok(Some((self.cleaned(open, end), end)))
    }

    fn quoted_field(&mut self, open: usize, first_break: usize) -> Result<Option<(Span, usize)>> {
        let bytes = self.text.as_bytes();
        let (mut close, mut has_quotes, mut has_lines) = (open + 1, false, false);
        while let Some(&byte) = bytes.get(close) {
            match byte {
                b'"' if bytes[close + 1] != b'"' => break,
                b'"' => (close, has_quotes) = (close + 1, true),
                b'\n' | b'\r' => has_lines = true,
                _ => {}
            }
            close += 1;
        }
        let inside = &self.text[open + 1..close];
        // Many programs that write tabs know no quotes, so there a stray one must not swallow rows.
        let has_tabs = self.delimiter == b'\t';
        let swallows_rows = has_tabs && has_lines && inside.contains('\t');
        if close == bytes.len() && !self.is_last && !swallows_rows {
            return Ok(None);
        }
        let Some(end) = self.break_after(close).filter(|_| !swallows_rows) else {
            if has_tabs || close < first_break {
                return Ok(Some((self.cleaned(open, first_break), first_break)));
            }
            bail!(
                "line {}: a quote is never closed at the end of a cell; a cell that holds a quote \
                 is written as in \"12\"\" pipe\"",
                self.line
            );
        };
        if !(has_quotes || has_lines) {
            return Ok(Some((self.cleaned(open + 1, close), end)));
        }
        self.line += line_breaks(inside);
        let start = self.text.len() + self.rewritten.len();
        self.rewritten += clean(&with_line_feeds(&inside.replace("\"\"", "\"")));
        let field = Span::new(start, self.text.len() + self.rewritten.len());
        Ok(Some((field, end)))
    }

    /// The next break, if only spaces stand between `close` and it.
    #[inline]
    fn break_after(&self, close: usize) -> Option<usize> {
        let after = self.text.as_bytes().get(close + 1..)?;
        let is_padding = |&byte: &u8| matches!(byte, b' ' | b'\t') && byte != self.delimiter;
        let padding = after.iter().position(|byte| !is_padding(byte))?;
        self.is_break(after[padding]).then_some(close + 1 + padding)
    }

    #[inline]
    fn is_break(&self, byte: u8) -> bool {
        byte == self.delimiter || byte == b'\n' || byte == b'\r'
    }

    #[inline]
    fn cleaned(&self, start: usize, end: usize) -> Span {
        let field = self.text[start..end].trim_end();
        let end = start + field.len();
        Span::new(end - clean(field).len(), end)
    }
}

#[cfg(test)]
mod tests {
    use super::{Block, Dialect, Skips};

    /// Whatever a CSV writer is given comes back, on the right line, wherever the text is cut off.
    #[test]
    fn written_rows_come_back() {
        let pieces = [
            "a",
            "12",
            "é",
            ",",
            ";",
            "\"",
            "\n",
            " ",
            "()",
            &"x".repeat(61),
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let delimiter = b",;"[random.usize(..2)];
            let ending = ["\n", "\r\n", "\r"][random.usize(..3)];
            let (mut text, mut expected) = (String::new(), Vec::new());
            for _ in 0..random.usize(..5) {
                let mut field = || -> String {
                    let count = random.usize(..4);
                    (0..count)
                        .map(|_| pieces[random.usize(..pieces.len())])
                        .collect()
                };
                let row = [field(), field(), field()];
                let mut writer = csv::WriterBuilder::new()
                    .delimiter(delimiter)
                    .from_writer(Vec::new());
                writer.write_record(&row).unwrap();
                let line = 1 + text.matches('\n').count() as u64;
                text += str::from_utf8(&writer.into_inner().unwrap()).unwrap();
                if !row.concat().trim().is_empty() {
                    expected.push((line, row.map(|field| field.trim().to_owned()).to_vec()));
                }
            }
            let text = text.replace('\n', ending);
            let cuts: Vec<usize> = text
                .match_indices(ending)
                .map(|(at, _)| at + ending.len())
                .collect();
            let cut = random.choice(cuts).unwrap_or(0);

            let (mut found, mut start, mut line) = (Vec::new(), 0, 1);
            for (end, is_last) in [(cut, false), (text.len(), true)] {
                let mut block = Block {
                    text: text[start..end].to_owned(),
                    is_last,
                    ..Block::default()
                };
                let dialect = Dialect {
                    delimiter,
                    skips: &Skips::default(),
                };
                (start, line) = dialect.split(&mut block, line, usize::MAX).unwrap();
                let records = block.records();
                found.extend(
                    records
                        .map(|row| (row.line, row.texts().map(String::from).collect::<Vec<_>>())),
                );
            }
            assert_eq!(found, expected, "{text:?}");
        }
    }
}
