use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::bufread::MultiGzDecoder;

use super::block::BUFFER_BYTES;
use super::spool::Spool;

const GZIP_START: [u8; 2] = [0x1f, 0x8b];

/// A file named on the command line, or `-` for standard input.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    path: PathBuf,
    spool: Option<Spool>,
}

impl Source {
    /// A source that can be opened again and again. A pipe is spooled to a temporary file.
    pub(crate) fn rereadable(&self) -> Result<Self> {
        if self.spool.is_some() || self.path().is_some_and(Path::is_file) {
            return Ok(self.clone());
        }
        let mut spool = Spool::new();
        io::copy(&mut self.open()?, &mut spool).with_context(|| self.cannot_read())?;
        Ok(Self {
            path: self.path.clone(),
            spool: Some(spool),
        })
    }

    /// The extension before any `.gz`, in lower case, or nothing.
    pub(crate) fn extension(&self) -> String {
        let name = self.path.to_string_lossy().to_lowercase();
        let extension = Path::new(name.trim_end_matches(".gz")).extension();
        extension.unwrap_or_default().to_string_lossy().into()
    }

    /// The path, unless this is standard input.
    pub(super) fn path(&self) -> Option<&Path> {
        (self.path != Path::new("-")).then_some(&self.path)
    }

    pub(super) fn file(&self) -> Result<File> {
        File::open(&self.path).with_context(|| format!("cannot open {self}"))
    }

    /// The bytes, unpacked if they are gzipped.
    pub(super) fn open(&self) -> Result<Box<dyn BufRead + Send + Sync>> {
        let bytes: Box<dyn Read + Send + Sync> = match (&self.spool, self.path()) {
            (Some(spool), _) => Box::new(spool.clone()),
            (None, Some(_)) => Box::new(self.file()?),
            (None, None) => Box::new(io::stdin()),
        };
        let mut bytes = BufReader::with_capacity(BUFFER_BYTES, bytes);
        let start = bytes.fill_buf().with_context(|| self.cannot_read())?;
        Ok(match start.starts_with(&GZIP_START) {
            true => Box::new(BufReader::with_capacity(
                BUFFER_BYTES,
                MultiGzDecoder::new(bytes),
            )),
            false => Box::new(bytes),
        })
    }

    fn cannot_read(&self) -> String {
        format!("cannot read {self}")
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
        match self.path() {
            Some(path) => path.display().fmt(f),
            None => f.write_str("standard input"),
        }
    }
}
