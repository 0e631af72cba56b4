//! One pass over the points makes a [`Sketch`], and each count of nodes is then tried on that.

use std::sync::Arc;

use fuzzy_core::Partition;
use rayon::prelude::*;

use super::auto::AutoNodes;
use super::sketch::{FOLDS, Fold, Sketch};
use crate::basis::Basis;
use crate::counter::Counter;
use crate::points::BLOCK_LENGTH;
use crate::{ComponentAccumulator, FTransform, Points, Result};

/// Between the closest nodes, a curve is then nearly straight in each cell of the sketch.
const CELLS_PER_NODE: usize = 4;
const GROWTH: f64 = 1.3;
/// How many times the usual luck of a count is forgiven.
const CHANCE: f64 = 1.5;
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
        let finite = points.x.iter().filter(|x| x.is_finite());
        let range = finite.fold(None, |range, &x| {
            let [start, end] = range.unwrap_or([x, x]);
            Some([start.min(x), end.max(x)])
        });
        let mut search = self.search(range.unwrap_or_default(), points.len() as u64)?;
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
        let counter = Counter::new(points.progress, "points", points.len());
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
        let attempt = |&count: &usize| Some((count, self.held_out_error(&folds, count)?));
        let errors: Vec<(usize, f64)> = self.counts().par_iter().filter_map(attempt).collect();

        let best = self.fewest_as_good(&errors, &folds);
        let partition = self
            .nodes
            .partition(self.range, best.map_or(2, |it| it.0))?;
        Ok(NodeChoice {
            count: partition.functions().len(),
            partition,
            held_out_error: best.map(|it| it.1),
        })
    }

    /// The first count whose error is above the least by no more than chance or rounding.
    ///
    /// On noise of variance σ², each node moves the sum of the held-out squares by about σ² either
    /// way, so k nodes move it by about √k·σ² of its n·σ². Without that allowance, noise would
    /// often be given a curve with dozens of nodes.
    fn fewest_as_good(&self, errors: &[(usize, f64)], folds: &[Fold]) -> Option<(usize, f64)> {
        let &(count, least) = errors.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let chance = CHANCE * (count as f64).sqrt() / self.point_count as f64;
        let sizes = folds.iter().flat_map(|fold| &fold.y).map(|y| y.abs());
        let rounding = 16.0 * f64::EPSILON * sizes.fold(0.0, f64::max);
        let enough = least * (1.0 + chance).sqrt() + rounding;
        errors.iter().copied().find(|it| it.1 <= enough)
    }

    /// The counts to try. Nodes closer than the points are would leave classes without data.
    fn counts(&self) -> Vec<usize> {
        let steps = (self.range[1] - self.range[0]) / self.by_point.least_gap();
        let one_a_step = (steps.round() as usize).saturating_add(self.by_lap.is_none().into());
        let most = one_a_step.clamp(2, self.most);
        let next = |&count: &usize| {
            (count < most).then(|| most.min((count as f64 * GROWTH).round() as usize))
        };
        std::iter::successors(Some(2), next).collect()
    }

    /// `None` if there is nothing to hold out, or the numbers are too large or too close for it.
    fn held_out_error(&self, folds: &[Fold], count: usize) -> Option<f64> {
        let empty = self.nodes.accumulator(self.range, count).ok()?;
        let sum_up = |fold: &Fold| {
            let mut sums = empty.clone();
            sums.add(Points::new(&fold.x, &fold.y)?.weights(&fold.weights)?)?;
            Ok(sums)
        };
        let parts: Vec<_> = folds.iter().map(sum_up).collect::<Result<_>>().ok()?;
        let mut squares = 0.0;
        for (held_out, fold) in folds.iter().enumerate() {
            let mut sums = empty.clone();
            for (_, part) in parts.iter().enumerate().filter(|it| it.0 != held_out) {
                sums.merge(part).ok()?;
            }
            // Where the classes are too narrow to have a value, all that is known is the mean.
            let mean = sums.mean()?;
            let values = sums.finish().ok()?.inverse(&fold.x).ok()?;
            squares += fold.unexplained;
            for ((value, y), weight) in values.into_iter().zip(&fold.y).zip(&fold.weights) {
                squares += weight * (y - if value.is_nan() { mean } else { value }).powi(2);
            }
        }
        let weight: f64 = folds.iter().map(Fold::weight).sum();
        Some((squares / weight).sqrt()).filter(|error| error.is_finite())
    }
}

/// Each five points in a row go to different folds. Where they start is scrambled, by the golden
/// ratio in 64 bits, so that no pattern in the rows, such as five workdays, lines up with a fold.
#[inline]
fn fold_of(index: u64) -> usize {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let scrambled = (index / FOLDS as u64).wrapping_mul(GOLDEN);
    let start = (scrambled ^ (scrambled >> 32)).wrapping_mul(GOLDEN) >> 32;
    (index.wrapping_add(start) % FOLDS as u64) as usize
}
