//! Weights of attributes and of raters.

use fuzzy_core::TSpherical;

use crate::{Error, Result};

/// A divergence below this is rounding error.
const NO_DIVERGENCE: f64 = 1e-12;

/// Checks `count` weights, and gives them as shares of the largest.
pub(crate) fn relative(weights: &[f64], count: usize) -> Result<Vec<f64>> {
    Error::check_length("weights", count, weights.len())?;
    if let Some(index) = weights.iter().position(|w| !(0.0..=f64::MAX).contains(w)) {
        let value = weights[index];
        return Err(Error::Weight { index, value });
    }
    Error::check_some(
        "weights above 0",
        weights.iter().filter(|&&w| w > 0.0).count(),
    )?;
    let largest = weights.iter().copied().fold(0.0, f64::max);
    Ok(weights.iter().map(|weight| weight / largest).collect())
}

/// The entropy weights of a table's cells, which come object by object.
pub(crate) fn entropy(cells: &[TSpherical], attributes: usize) -> Vec<f64> {
    let objects = (cells.len() / attributes) as f64;
    // 1 − entropy / ln n is the divergence from equal shares, over ln n, which cancels.
    let divergence = |attribute: usize| {
        let column = cells.iter().skip(attribute).step_by(attributes);
        let merits = column
            .map(|cell| 1.0 + cell.score())
            .filter(|&merit| merit > 0.0);
        let total: f64 = merits.clone().sum();
        let shares = merits.map(|merit| merit / total);
        let divergence: f64 = shares.map(|p| p * (p * objects).ln()).sum();
        if divergence < NO_DIVERGENCE {
            0.0
        } else {
            divergence
        }
    };
    let divergences: Vec<f64> = (0..attributes).map(divergence).collect();
    match divergences.iter().sum::<f64>() {
        0.0 => vec![1.0 / attributes as f64; attributes],
        total => divergences.iter().map(|part| part / total).collect(),
    }
}
