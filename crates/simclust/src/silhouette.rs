//! Rousseeuw's silhouette, with 1 − S as the distance.

use fuzzy_core::Progress;
use rayon::prelude::*;

use crate::counter::ProgressCounter;
use crate::pairs::Pairs;
use crate::{Clustering, Error, Result};

pub(crate) fn mean(
    pairs: &dyn Pairs,
    clustering: &Clustering,
    progress: Progress,
) -> Result<Option<f64>> {
    let (count, labels) = (pairs.object_count(), clustering.labels());
    Error::check_length("labels", count, labels.len())?;
    if !(2..count).contains(&clustering.cluster_count()) {
        return Ok(None);
    }
    let mut sizes = vec![0.0; clustering.cluster_count()];
    labels.iter().for_each(|&label| sizes[label] += 1.0);

    let counter = ProgressCounter::new(progress, "objects", count);
    let width = |row: &mut Vec<f64>, (object, &own): (usize, &usize)| {
        counter.add(1)?;
        if sizes[own] == 1.0 {
            return Ok(0.0);
        }
        pairs.fill(object, 0, row)?;
        let mut sums = vec![0.0; sizes.len()];
        for (&label, similarity) in labels.iter().zip(&*row) {
            sums[label] += 1.0 - similarity;
        }
        let inside = sums[own] / (sizes[own] - 1.0);
        let others = (0..sizes.len()).filter(|&other| other != own);
        let outside = others.map(|o| sums[o] / sizes[o]).fold(1.0, f64::min);
        Ok((outside - inside) / outside.max(inside).max(f64::MIN_POSITIVE))
    };
    let widths = (labels.par_iter().enumerate()).map_init(|| vec![0.0; count], width);
    let widths: Vec<f64> = widths.collect::<Result<_>>()?;
    Ok(Some(widths.iter().sum::<f64>() / count as f64))
}
