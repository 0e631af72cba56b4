use fearless_simd::Level;

use super::pairs;
use super::split::Split;
use crate::basis::{BATCH, Lanes};
use crate::points::Block;
use crate::sums::Sums;
use crate::{Components, Error, Points, Result};

/// The second pass of a contextual partition. It takes the same points as the first, in any
/// order and any chunks, and its memory does not grow with them.
///
/// ```
/// use ftrans::{ContextualAccumulator, FTransform, Points, times_of_day};
///
/// let chunks = [Points::new(&[8.0, 9.0], &[10.0, 20.0])?, Points::new(&[10.0], &[60.0])?];
/// let mut first = FTransform::new(times_of_day()).accumulator()?;
/// chunks.iter().try_for_each(|&chunk| first.add(chunk))?;
/// let mut second = ContextualAccumulator::new(first.finish()?);
/// chunks.iter().try_for_each(|&chunk| second.add(chunk))?;
///
/// let morning = second.finish()?.levels(1).unwrap();
/// assert_eq!([morning.lower, morning.mean, morning.upper], [15.0, 30.0, 60.0]);
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ContextualAccumulator {
    pub(crate) components: Components,
    pub(crate) splits: Vec<Split>,
    pub(crate) point_count: u64,
}

impl ContextualAccumulator {
    /// An empty accumulator, which splits points at the inverse of `components`.
    pub fn new(components: Components) -> Self {
        let splits = vec![Split::default(); components.class_count()];
        Self {
            components,
            splits,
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
        let (components, basis) = (&self.components, self.components.basis());
        self.splits.add_points(basis, points, |splits, block| {
            let (level, axis) = (Level::new(), basis.fast_axis(block.y.len()));
            match axis.and_then(|axis| pairs::splits(level, axis, components, block)) {
                Some(paired) => splits.merge(&paired),
                None => split_by_layers(level, components, splits, block)?,
            }
            Ok(())
        })?;
        self.point_count = self.point_count.saturating_add(points.len() as u64);
        Ok(())
    }

    /// Adds the points of another accumulator, which must have started from the same components.
    ///
    /// # Errors
    ///
    /// [`Error::Mismatch`] if it started from others.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if self.components != other.components {
            return Err(Error::Mismatch { name: "components" });
        }
        self.splits.merge(&other.splits);
        self.point_count = self.point_count.saturating_add(other.point_count);
        Ok(())
    }

    /// The number of points so far, in this pass.
    pub fn point_count(&self) -> u64 {
        self.point_count
    }
}

/// A point in one of its classes.
#[derive(Clone, Copy, Default)]
struct Entry {
    class: usize,
    weight: f64,
    residual: f64,
    rounding: f64,
}

/// The second pass for any basis.
pub(super) fn split_by_layers(
    level: Level,
    components: &Components,
    splits: &mut [Split],
    block: &Block<'_>,
) -> Result<()> {
    let basis = components.basis();
    let (mut lanes, mut entries) = (Lanes::new(basis, level), Vec::new());
    block.try_for_each(basis, |batch| {
        // For each point, how far it is above the curve, and how far rounding may have moved that.
        // Both are left times the sum of the memberships, which their comparison does not need.
        let mut curve = [[0.0; 2]; BATCH];
        entries.clear();
        lanes.for_each_layer(batch.x, |layer| {
            let points = (0..BATCH).zip(batch.y.iter().zip(batch.weights));
            entries.extend(points.map(|(lane, (y, weight))| {
                let (class, membership) = (layer.classes[lane], layer.memberships[lane]);
                if !components.has_data(class) {
                    return Entry::default();
                }
                let (residual, rounding) = (
                    y - components.height(class, layer.x(lane)),
                    components.rounding(class),
                );
                curve[lane][0] += membership * residual;
                curve[lane][1] += membership * rounding;
                Entry {
                    class,
                    weight: membership * weight,
                    residual,
                    rounding,
                }
            }));
        })?;
        for layer in entries.chunks(batch.y.len()) {
            for (entry, &[above_curve, curve_rounding]) in layer.iter().zip(&curve) {
                let distances = [above_curve, -above_curve, entry.residual, -entry.residual];
                let slack = [
                    curve_rounding,
                    curve_rounding,
                    entry.rounding,
                    entry.rounding,
                ];
                let weights = std::array::from_fn(|group| {
                    f64::from(distances[group] <= slack[group]) * entry.weight
                });
                splits[entry.class].add(weights, weights.map(|weight| weight * entry.residual));
            }
        }
        Some(())
    })
}
