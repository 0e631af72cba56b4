//! Numbers and texts that are kept for further passes, in memory that does not grow with them.

use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result};
use tempfile::SpooledTempFile;

/// How many numbers wait in memory, for all the series together: 1 MB, which stays in cache.
const MOST_WAITING: usize = 1 << 17;
/// With many series, each may have this many on average, so that the parts of the file stay large.
const WAITING_PER_SERIES: usize = 1 << 9;
const TEXT_BYTES_IN_MEMORY: usize = 1 << 20;
const NO_ROOM: &str = "cannot write a temporary file; TMPDIR names another folder for it";

/// A list of numbers for each series. A series can be read without a look at the others.
pub(super) struct NumberStore {
    file: SpooledTempFile,
    lists: Vec<StoredList>,
    waiting: usize,
}

#[derive(Default)]
struct StoredList {
    /// Where each earlier part starts in the file, and its length in bytes.
    parts: Vec<(u64, usize)>,
    latest: Vec<f64>,
}

impl NumberStore {
    pub(super) fn new() -> Self {
        Self {
            file: SpooledTempFile::new(0),
            lists: Vec::new(),
            waiting: 0,
        }
    }

    /// Appends to a list. The numbers of one call stay in one part.
    #[inline]
    pub(super) fn push(&mut self, list: usize, numbers: &[f64]) -> Result<()> {
        if list >= self.lists.len() {
            self.lists.resize_with(list + 1, StoredList::default);
        }
        self.lists[list].latest.extend(numbers.iter().copied());
        self.waiting += numbers.len();
        if self.waiting >= MOST_WAITING.max(WAITING_PER_SERIES * self.lists.len()) {
            self.write_out().context(NO_ROOM)?;
        }
        Ok(())
    }

    /// Hands the parts of a list to `visit`, in order.
    pub(super) fn for_each_part(
        &mut self,
        list: usize,
        mut visit: impl FnMut(&[f64]) -> Result<()>,
    ) -> Result<()> {
        let (list, mut numbers) = (&self.lists[list], Vec::<f64>::new());
        for &(start, length) in &list.parts {
            numbers.resize(length / size_of::<f64>(), 0.0);
            self.file.seek(SeekFrom::Start(start))?;
            self.file
                .read_exact(bytemuck::cast_slice_mut(&mut numbers))?;
            visit(&numbers)?;
        }
        visit(&list.latest)
    }

    fn write_out(&mut self) -> io::Result<()> {
        let mut start = self.file.seek(SeekFrom::End(0))?;
        let usual = self.waiting / self.lists.len();
        for list in self.lists.iter_mut().filter(|it| !it.latest.is_empty()) {
            let bytes: &[u8] = bytemuck::cast_slice(&list.latest);
            self.file.write_all(bytes)?;
            list.parts.push((start, bytes.len()));
            start += bytes.len() as u64;
            list.latest.clear();
            list.latest.shrink_to(2 * usual);
        }
        self.waiting = 0;
        Ok(())
    }
}

/// The texts of each row, which only the few rows that get listed will need.
pub(super) struct TextStore {
    file: BufWriter<SpooledTempFile>,
    length: u64,
}

impl TextStore {
    pub(super) fn new() -> Self {
        Self {
            file: BufWriter::new(SpooledTempFile::new(TEXT_BYTES_IN_MEMORY)),
            length: 0,
        }
    }

    /// Where the next text will be.
    pub(super) fn end(&self) -> u64 {
        self.length
    }

    pub(super) fn push(&mut self, text: &str) -> Result<()> {
        for bytes in [&(text.len() as u32).to_ne_bytes(), text.as_bytes()] {
            self.file.write_all(bytes).context(NO_ROOM)?;
            self.length += bytes.len() as u64;
        }
        Ok(())
    }

    /// The `count` texts from `place` on. No more may be pushed afterwards.
    pub(super) fn get(&mut self, place: u64, count: usize) -> Result<Vec<String>> {
        self.file.seek(SeekFrom::Start(place)).context(NO_ROOM)?;
        let mut file = BufReader::with_capacity(256, self.file.get_mut());
        let read = |_| {
            let mut length = [0; 4];
            file.read_exact(&mut length)?;
            Ok(io::read_to_string(
                (&mut file).take(u32::from_ne_bytes(length).into()),
            )?)
        };
        (0..count).map(read).collect()
    }
}
