//! Which columns `--columns` and `--exclude` leave.

use std::collections::HashSet;

use anyhow::Result;

use super::names::{find_name, position, rejoin};
use super::options::ReadOptions;

/// A name also stands for the columns that hold the parts of its grades.
const ENDINGS: [&str; 4] = ["", ".t", ".i", ".f"];

/// The indices of the `names` that are kept. `kind` says what they are names of, as in `column`.
/// Unless `is_strict`, the options may list names that are not there.
pub(super) fn select(
    kind: &str,
    names: &[String],
    options: &ReadOptions,
    is_strict: bool,
) -> Result<Vec<usize>> {
    let listed = |list: &[String]| {
        let mut found = HashSet::new();
        for wanted in rejoin(list, names) {
            let parts =
                ENDINGS.map(|ending| position(&format!("{}{ending}", wanted.trim()), names));
            if is_strict && parts.iter().all(Option::is_none) {
                find_name(kind, &wanted, names)?;
            }
            found.extend(parts.into_iter().flatten().map(|index| &names[index]));
        }
        anyhow::Ok(found)
    };
    let (chosen, excluded) = (listed(&options.columns)?, listed(&options.exclude)?);
    let id = options.id.as_ref().and_then(|id| position(id, names));
    let is_kept = |&index: &usize| {
        let is_chosen =
            options.columns.is_empty() || chosen.contains(&names[index]) || id == Some(index);
        is_chosen && !excluded.contains(&names[index])
    };
    Ok((0..names.len()).filter(is_kept).collect())
}
