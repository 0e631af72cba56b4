//! One category in several letter cases, such as `yes`, `Yes` and `YES`.

use anyhow::{Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

/// Whether letter case tells categories apart.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Case {
    /// `a` and `A` are one category
    Ignore,
    /// `yes` and `Yes` are two
    Match,
}

/// The spellings that one column has shown.
#[derive(Default)]
pub(super) struct Spellings {
    kept: FxHashSet<String>,
    /// The first spelling of each category, by its folded form.
    first: FxHashMap<String, String>,
}

impl Spellings {
    /// The earlier spelling that `text` stands for, if it is another.
    pub(super) fn earlier(&mut self, text: &str, case: Option<Case>) -> Result<Option<&str>> {
        if !text.starts_with(char::is_alphabetic)
            || self.kept.contains(text)
            || super::is_missing(text)
        {
            return Ok(None);
        }
        let folded = fold(text);
        if !self.first.contains_key(&folded) {
            self.kept.insert(text.to_owned());
            self.first.insert(folded, text.to_owned());
            return Ok(None);
        }
        let first = &self.first[&folded];
        // Words mean the same in any case, but short codes often do not, as in the genotypes Aa and aa.
        if case.is_none()
            && folded.chars().count() <= 2
            && folded != "no"
            && text.nfc().ne(first.nfc())
        {
            bail!(
                "`{text}` and `{first}` differ only in letter case; --case ignore reads them as one category, and --case match as two"
            );
        }
        Ok(Some(first))
    }
}

/// Lower case, with one code for each accented letter, which systems store in two ways.
fn fold(text: &str) -> String {
    text.nfc().collect::<String>().to_lowercase()
}

/// Whether two of `values` differ only in letter case, or in how an accent is stored.
pub(crate) fn has_mixed_case<'a>(values: impl IntoIterator<Item = &'a str>) -> bool {
    let mut seen = FxHashSet::default();
    !values.into_iter().all(|value| seen.insert(fold(value)))
}
