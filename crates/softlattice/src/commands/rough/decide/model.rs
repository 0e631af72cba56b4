//! Classifiers in files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use roughdec::Classifier;

use crate::input::Source;
use crate::session::Session;

/// A path to save to. No table ends in `.json`, so a slip cannot put a model in a table's place.
pub(super) fn path(text: &str) -> Result<PathBuf, &'static str> {
    let is_json = Path::new(text)
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("json"));
    is_json
        .then(|| text.into())
        .ok_or("a model is saved to a file that ends in .json")
}

/// Writes ASCII alone, so that the `--encoding` of a later run's tables cannot garble the model.
pub(super) fn save(classifier: &Classifier, path: &Path, session: &Session<'_>) -> Result<()> {
    let mut ascii = String::new();
    for unit in serde_json::to_string(classifier)?.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..128) => ascii.push(byte.into()),
            _ => ascii.push_str(&format!("\\u{unit:04x}")),
        }
    }
    session.output.save_as(path, ascii + "\n")
}

pub(super) fn open(source: &Source, session: &mut Session<'_>) -> Result<Classifier> {
    serde_json::from_str(&session.input.text(source)?)
        .with_context(|| format!("{source} is not a model that `decide --save` wrote"))
}
