//! One name in several letter cases, in a column whose rows are not kept.

use anyhow::{Result, bail};
use fuzzy_core::column::Case;
use rustc_hash::{FxHashMap, FxHashSet};

/// The spellings that one column has shown.
#[derive(Default)]
pub(super) struct Spellings {
    kept: FxHashSet<String>,
    /// The first spelling of each name, by its key.
    first: FxHashMap<String, String>,
}

impl Spellings {
    /// The earlier spelling that `text` stands for, if it is another.
    pub(super) fn earlier(&mut self, text: &str, case: Case) -> Result<Option<&str>> {
        if self.kept.contains(text) {
            return Ok(None);
        }
        let first = self
            .first
            .entry(case.key(text))
            .or_insert_with(|| text.to_owned());
        if first == text {
            self.kept.insert(text.to_owned());
            return Ok(None);
        }
        if case.doubts(first, text) {
            bail!(
                "`{text}` and `{first}` differ only in letter case; --case ignore reads them as one name, and --case match as two"
            );
        }
        Ok(Some(first))
    }
}
