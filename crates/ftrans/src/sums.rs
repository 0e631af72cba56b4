//! Adding points to an accumulator: on all threads, in a fixed order, and wholly or not at all.
//!
//! The points are cut into blocks whose length does not depend on the threads. Each block is summed
//! apart, and the parts are merged in order, but only once all of them have succeeded.

use fuzzy_core::ProgressCounter;
use rayon::prelude::*;

use crate::basis::Basis;
use crate::points::Block;
use crate::{Points, Result};

/// Something summed for each class.
pub(crate) trait Sums: Sized + Send + Sync {
    /// Sums of the same shape, over no points.
    fn empty(&self) -> Self;

    fn merge(&mut self, other: &Self);

    /// Adds `points` with `add_block`, which may leave its sums in any state when it fails.
    fn add_points(
        &mut self,
        basis: &Basis,
        points: Points<'_>,
        add_block: impl Fn(&mut Self, &Block<'_>) -> Result<()> + Sync,
    ) -> Result<()> {
        basis.check_variables(points.variable_count())?;
        let counter = ProgressCounter::new(points.progress, "points", points.len());
        if points.len() < basis.class_count() {
            // Checking so few points beforehand is cheaper than a second set of sums.
            let block = points.block(0, points.len());
            block.check(basis)?;
            counter.add(points.len())?;
            return add_block(self, &block);
        }
        let length = basis.block_length(points.len());
        let sum_block = |start| {
            let (mut part, block) = (self.empty(), points.block(start, length));
            counter.add(0)?;
            add_block(&mut part, &block)?;
            counter.add(block.y.len())?;
            Ok(part)
        };
        // Of several errors, the first in the order of the points is given.
        let starts = (0..points.len()).into_par_iter().step_by(length);
        let parts: Vec<_> = starts.map(sum_block).collect();
        let parts: Vec<Self> = parts.into_iter().collect::<Result<_>>()?;
        parts.iter().for_each(|part| self.merge(part));
        Ok(())
    }
}
