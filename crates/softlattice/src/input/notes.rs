use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, bail};
use indexmap::IndexSet;

/// Past this many notes, names that are read as others get one note in all.
const MOST_RESPELLED: usize = 20;

/// What the reader has to say about the files of one run. Its clones share that.
#[derive(Clone, Default)]
pub(super) struct Notes {
    /// What was left out or worked out. Each note is there once, however often a file is read.
    lines: Arc<Mutex<IndexSet<String>>>,
    /// The first cell of a workbook that a command has used, though it holds no value.
    fault: Arc<OnceLock<String>>,
}

impl Notes {
    pub(super) fn add(&self, note: String) {
        self.lines.lock().expect("no holder panics").insert(note);
    }

    /// Says that `text` was read as a name that was written `earlier`.
    pub(super) fn respelled(&self, file: &str, text: &str, earlier: &str) {
        let mut lines = self.lines.lock().expect("no holder panics");
        let note = format!("{file}: read `{text}` as `{earlier}`");
        match lines.len() < MOST_RESPELLED || lines.contains(&note) {
            true => lines.insert(note),
            false => lines.insert(format!("{file}: read further names as they were first written; --case match keeps them apart")),
        };
    }

    pub(super) fn take(&self) -> IndexSet<String> {
        std::mem::take(&mut self.lines.lock().expect("no holder panics"))
    }

    pub(super) fn fault(&self, message: String) {
        self.fault.set(message).ok();
    }

    #[inline]
    pub(super) fn check_fault(&self) -> Result<()> {
        match self.fault.get() {
            Some(fault) => bail!("{fault}"),
            None => Ok(()),
        }
    }
}
