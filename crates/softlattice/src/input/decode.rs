//! Bytes become text.

use std::io::BufRead;

use anyhow::{Context, Result, bail};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::source::Source;

/// The text of a file, in the encoding that its byte-order mark names, or else in the given one.
pub(super) struct Text {
    pub(super) file: String,
    bytes: Box<dyn BufRead + Send + Sync>,
    decoder: Decoder,
    pub(super) has_ended: bool,
}

impl Text {
    pub(super) fn open(source: &Source, encoding: Option<&'static Encoding>) -> Result<Self> {
        Ok(Self {
            file: source.to_string(),
            bytes: source.open()?,
            decoder: encoding.unwrap_or(UTF_8).new_decoder(),
            has_ended: false,
        })
    }

    /// Appends to `text`, which starts on `line`, until it has `length` bytes or the file ends.
    pub(super) fn fill(&mut self, text: &mut String, line: u64, length: usize) -> Result<()> {
        while text.len() < length && !self.has_ended {
            let bytes = self.bytes.fill_buf();
            let bytes = bytes.with_context(|| format!("cannot read {}", self.file))?;
            self.has_ended = bytes.is_empty();
            let room = (self.decoder).max_utf8_buffer_length_without_replacement(bytes.len());
            text.reserve(room.context("the text is too long")?);
            let (result, read) =
                (self.decoder).decode_to_string_without_replacement(bytes, text, self.has_ended);
            self.bytes.consume(read);
            if let DecoderResult::Malformed(..) = result {
                if line == 1 {
                    self.refuse_binary(text)?;
                }
                bail!(
                    "{}, line {}: the text is not {}; name its encoding, as in --encoding windows-1252",
                    self.file,
                    line + line_breaks(text),
                    self.decoder.encoding().name(),
                );
            }
        }
        Ok(())
    }

    /// Refuses the start of a file that has zero bytes, as no text does.
    pub(super) fn refuse_binary(&self, start: &str) -> Result<()> {
        let file = &self.file;
        if start.starts_with("PK\u{3}\u{4}") {
            bail!("{file} is a zip archive; unpack it or, if it is a workbook, call it .xlsx");
        }
        match start.find('\0') {
            None => Ok(()),
            // UTF-16 has a zero byte in each of its first letters.
            Some(zero @ 0..4) => bail!(
                "{file} is not text, or is UTF-16 without a byte-order mark; for that, give --encoding utf-16{}",
                if zero % 2 == 0 { "be" } else { "le" }
            ),
            Some(zero) => bail!(
                "{file}, line {}: there is a zero byte, so this is not text",
                1 + line_breaks(&start[..zero])
            ),
        }
    }
}

/// `text` with LF for every line break.
pub(super) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn line_breaks(text: &str) -> u64 {
    with_line_feeds(text).matches('\n').count() as u64
}
