//! The sources of similarities, for the methods that look at every pair.

use fearless_simd::dispatch;
use fuzzy_core::Degree;

use crate::metric::Metric;
use crate::points::Points;
use crate::{CustomMeasure, Error, Result, Table};

/// How far rounding may have carried a similarity that was computed elsewhere.
pub(crate) const ROUNDING: f64 = 1e-9;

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
pub(crate) struct Measured {
    pub(crate) points: Points,
    pub(crate) metric: Metric,
}

impl Pairs for Measured {
    fn object_count(&self) -> usize {
        self.points.len()
    }

    fn fill(&self, object: usize, first: usize, similarities: &mut [f64]) -> Result<()> {
        let Self { metric, points } = self;
        let point = points.get(object);
        dispatch!(metric.level, simd => {
            for (other, similarity) in (first..).zip(similarities) {
                *similarity = metric.distance(simd, point, points.get(other)).similarity();
            }
        });
        Ok(())
    }
}

/// A table under a custom measure.
pub(crate) struct Custom<'a> {
    pub(crate) table: &'a Table,
    pub(crate) measure: &'a dyn CustomMeasure,
    pub(crate) weights: Vec<f64>,
}

impl Custom<'_> {
    /// The similarity of the object `row` of `rows` to the object `column` of this table.
    pub(crate) fn compare(&self, rows: &Table, row: usize, column: usize) -> Result<f64> {
        let (a, b) = (rows.row(row), self.table.row(column));
        checked(self.measure.similarity(a, b, &self.weights), row, column)
    }
}

impl Pairs for Custom<'_> {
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
