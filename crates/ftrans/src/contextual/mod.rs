//! Low, medium and high, for each class of a context.

mod accumulator;
mod label;
mod pairs;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use rayon::prelude::*;

use crate::basis::{BATCH, Lanes};
use crate::error::check_finite;
use crate::series::BLOCK_LENGTH;
use crate::{Components, Points, Result};

pub use accumulator::ContextualAccumulator;
pub(crate) use accumulator::Split;
use accumulator::beyond;
pub use label::{Label, Levels};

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
    pub fn label(&self, x: &[f64], y: f64) -> Result<Option<Label>> {
        check_finite("y", 0, y)?;
        let blend = self
            .components()
            .blend_at(x, |class, height| self.low_and_high(class, y - height))?;
        Ok(blend.map(Label::new))
    }

    /// The [`label`](Self::label) of each point. Weights make no difference.
    pub fn labels(&self, points: Points<'_>) -> Result<Vec<Option<Label>>> {
        let (components, basis) = (self.components(), self.components().basis());
        basis.check_variables(points.variable_count())?;
        let label_block = |(block, labels): (usize, &mut [Option<Label>])| {
            let (mut lanes, mut labels) = (
                Lanes::<BATCH>::new(basis, Level::new()),
                labels.chunks_mut(BATCH),
            );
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
