use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fuzzy_core::Progress;

use crate::Result;

/// Counts the work that several threads finish, and reports it.
pub(crate) struct ProgressCounter<'a> {
    progress: Progress<'a>,
    unit: &'static str,
    done: AtomicU64,
    total: u64,
}

impl<'a> ProgressCounter<'a> {
    pub(crate) fn new(progress: Progress<'a>, unit: &'static str, total: usize) -> Self {
        Self {
            progress,
            unit,
            done: AtomicU64::new(0),
            total: total as u64,
        }
    }

    pub(crate) fn add(&self, more: usize) -> Result<()> {
        let done = self.done.fetch_add(more as u64, Relaxed) + more as u64;
        Ok(self.progress.report(self.unit, done, Some(self.total))?)
    }
}
