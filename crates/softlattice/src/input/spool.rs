//! Bytes that are kept to be read again.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex};

use tempfile::SpooledTempFile;

const BYTES_IN_MEMORY: usize = 1 << 20;

/// A temporary file that has no name, so that not even a killed run leaves it behind. It is written
/// once, and then each clone reads it from the start.
#[derive(Clone, Debug)]
pub(super) struct Spool {
    file: Arc<Mutex<SpooledTempFile>>,
    bytes_read: u64,
}

impl Spool {
    pub(super) fn new() -> Self {
        Self {
            file: Arc::new(Mutex::new(SpooledTempFile::new(BYTES_IN_MEMORY))),
            bytes_read: 0,
        }
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.file.lock().expect("no holder panics");
        file.write(bytes).map_err(|error| {
            io::Error::other(format!(
                "cannot write a temporary file in {}: {error}; TMPDIR names another folder",
                tempfile::env::temp_dir().display()
            ))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().expect("no holder panics");
        file.seek(SeekFrom::Start(self.bytes_read))?;
        let count = file.read(buffer)?;
        self.bytes_read += count as u64;
        Ok(count)
    }
}
