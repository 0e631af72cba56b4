//! Where the bytes of a result go.

use std::fs::File;
use std::io::{self, Write};

use anyhow::Result;

use super::file::{self, Target};
use crate::meter::Meter;

const BUFFER_BYTES: usize = 1 << 16;

/// Unlike a `BufWriter`, it drops what it holds unless it is finished. So a run that fails early
/// prints nothing but its error.
pub(super) struct Sink<'a> {
    target: Target,
    /// Nothing for standard output.
    file: Option<File>,
    stdout: &'a mut (dyn Write + Send),
    meter: &'a Meter,
    buffer: Vec<u8>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(
        target: &Target,
        stdout: &'a mut (dyn Write + Send),
        meter: &'a Meter,
    ) -> Result<Self> {
        let file = match target {
            Target::StandardOutput => None,
            Target::Stream(path) => Some(File::options().append(true).open(path)),
            Target::File { file, .. } => Some(file::draft(file)),
        };
        Ok(Self {
            file: file.transpose().map_err(|error| named(error, target))?,
            target: target.clone(),
            stdout,
            meter,
            buffer: Vec::new(),
        })
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.drain()?;
        let finished = match (self.file, &self.target) {
            (Some(draft), Target::File { file, .. }) => file::put_in_place(draft, file),
            (Some(_), _) => Ok(()),
            (None, _) => self.stdout.flush(),
        };
        Ok(finished.map_err(|error| named(error, &self.target))?)
    }

    fn drain(&mut self) -> io::Result<()> {
        let written = match &mut self.file {
            Some(file) => file.write_all(&self.buffer),
            None => self.meter.pause(|| self.stdout.write_all(&self.buffer)),
        };
        self.buffer.clear();
        written.map_err(|error| named(error, &self.target))
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() < BUFFER_BYTES {
            Ok(())
        } else {
            self.drain()
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Adds the target's name to an error, and keeps its kind, by which a closed pipe is known.
fn named(error: io::Error, target: &Target) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", target.cannot_write()))
}
