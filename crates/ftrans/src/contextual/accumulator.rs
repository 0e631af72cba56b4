use fearless_simd::Level;

use super::{Sides, pairs};
use crate::basis::{BATCH, Lanes};
use crate::points::Block;
use crate::sums::Sums;
use crate::{Components, ContextualPartition, Error, Points, Result};

/// For one class, four groups of points: those at or below the inverse transform, those at or
/// above it, and the same two for the class's own component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Split {
    pub(crate) weights: [f64; 4],
    /// The weighted sums of the distances above the component.
    pub(crate) residuals: [f64; 4],
}

impl Split {
    #[inline]
    pub(super) fn add(&mut self, weights: [f64; 4], residuals: [f64; 4]) {
        self.weights = std::array::from_fn(|group| self.weights[group] + weights[group]);
        self.residuals = std::array::from_fn(|group| self.residuals[group] + residuals[group]);
    }

    pub(super) fn is_finite(&self) -> bool {
        self.weights
            .iter()
            .chain(&self.residuals)
            .all(|sum| sum.is_finite())
    }

    /// `None` if the sums have overflowed.
    fn sides(&self, rounding: f64) -> Option<Sides> {
        self.is_finite().then_some(())?;
        let [lower, upper, own_lower, own_upper] = std::array::from_fn(|group| {
            (self.weights[group] > 0.0)
                .then(|| beyond(rounding, self.residuals[group] / self.weights[group]))
        });
        let papers = lower
            .zip(upper)
            .filter(|&(lower, upper)| lower <= 0.0 && 0.0 <= upper);
        let (lower, upper) = papers.unwrap_or((own_lower.unwrap_or(0.0), own_upper.unwrap_or(0.0)));
        Some(Sides {
            below: lower.abs(),
            above: upper.abs(),
            is_replaced: papers.is_none(),
        })
    }
}

impl Sums for Vec<Split> {
    fn empty(&self) -> Self {
        vec![Split::default(); self.len()]
    }

    fn merge(&mut self, other: &Self) {
        for (split, other) in self.iter_mut().zip(other) {
            split.add(other.weights, other.residuals);
        }
    }
}

/// A distance, or 0 if `rounding` explains it.
#[inline]
pub(super) fn beyond(rounding: f64, distance: f64) -> f64 {
    if distance.abs() <= rounding {
        0.0
    } else {
        distance
    }
}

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

    /// The fitted partition. It is an error if the two passes saw different numbers of points.
    pub fn finish(self) -> Result<ContextualPartition> {
        let components = &self.components;
        if self.point_count != components.point_count() {
            let [expected, found] = [components.point_count(), self.point_count]
                .map(|count| usize::try_from(count).unwrap_or(usize::MAX));
            return Err(Error::Length {
                name: "points in the second pass",
                expected,
                found,
            });
        }
        let sides = self.splits.iter().enumerate().map(|(class, split)| {
            split
                .sides(components.rounding(class))
                .ok_or_else(|| components.overflow(class))
        });
        let sides = sides.collect::<Result<_>>()?;
        ContextualPartition::new(self, sides)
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
    let (mut lanes, mut entries) = (Lanes::<BATCH>::new(basis, level), Vec::new());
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
