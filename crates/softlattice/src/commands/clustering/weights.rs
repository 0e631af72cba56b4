//! Weights that are given by name.

use anyhow::{Result, bail};

use crate::input::find_name;

/// The weight of each of `names`, which is 1 unless it is given. `kind` says what the names are of.
pub(super) fn by_name(
    kind: &str,
    given: &[(String, f64)],
    names: &[impl AsRef<str>],
) -> Result<Vec<f64>> {
    let mut weights = vec![None; names.len()];
    for (name, weight) in given {
        if !(0.0..f64::INFINITY).contains(weight) {
            bail!("the weight of `{name}` is {weight}, but must be a finite number, 0 or more");
        }
        if (weights[find_name(kind, name, names)?].replace(*weight)).is_some() {
            bail!("`{name}` has two weights");
        }
    }
    Ok(weights.iter().map(|weight| weight.unwrap_or(1.0)).collect())
}
