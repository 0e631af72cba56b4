use std::sync::atomic::{AtomicU64, Ordering};

use fuzzy_core::Progress;

use crate::Result;

/// Counts the work that several threads finish, for a [`Progress`].
pub(crate) struct Counter<'a> {
    progress: Progress<'a>,
    unit: &'static str,
    done: AtomicU64,
    total: u64,
}

impl<'a> Counter<'a> {
    pub(crate) fn new(progress: Progress<'a>, unit: &'static str, total: usize) -> Self {
        Self {
            progress,
            unit,
            done: AtomicU64::new(0),
            total: total as u64,
        }
    }

    /// Fails if the callback stops the work.
    pub(crate) fn add(&self, count: usize) -> Result<()> {
        let done = self.done.fetch_add(count as u64, Ordering::Relaxed) + count as u64;
        Ok(self.progress.report(self.unit, done, Some(self.total))?)
    }
}
