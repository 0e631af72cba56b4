//! What every kind of model takes and gives.

use crate::table::Reading;

/// New rows as a model sees them, with a reading for each attribute that it consults.
#[derive(Clone, Debug, Default)]
pub(crate) struct Readings {
    cells: Vec<Reading>,
    rows: usize,
}

impl Readings {
    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Reading>) {
        self.cells.extend(row);
        self.rows += 1;
    }

    pub(crate) fn len(&self) -> usize {
        self.rows
    }

    pub(crate) fn row(&self, row: usize) -> &[Reading] {
        let width = self.cells.len() / self.rows;
        &self.cells[row * width..][..width]
    }
}

/// What a model says of one row.
#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    /// One for each decision value, or just one if the model was fitted to a single value.
    pub(crate) probabilities: Vec<f64>,
    pub(crate) support: u64,
    /// Whether too little of the row has been seen before. It is then deferred.
    pub(crate) is_unknown: bool,
}

/// The index of the highest probability, and the first in a tie.
#[inline]
pub(crate) fn likeliest(probabilities: &[f64]) -> usize {
    let p = probabilities;
    (0..p.len()).fold(0, |best, next| if p[next] > p[best] { next } else { best })
}
