use fearless_simd::Level;
use fuzzy_core::ProgressCounter;
use rayon::prelude::*;

use super::accumulator::ContextualAccumulator;
use super::label::{Label, Levels};
use super::split::{Sides, beyond};
use crate::basis::{BATCH, Lanes};
use crate::error::{check_finite, check_second_pass};
use crate::points::BLOCK_LENGTH;
use crate::{Components, Points, Result};

/// What low, medium and high mean in each class, as learnt by
/// [`FTransform::fit_contextual`](crate::FTransform::fit_contextual).
///
/// At degree 1 the three sets of a class keep their widths, and slide along its line.
///
/// ```
/// use ftrans::{FTransform, Points, times_of_day};
///
/// let morning = Points::new(&[8.0, 9.0, 10.0], &[10.0, 20.0, 60.0])?;
/// let partition = FTransform::new(times_of_day()).fit_contextual(morning)?;
/// assert_eq!(partition.levels_at(&[9.0])?.unwrap().upper, 60.0);
/// assert_eq!(partition.label(&[9.0], 45.0)?.unwrap().high.get(), 0.5);
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ContextualPartition {
    pub(crate) sums: ContextualAccumulator,
    sides: Vec<Sides>,
}

impl ContextualAccumulator {
    /// The fitted partition.
    ///
    /// # Errors
    ///
    /// [`Error::Length`](crate::Error::Length) if the two passes saw different numbers of points, and [`Error::Overflow`](crate::Error::Overflow)
    /// if the sums of a class are beyond the range of `f64`.
    pub fn finish(self) -> Result<ContextualPartition> {
        let components = &self.components;
        check_second_pass(components.point_count(), self.point_count)?;
        let sides = self.splits.iter().enumerate().map(|(class, split)| {
            split
                .sides(components.rounding(class))
                .ok_or_else(|| components.overflow(class))
        });
        let sides = sides.collect::<Result<_>>()?;
        ContextualPartition::new(self, sides)
    }
}

impl ContextualPartition {
    fn new(sums: ContextualAccumulator, sides: Vec<Sides>) -> Result<Self> {
        let partition = Self { sums, sides };
        let overflows =
            |levels: Option<Levels>| levels.is_some_and(|levels| levels.sets().is_err());
        let overflowing = partition.iter().position(overflows);
        match overflowing {
            Some(class) => Err(partition.components().overflow(class)),
            None => Ok(partition),
        }
    }

    /// The direct transform of the data, which also has the partitions and the classes' names.
    pub fn components(&self) -> &Components {
        &self.sums.components
    }

    /// F↓, F and F↑ at the centre of a class, unless it has no data.
    pub fn levels(&self, class: usize) -> Option<Levels> {
        let mean = self.components().component(class)?.value;
        let Sides {
            below,
            above,
            is_replaced,
        } = self.sides[class];
        Some(Levels {
            lower: mean - below,
            mean,
            upper: mean + above,
            is_replaced,
        })
    }

    /// The [`levels`](Self::levels) of each class.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<Levels>> {
        (0..self.sides.len()).map(|class| self.levels(class))
    }

    /// The inverse transforms of F↓, F and F↑ at one point, which has a number for each context
    /// variable. They have no value where none of the point's classes has data.
    ///
    /// # Errors
    ///
    /// Those of [`Components::inverse_at`].
    pub fn levels_at(&self, x: &[f64]) -> Result<Option<Levels>> {
        let components = self.components();
        let blend = components.blend_at(x, |class, height| {
            let Sides {
                below,
                above,
                is_replaced,
            } = self.sides[class];
            [below, height, above, f64::from(is_replaced)]
        })?;
        Ok(blend.map(|[below, mean, above, replaced]| Levels {
            lower: mean - below,
            mean,
            upper: mean + above,
            is_replaced: replaced > 0.0,
        }))
    }

    /// The label of `y` in the context `x`: the blend of its labels in the classes of `x`. There
    /// is none if none of them has data.
    ///
    /// # Errors
    ///
    /// Those of [`Components::inverse_at`], and [`Error::OutOfRange`](crate::Error::OutOfRange) if `y` is not finite.
    pub fn label(&self, x: &[f64], y: f64) -> Result<Option<Label>> {
        check_finite("y", 0, y)?;
        let blend = self
            .components()
            .blend_at(x, |class, height| self.low_and_high(class, y - height))?;
        Ok(blend.map(Label::new))
    }

    /// The [`label`](Self::label) of each point. Weights make no difference.
    ///
    /// # Errors
    ///
    /// Those of [`ContextualAccumulator::add`].
    pub fn labels(&self, points: Points<'_>) -> Result<Vec<Option<Label>>> {
        let (components, basis) = (self.components(), self.components().basis());
        basis.check_variables(points.variable_count())?;
        let counter = ProgressCounter::new(points.progress, "points", points.len());
        let label_block = |(block, labels): (usize, &mut [Option<Label>])| {
            counter.add(labels.len())?;
            let (mut lanes, mut labels) =
                (Lanes::new(basis, Level::new()), labels.chunks_mut(BATCH));
            points
                .block(block * BLOCK_LENGTH, BLOCK_LENGTH)
                .try_for_each(basis, |batch| {
                    let of_class = |lane: usize, class, height| {
                        self.low_and_high(class, batch.y[lane] - height)
                    };
                    let blends = components.blend(&mut lanes, batch.x, of_class)?;
                    for (label, blend) in labels.next()?.iter_mut().zip(&blends) {
                        *label = blend.get().map(Label::new);
                    }
                    Some(())
                })
        };
        let mut labels: Vec<_> = rayon::iter::repeat_n(None, points.len()).collect();
        let outcomes = labels
            .par_chunks_mut(BLOCK_LENGTH)
            .enumerate()
            .map(label_block);
        outcomes.find_first(Result::is_err).unwrap_or(Ok(()))?;
        Ok(labels)
    }

    /// How low and how high a value is that lies `residual` above the component of a class.
    #[inline]
    fn low_and_high(&self, class: usize, residual: f64) -> [f64; 2] {
        let residual = beyond(self.components().rounding(class), residual);
        let Sides { below, above, .. } = self.sides[class];
        // On a vertical side this is 1 beyond F, and at F it is 0/0, which counts as 0.
        [-residual / below, residual / above].map(|side| 1_f64.min(side.max(0.0)))
    }
}
