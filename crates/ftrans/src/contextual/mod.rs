//! Low, medium and high, for each class of a context.

mod accumulator;
mod label;

use crate::error::check_finite;
use crate::sums::map_blocks;
use crate::{Components, Points, Result};

pub use accumulator::ContextualAccumulator;
#[cfg(feature = "serde")]
pub(crate) use accumulator::Split;
use accumulator::beyond;
pub use label::{Label, Levels};

/// How many points a thread labels at once.
const BLOCK_LENGTH: usize = 1 << 14;

/// How far F↓ and F↑ lie from F.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Sides {
    below: f64,
    above: f64,
    is_replaced: bool,
}

/// What low, medium and high mean in each class, as learnt by
/// [`FTransform::fit_contextual`](crate::FTransform::fit_contextual).
///
/// At degree 1 the three sets of a class keep their widths, and slide along its line.
#[derive(Clone, Debug, PartialEq)]
pub struct ContextualPartition {
    pub(crate) sums: ContextualAccumulator,
    sides: Vec<Sides>,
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
    pub fn levels_at(&self, x: &[f64]) -> Result<Option<Levels>> {
        let components = self.components();
        components.basis().check_variables(x.len())?;
        let mut is_replaced = false;
        let blend = components.blend(0, x, |class, x| {
            let sides = self.sides[class];
            is_replaced |= sides.is_replaced;
            [sides.below, components.height(class, x), sides.above]
        })?;
        Ok(blend.map(|[below, mean, above]| Levels {
            lower: mean - below,
            mean,
            upper: mean + above,
            is_replaced,
        }))
    }

    /// The label of `y` in the context `x`: the blend of its labels in the classes of `x`. There
    /// is none if none of them has data.
    pub fn label(&self, x: &[f64], y: f64) -> Result<Option<Label>> {
        self.components().basis().check_variables(x.len())?;
        check_finite("y", 0, y)?;
        self.label_point(0, x, y)
    }

    /// The [`label`](Self::label) of each point. Weights make no difference.
    pub fn labels(&self, points: Points<'_>) -> Result<Vec<Option<Label>>> {
        self.components()
            .basis()
            .check_variables(points.variable_count())?;
        let blocks = map_blocks(points, BLOCK_LENGTH, |block| {
            let mut labels = Vec::with_capacity(block.y.len());
            block.try_for_each(|point| {
                labels.push(self.label_point(point.index, point.x, point.y)?);
                Ok(())
            })?;
            Ok(labels)
        })?;
        Ok(blocks.concat())
    }

    #[inline]
    fn label_point(&self, index: usize, x: &[f64], y: f64) -> Result<Option<Label>> {
        let components = self.components();
        let blend = components.blend(index, x, |class, x| {
            let residual = beyond(components.rounding(class), y - components.height(class, x));
            let Sides { below, above, .. } = self.sides[class];
            // On a vertical side this is 1 beyond F, and at F it is 0/0, which saturates to 0.
            [-residual / below, residual / above]
                .map(|side| fuzzy_core::Degree::saturating(side).get())
        })?;
        Ok(blend.map(|[low, high]| Label::new(low, high)))
    }
}
