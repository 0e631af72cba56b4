use std::sync::Arc;

use fearless_simd::Level;

use super::by_pieces;
use super::moments::Moments;
use crate::basis::{BATCH, Basis, Lanes};
use crate::points::Block;
use crate::sums::Sums;
use crate::{Error, Points, Result};

/// A direct transform in the making. Its memory does not grow with the points.
///
/// ```
/// use ftrans::{FTransform, Partition, Points};
///
/// let mut here = FTransform::new(Partition::uniform(0.0, 1.0, 2)?).accumulator()?;
/// let mut elsewhere = here.clone();
/// here.add(Points::new(&[0.0, 1.0], &[1.0, 5.0])?)?;
/// elsewhere.add(Points::new(&[0.0], &[3.0])?)?;
/// here.merge(&elsewhere)?;
/// assert_eq!(here.finish()?.values(), [Some(2.0), Some(5.0)]);
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ComponentAccumulator {
    pub(crate) basis: Arc<Basis>,
    pub(crate) moments: Moments,
    pub(crate) point_count: u64,
}

impl ComponentAccumulator {
    pub(crate) fn new(basis: Arc<Basis>, has_slopes: bool) -> Self {
        let slope_count = if has_slopes {
            basis.variable_count()
        } else {
            0
        };
        Self {
            moments: Moments::new(basis.class_count(), slope_count),
            basis,
            point_count: 0,
        }
    }

    /// Adds a chunk of points. After an error, none of them has been added.
    ///
    /// # Errors
    ///
    /// [`Error::Uncovered`] or [`Error::OutOfRange`] for the first point that no class covers, or
    /// that has a number that is not finite or a weight below 0. [`Error::Length`] if x has the
    /// wrong number of variables.
    pub fn add(&mut self, points: Points<'_>) -> Result<()> {
        let basis = &*self.basis;
        self.moments.add_points(basis, points, |moments, block| {
            let level = Level::new();
            let axis = basis.fast_axis(block.y.len());
            match axis
                .and_then(|axis| by_pieces::moments(level, axis, block, moments.slope_count > 0))
            {
                Some(found) => moments.merge(&found),
                None => add_by_layers(level, basis, moments, block)?,
            }
            Ok(())
        })?;
        self.point_count = self.point_count.saturating_add(points.len() as u64);
        Ok(())
    }

    /// Adds the points of another accumulator, which must have the same partitions and degree.
    ///
    /// # Errors
    ///
    /// [`Error::Mismatch`] if it has others.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if self.basis != other.basis {
            return Err(Error::Mismatch { name: "partitions" });
        }
        if self.moments.slope_count != other.moments.slope_count {
            return Err(Error::Mismatch { name: "degree" });
        }
        self.moments.merge(&other.moments);
        self.point_count = self.point_count.saturating_add(other.point_count);
        Ok(())
    }

    /// The number of points so far.
    pub fn point_count(&self) -> u64 {
        self.point_count
    }

    /// The mean of y over all the classes, unless none has data.
    pub(crate) fn mean(&self) -> Option<f64> {
        let summaries = || self.moments.summaries.iter();
        let weight: f64 = summaries().map(|it| it.weight).sum();
        (weight > 0.0).then(|| {
            summaries()
                .map(|it| it.weight / weight * it.mean.get())
                .sum()
        })
    }
}

/// The direct transform for any basis.
pub(super) fn add_by_layers(
    level: Level,
    basis: &Basis,
    moments: &mut Moments,
    block: &Block<'_>,
) -> Result<()> {
    let mut lanes = Lanes::new(basis, level);
    block.try_for_each(basis, |batch| {
        lanes.for_each_layer(batch.x, |layer| {
            for (lane, (&y, weight)) in (0..BATCH).zip(batch.y.iter().zip(batch.weights)) {
                moments.add_point(
                    layer.classes[lane],
                    layer.memberships[lane] * weight,
                    layer.x(lane),
                    y,
                );
            }
        })
    })
}
