//! Rousseeuw's silhouette, with 1 − S as the distance.
//!
//! Each pair is measured once, in O(n) memory. The objects are sorted by cluster, and each is held
//! against the later ones. Along such a row, each later cluster is one run, which gives the object
//! its mean distance to that cluster. Down the columns, each later object adds up its distances, and
//! has its mean distance to a cluster when that cluster's last row has gone by.

use fuzzy_core::{Progress, ProgressCounter};
use ndarray::aview1;
use rayon::prelude::*;

use crate::pairs::Pairs;
use crate::{Clustering, Error, Result};

/// How many rows the threads measure before their columns are summed.
const BAND: usize = 16;

/// `sorted` gives the pairs of the objects that it is handed, in that order.
pub(crate) fn mean<'a>(
    count: usize,
    sorted: impl FnOnce(Vec<usize>) -> Result<Box<dyn Pairs + 'a>>,
    clustering: &Clustering,
    progress: Progress,
) -> Result<Option<f64>> {
    Error::check_length("labels", count, clustering.labels().len())?;
    let (order, sizes) = (clustering.clusters().concat(), clustering.sizes());
    let labels: Vec<usize> = order
        .iter()
        .map(|&object| clustering.labels()[object])
        .collect();
    let pairs = sorted(order)?;
    if !(2..count).contains(&sizes.len()) {
        return Ok(None);
    }
    // The sum of an object's distances to the rest of its cluster, and its least mean to a later one.
    let measure = |object: usize, row: &mut Vec<f64>| {
        row.resize(count - object - 1, 0.0);
        pairs.fill(object, object + 1, row)?;
        row.iter_mut().for_each(|value| *value = 1.0 - *value);
        let own = labels[object + 1..].partition_point(|&label| label == labels[object]);
        let (own, mut later) = row.split_at(own);
        let runs = (sizes[labels[object] + 1..].iter()).filter_map(|&size| later.split_off(..size));
        let least = runs
            .filter_map(|run| aview1(run).mean())
            .fold(1.0, f64::min);
        Ok((aview1(own).sum(), least))
    };

    let counter = ProgressCounter::new(progress, "pairs", count * (count - 1) / 2);
    let (mut column_sums, mut least_means) = (vec![0.0; count], vec![1.0_f64; count]);
    let (mut rows, mut total) = (vec![Vec::new(); BAND], 0.0);
    for first in (0..count).step_by(BAND) {
        let band = (first..count).into_par_iter().zip(&mut rows);
        let measured: Vec<Result<_>> = band.map(|(object, row)| measure(object, row)).collect();
        for ((object, row), measured) in (first..).zip(&rows).zip(measured) {
            let ((own_sum, least_later), size) = (measured?, sizes[labels[object]] as f64);
            if size > 1.0 {
                let inside = (column_sums[object] + own_sum) / (size - 1.0);
                let outside = least_means[object].min(least_later);
                total += (outside - inside) / outside.max(inside).max(f64::MIN_POSITIVE);
            }
            let sums = &mut column_sums[object + 1..];
            sums.iter_mut()
                .zip(row)
                .for_each(|(sum, distance)| *sum += distance);
            if labels.get(object + 1) != Some(&labels[object]) {
                for (sum, least) in sums.iter_mut().zip(&mut least_means[object + 1..]) {
                    (*least, *sum) = (least.min(*sum / size), 0.0);
                }
            }
            counter.add(row.len())?;
        }
    }
    Ok(Some(total / count as f64))
}
