//! Outside contexts, against the counts that other tools give for them.

use std::path::Path;

use anyhow::Result;

/// One line for each figure of `folder/expected.tsv` that we do not get.
pub(super) fn mismatches(_folder: &Path) -> Result<Vec<String>> {
    anyhow::bail!("the corpus cannot be checked yet")
}
