use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::NamedTempFile;

pub(super) const NOT_UTF8: &str =
    "the text is not UTF-8; name its encoding, as in --encoding windows-1252";

/// A file being read.
pub(super) type Stream = Box<dyn Read + Send>;

/// A file named on the command line, or `-` for standard input.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    path: PathBuf,
    spool: Option<Arc<NamedTempFile>>,
}

impl Source {
    /// A source that can be opened again and again. A pipe is spooled to a temporary file.
    pub(crate) fn rereadable(&self) -> Result<Self> {
        if self.spool.is_some() || (!self.is_standard_input() && self.path.is_file()) {
            return Ok(self.clone());
        }
        let mut spool = NamedTempFile::new().context("cannot make a temporary file")?;
        io::copy(&mut self.open()?, &mut spool).with_context(|| format!("cannot read {self}"))?;
        Ok(Self {
            path: self.path.clone(),
            spool: Some(Arc::new(spool)),
        })
    }

    /// The extension in lower case, or nothing.
    pub(crate) fn extension(&self) -> String {
        self.path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }

    pub(super) fn is_file(&self, canonical: &Path) -> bool {
        self.path.is_file() && self.path.canonicalize().is_ok_and(|path| path == canonical)
    }

    pub(super) fn open(&self) -> Result<Stream> {
        let file = match &self.spool {
            Some(spool) => spool.reopen(),
            None if self.is_standard_input() => return Ok(Box::new(io::stdin())),
            None => File::open(&self.path),
        };
        Ok(Box::new(
            file.with_context(|| format!("cannot open {self}"))?,
        ))
    }

    /// The text as UTF-8, yet to be validated, with `\n` for every line end.
    pub(super) fn decode(&self, encoding: Option<&'static Encoding>) -> Result<Stream> {
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(self.open()?);
        Ok(Box::new(LineFeeds {
            text,
            after_return: false,
        }))
    }

    fn is_standard_input(&self) -> bool {
        self.path == Path::new("-")
    }
}

impl From<OsString> for Source {
    fn from(path: OsString) -> Self {
        Self {
            path: path.into(),
            spool: None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_standard_input() {
            true => f.write_str("standard input"),
            false => self.path.display().fmt(f),
        }
    }
}

/// Turns CRLF and CR into LF, since the CSV parser counts only LF as a new line.
struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let filled = self.text.read(buffer)?;
            if filled == 0 || !(self.after_return || buffer[..filled].contains(&b'\r')) {
                return Ok(filled);
            }
            let mut kept = 0;
            for index in 0..filled {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_return && byte == b'\n'));
                self.after_return = byte == b'\r';
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
