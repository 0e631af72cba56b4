//! Where the bytes of a report go.

use std::io::{self, Write};

use anyhow::Result;

use super::file::WholeFile;
use crate::meter::Meter;

const BUFFER_BYTES: usize = 1 << 16;

pub(super) enum Destination<'a> {
    File(WholeFile),
    Stream(&'a mut (dyn Write + Send), &'a Meter),
}

/// Unlike a `BufWriter`, it drops what it holds unless it is finished. So a run that fails early
/// prints nothing but its error.
pub(super) struct Sink<'a> {
    destination: Destination<'a>,
    buffer: Vec<u8>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(destination: Destination<'a>) -> Self {
        Self {
            destination,
            buffer: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.drain()?;
        match self.destination {
            Destination::File(file) => file.commit(),
            Destination::Stream(stream, _) => Ok(stream.flush()?),
        }
    }

    fn drain(&mut self) -> io::Result<()> {
        match &mut self.destination {
            Destination::File(file) => file.write_all(&self.buffer),
            Destination::Stream(stream, meter) => meter.pause(|| stream.write_all(&self.buffer)),
        }?;
        self.buffer.clear();
        Ok(())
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
