//! The objects of a table, as a metric sees them.

use std::hash::Hasher;

use hashbrown::HashTable;
use rayon::prelude::*;
use rustc_hash::FxHasher;

use crate::Table;
use crate::metric::Metric;

/// How many objects are placed before their duplicates are dropped.
const AT_A_TIME: usize = 4096;

/// Points of one length, end to end.
pub(crate) struct Points {
    values: Vec<f64>,
    length: usize,
}

impl Points {
    /// The distinct points in order of first appearance, and which of them each object is.
    pub(crate) fn distinct(metric: &Metric, table: &Table) -> (Self, Vec<u32>) {
        let mut points = Self::of_objects(metric, table, 0, 0);
        let mut known = HashTable::<(u64, u32)>::new();
        let mut point_of = Vec::with_capacity(table.object_count());
        for first in (0..table.object_count()).step_by(AT_A_TIME) {
            let count = AT_A_TIME.min(table.object_count() - first);
            let batch = Self::of_objects(metric, table, first, count);
            let rows = batch.values.par_chunks(batch.length).with_min_len(256);
            for (hash, point) in rows.map(|point| (hash(point), point)).collect::<Vec<_>>() {
                let same = |&(seen, at): &_| seen == hash && points.get(at as usize) == point;
                let entry = known
                    .entry(hash, same, |&(hash, _)| hash)
                    .or_insert_with(|| {
                        points.values.extend_from_slice(point);
                        (hash, points.len() as u32 - 1)
                    });
                point_of.push(entry.get().1);
            }
        }
        (points, point_of)
    }

    fn of_objects(metric: &Metric, table: &Table, first: usize, count: usize) -> Self {
        let length = metric.point_length();
        let mut values = vec![0.0; count * length];
        (values.par_chunks_mut(length).enumerate().with_min_len(256))
            .for_each(|(offset, point)| metric.place(table.row(first + offset), point));
        Self { values, length }
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len() / self.length
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> &[f64] {
        &self.values[index * self.length..][..self.length]
    }
}

fn hash(point: &[f64]) -> u64 {
    let mut hasher = FxHasher::default();
    for value in point {
        // Round numbers differ only in their high bits, which a multiplication does not spread.
        hasher.write_u64(value.to_bits() ^ (value.to_bits() >> 32));
    }
    hasher.finish()
}
