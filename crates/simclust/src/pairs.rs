//! The sources of similarities, for the methods that look at every pair.

use fearless_simd::dispatch;
use fuzzy_core::{Degree, Progress, ProgressCounter};
use rayon::prelude::*;

use crate::metric::{BLOCK, Metric};
use crate::{CustomMeasure, Error, Result, Table};

/// How far rounding may have carried a similarity that was computed elsewhere.
pub(crate) const ROUNDING: f64 = 1e-9;
/// The rows of a triangle differ in length, so threads take few at a time.
const ROWS_AT_A_TIME: usize = 32;

/// Objects with a similarity for each pair.
pub(crate) trait Pairs: Sync {
    fn object_count(&self) -> usize;

    /// Writes the similarities of `object` to the objects from `first` on.
    fn fill(&self, object: usize, first: usize, similarities: &mut [f64]) -> Result<()>;

    fn between(&self, a: usize, b: usize) -> Result<f64> {
        let mut similarity = [0.0];
        self.fill(a, b, &mut similarity)?;
        Ok(similarity[0])
    }
}

/// A table under a built-in measure.
pub(crate) struct BuiltInPairs {
    metric: Metric,
    object_count: usize,
    /// Each weight, once for each object of a block.
    weights: Vec<f64>,
    /// For each block of objects, each of their coordinates.
    blocks: Vec<[f64; BLOCK]>,
}

impl BuiltInPairs {
    pub(crate) fn new(metric: Metric, table: &Table) -> Self {
        let (object_count, width) = (table.object_count(), metric.slots.len());
        let mut blocks = vec![[0.0; BLOCK]; object_count.div_ceil(BLOCK) * width];
        let mut point = vec![0.0; metric.point_length()];
        for (index, object) in table.objects().enumerate() {
            metric.place(object, &mut point);
            for (lanes, &slot) in blocks[index / BLOCK * width..]
                .iter_mut()
                .zip(&metric.slots)
            {
                lanes[index % BLOCK] = point[slot];
            }
        }
        Self {
            weights: metric.weights().iter().flat_map(|&w| [w; BLOCK]).collect(),
            metric,
            object_count,
            blocks,
        }
    }

    fn block(&self, index: usize) -> &[[f64; BLOCK]] {
        let width = self.metric.slots.len();
        &self.blocks[index * width..][..width]
    }
}

impl Pairs for BuiltInPairs {
    fn object_count(&self) -> usize {
        self.object_count
    }

    fn fill(&self, object: usize, first: usize, similarities: &mut [f64]) -> Result<()> {
        let own = self.block(object / BLOCK).iter();
        let own: Vec<_> = own.map(|lanes| [lanes[object % BLOCK]; BLOCK]).collect();
        let (mut block, mut skipped) = (first / BLOCK, first % BLOCK);
        dispatch!(self.metric.level, simd => {
            let mut similarities = similarities;
            while !similarities.is_empty() {
                let (a, b) = (own.as_flattened(), self.block(block).as_flattened());
                let found = self.metric.similarities(simd, &self.weights, a, b);
                let count = similarities.len().min(BLOCK - skipped);
                match similarities.first_chunk_mut() {
                    Some(whole) if skipped == 0 => *whole = found,
                    _ => similarities[..count].copy_from_slice(&found[skipped..][..count]),
                }
                similarities = &mut similarities[count..];
                (block, skipped) = (block + 1, 0);
            }
        });
        Ok(())
    }
}

/// A table under a custom measure.
pub(crate) struct CustomPairs<'a> {
    pub(crate) table: &'a Table,
    pub(crate) measure: &'a dyn CustomMeasure,
    pub(crate) weights: Vec<f64>,
}

impl CustomPairs<'_> {
    /// The similarity of the object `row` of `rows` to the object `column` of this table.
    pub(crate) fn compare(&self, rows: &Table, row: usize, column: usize) -> Result<f64> {
        let (a, b) = (rows.row(row), self.table.row(column));
        checked(self.measure.similarity(a, b, &self.weights), row, column)
    }
}

impl Pairs for CustomPairs<'_> {
    fn object_count(&self) -> usize {
        self.table.object_count()
    }

    fn fill(&self, object: usize, first: usize, similarities: &mut [f64]) -> Result<()> {
        for (other, similarity) in (first..).zip(similarities) {
            *similarity = if other == object {
                1.0
            } else {
                self.compare(self.table, object.min(other), object.max(other))?
            };
        }
        Ok(())
    }
}

/// The objects of other pairs, in another order.
pub(crate) struct Reordered<P>(pub(crate) P, pub(crate) Vec<usize>);

impl<P: Pairs> Pairs for Reordered<P> {
    fn object_count(&self) -> usize {
        self.1.len()
    }

    fn fill(&self, object: usize, first: usize, similarities: &mut [f64]) -> Result<()> {
        let Self(pairs, order) = self;
        for (&other, similarity) in order[first..].iter().zip(similarities) {
            *similarity = pairs.between(order[object], other)?;
        }
        Ok(())
    }
}

/// A similarity from elsewhere, brought into [0, 1] if only rounding has put it outside.
pub(crate) fn checked(value: f64, row: usize, column: usize) -> Result<f64> {
    if (-ROUNDING..=1.0 + ROUNDING).contains(&value) {
        return Ok(Degree::saturating(value).get());
    }
    let cause = fuzzy_core::Error::OutOfRange {
        name: "similarity",
        value,
        expected: "in [0, 1]",
    };
    Err(Error::Cell { row, column, cause })
}

/// Fills each row with the similarities of its object to the later ones.
pub(crate) fn fill_triangle(
    pairs: &dyn Pairs,
    rows: &mut [&mut [f64]],
    progress: Progress,
) -> Result<()> {
    let counter = ProgressCounter::new(progress, "pairs", rows.iter().map(|row| row.len()).sum());
    let each = rows.par_iter_mut().enumerate().with_max_len(ROWS_AT_A_TIME);
    let failure = each.find_map_first(|(object, row)| {
        let filled = pairs.fill(object, object + 1, row);
        filled.and_then(|()| Ok(counter.add(row.len())?)).err()
    });
    failure.map_or(Ok(()), Err)
}
