//! One pass over the points makes a [`Sketch`], and each count of nodes is then tried on that.

use std::sync::Arc;

use fuzzy_core::{Partition, ProgressCounter};
use rayon::prelude::*;

use super::auto::AutoNodes;
use super::folds::{FOLDS, Fold, counts_up_to, fewest_as_good, fold_of, held_out_error};
use super::sketch::Sketch;
use crate::basis::Basis;
use crate::points::BLOCK_LENGTH;
use crate::{ComponentAccumulator, FTransform, Points, Result};

/// Between the closest nodes, a curve is then nearly straight in each cell of the sketch.
const CELLS_PER_NODE: usize = 4;
/// Laps are the folds only if none has more of the weight than this, as with two whole laps.
const LARGEST_FOLD: f64 = 0.55;

/// The even nodes that predict held-out points best.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeChoice {
    /// The number of nodes.
    pub count: usize,
    /// The classes on those nodes.
    pub partition: Partition,
    /// The root of the mean squared error on held-out points, in the unit of y. There is none for
    /// a single point, or where the squares overflow.
    pub held_out_error: Option<f64>,
}

/// A choice of nodes in the making. Its memory does not grow with the points.
///
/// ```
/// use ftrans::{AutoNodes, Points};
///
/// let mut search = AutoNodes::new().search([0.0, 5.0], 6)?;
/// search.add(Points::new(&[0.0, 1.0, 2.0], &[7.0; 3])?)?;
/// search.add(Points::new(&[3.0, 4.0, 5.0], &[7.0; 3])?)?;
/// assert_eq!(search.finish()?.held_out_error, Some(0.0));
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NodeSearch {
    nodes: AutoNodes,
    range: [f64; 2],
    most: usize,
    /// Two classes over the whole range, to check points with.
    basis: Arc<Basis>,
    by_point: Sketch,
    by_lap: Option<Sketch>,
    point_count: u64,
}

impl AutoNodes {
    /// Chooses nodes for the first context variable of `points`, from its least x to its greatest.
    ///
    /// # Errors
    ///
    /// Those of [`search`](Self::search) and [`NodeSearch::add`].
    pub fn choose(&self, points: Points<'_>) -> Result<NodeChoice> {
        let points = points.first_variable();
        let mut search = self.search(points.range(0), points.len() as u64)?;
        search.add(points)?;
        search.finish()
    }

    /// An empty search, for about `point_count` points that come in chunks. `range` has the first
    /// and the last node, unless there is a period.
    ///
    /// # Errors
    ///
    /// [`Error::Value`](crate::Error::Value) for a degree above 1, a period that is not above 0,
    /// or a range that falls or is not finite.
    pub fn search(&self, range: [f64; 2], point_count: u64) -> Result<NodeSearch> {
        let basis = self.accumulator(range, 2)?.basis;
        let range = self.period.map_or(range, |period| [0.0, period]);
        let most = self.most(point_count);
        let sketch = Sketch::new(range, CELLS_PER_NODE * most);
        Ok(NodeSearch {
            nodes: *self,
            range,
            most,
            basis,
            by_lap: self.period.map(|_| sketch.clone()),
            by_point: sketch,
            point_count: 0,
        })
    }

    fn accumulator(&self, range: [f64; 2], count: usize) -> Result<ComponentAccumulator> {
        let transform = FTransform::new(self.partition(range, count)?);
        transform.degree(self.degree).accumulator()
    }
}

impl NodeSearch {
    /// Adds a chunk of points, of which only the first context variable counts.
    ///
    /// # Errors
    ///
    /// Those of [`ComponentAccumulator::add`]. The search must then be started anew.
    pub fn add(&mut self, points: Points<'_>) -> Result<()> {
        let points = points.first_variable();
        self.basis.check_variables(points.variable_count())?;
        let counter = ProgressCounter::new(points.progress, "points", points.len());
        let (basis, [first, last]) = (&*self.basis, self.range);
        for start in (0..points.len()).step_by(BLOCK_LENGTH) {
            let (block, mut index) = (points.block(start, BLOCK_LENGTH), start);
            block.try_for_each(basis, |batch| {
                for ((&x, &y), &weight) in batch.x.iter().zip(batch.y).zip(batch.weights) {
                    let place = basis.wrap(0, x);
                    (first..=last).contains(&place).then_some(())?;
                    self.by_point
                        .add(fold_of(self.point_count), place, y, weight);
                    if let Some((sketch, period)) = self.by_lap.as_mut().zip(self.nodes.period) {
                        let unwrapped = points.unwrapped.map_or(x, |all| all[index]);
                        let lap = (unwrapped / period).floor() as i64;
                        sketch.add(lap.rem_euclid(FOLDS as i64) as usize, place, y, weight);
                    }
                    (self.point_count, index) = (self.point_count + 1, index + 1);
                }
                Some(())
            })?;
            counter.add(block.y.len())?;
        }
        Ok(())
    }

    /// The best count. Of counts that differ only by chance, it is the least.
    ///
    /// # Errors
    ///
    /// Only those of laying out the nodes, which [`AutoNodes::search`] has ruled out.
    pub fn finish(self) -> Result<NodeChoice> {
        let by_lap = self.by_lap.as_ref().map(Sketch::folds).filter(|folds| {
            let weight: f64 = folds.iter().map(Fold::weight).sum();
            folds.iter().all(|it| it.weight() <= LARGEST_FOLD * weight)
        });
        let folds = by_lap.unwrap_or_else(|| self.by_point.folds());
        let attempt = |&count: &usize| {
            let empty = self.nodes.accumulator(self.range, count).ok()?;
            Some((count, held_out_error(&empty, &folds)?))
        };
        let errors: Vec<(usize, f64)> = self.counts().par_iter().filter_map(attempt).collect();

        let best = fewest_as_good(&errors, &folds, self.point_count).map(|index| errors[index]);
        let partition = self
            .nodes
            .partition(self.range, best.map_or(2, |it| it.0))?;
        Ok(NodeChoice {
            count: partition.functions().len(),
            partition,
            held_out_error: best.map(|it| it.1),
        })
    }

    /// The counts to try. Nodes closer than the points are would leave classes without data.
    fn counts(&self) -> Vec<usize> {
        let steps = (self.range[1] - self.range[0]) / self.by_point.least_gap();
        let one_a_step = (steps.round() as usize).saturating_add(self.by_lap.is_none().into());
        counts_up_to(one_a_step.clamp(2, self.most)).collect()
    }
}
