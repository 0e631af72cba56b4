//! A score is a residual y − f(x) over the usual size of residuals there.
//!
//! That size is the average of two mean absolute residuals: the one near x, which is their own
//! F-transform, and the one over all the data. The first knows that some contexts are noisier. The
//! second keeps a context that happened to be quiet from making its small residuals look rare.

use ndarray::Array1;

use super::rarest::Rarest;
use crate::error::{check_finite, check_second_pass};
use crate::{ComponentAccumulator, Components, Error, FTransform, Points, Result};

/// How a value compares with what its context leads one to expect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The inverse transform f(x).
    pub expected: f64,
    /// y − f(x), in multiples of the usual size of that difference. Normal noise is beyond ±4
    /// about once in 700 values. It is infinite if the data had no residuals and this value has.
    pub score: f64,
}

/// Scores values by how unusual they are for their context.
///
/// ```
/// use ftrans::{FTransform, Points, times_of_day};
///
/// // Made-up loads. 30 is usual in the morning, and not before dawn.
/// let hours = [3.0, 3.0, 3.0, 3.0, 3.0, 9.0, 9.0, 9.0];
/// let loads = [10.0, 11.0, 30.0, 9.0, 10.0, 29.0, 33.0, 31.0];
/// let points = Points::new(&hours, &loads)?;
/// let scorer = FTransform::new(times_of_day()).fit_scorer(points)?;
///
/// let (index, rarest) = scorer.unusual(points, 1)?[0];
/// assert_eq!((index, rarest.expected), (2, 14.0));
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scorer {
    pub(crate) sums: ScoreAccumulator,
    local_sizes: Components,
}

/// The second pass of a [`Scorer`]. It takes the same points as the first, in any order and any
/// chunks, and its memory does not grow with them.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoreAccumulator {
    pub(crate) components: Components,
    /// The direct transform of the absolute residuals.
    pub(crate) sizes: ComponentAccumulator,
    /// The sum of the weights, and the weighted sum of the absolute residuals.
    pub(crate) totals: [f64; 2],
    /// A residual of this size may be mere rounding.
    rounding: f64,
}

impl FTransform {
    /// Learns how large a residual is usual in each class.
    ///
    /// # Errors
    ///
    /// Those of [`fit`](Self::fit).
    pub fn fit_scorer(&self, points: Points<'_>) -> Result<Scorer> {
        let mut accumulator = ScoreAccumulator::new(self.fit(points)?);
        accumulator.add(points)?;
        accumulator.finish()
    }
}

impl ScoreAccumulator {
    /// An empty accumulator, which measures points from the inverse of `components`.
    pub fn new(components: Components) -> Self {
        let roundings = (0..components.class_count()).map(|class| components.rounding(class));
        Self {
            sizes: ComponentAccumulator::new(components.sums.basis.clone(), false),
            totals: [0.0; 2],
            rounding: roundings.fold(0.0, f64::max),
            components,
        }
    }

    /// Adds a chunk of points. After an error, none of them has been added.
    ///
    /// # Errors
    ///
    /// Those of [`ComponentAccumulator::add`].
    pub fn add(&mut self, points: Points<'_>) -> Result<()> {
        let mut sizes = self.expected(points)?;
        sizes.zip_mut_with(&points.y, |size, &y| *size = self.residual(y, *size).abs());
        self.sizes.add(points.with_y(sizes.view()))?;
        self.add_totals(match points.weights {
            Some(weights) => [weights.sum(), weights.dot(&sizes)],
            None => [sizes.len() as f64, sizes.sum()],
        });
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
        self.sizes.merge(&other.sizes)?;
        self.add_totals(other.totals);
        Ok(())
    }

    /// The fitted scorer.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if the two passes saw different numbers of points, and
    /// [`Error::Overflow`] if the residuals add up to more than `f64` holds.
    pub fn finish(self) -> Result<Scorer> {
        check_second_pass(self.components.point_count(), self.sizes.point_count())?;
        if !self.totals.iter().all(|total| total.is_finite()) {
            return Err(self.components.overflow(0));
        }
        Ok(Scorer {
            local_sizes: self.sizes.clone().finish()?,
            sums: self,
        })
    }

    fn add_totals(&mut self, [weight, size]: [f64; 2]) {
        self.totals = [self.totals[0] + weight, self.totals[1] + size];
    }

    /// The inverse transform at the points, whose y are checked too.
    fn expected(&self, points: Points<'_>) -> Result<Array1<f64>> {
        let mut values = points.y.iter().enumerate();
        values.try_for_each(|(index, &y)| check_finite("y", index, y))?;
        self.components.inverse(points.x)
    }

    /// 0 where rounding explains it, and where nothing is expected.
    #[inline]
    fn residual(&self, y: f64, expected: f64) -> f64 {
        let residual = y - expected;
        if residual.abs() > self.rounding {
            residual
        } else {
            0.0
        }
    }
}

impl Scorer {
    /// The direct transform of the data.
    pub fn components(&self) -> &Components {
        &self.sums.components
    }

    /// The score of `y` in the context `x`. There is none if no class of `x` has data.
    ///
    /// # Errors
    ///
    /// Those of [`Components::inverse_at`], and [`Error::OutOfRange`] if `y` is not finite.
    pub fn score(&self, x: &[f64], y: f64) -> Result<Option<Score>> {
        check_finite("y", 0, y)?;
        let found = self
            .components()
            .inverse_at(x)?
            .zip(self.local_sizes.inverse_at(x)?);
        Ok(found.map(|(expected, local_size)| self.judge(y, expected, local_size)))
    }

    /// The [`score`](Self::score) of each point. Weights make no difference.
    ///
    /// # Errors
    ///
    /// Those of [`score`](Self::score), with the index of a bad point.
    pub fn scores(&self, points: Points<'_>) -> Result<Vec<Option<Score>>> {
        let (expected, local_sizes) = (
            self.sums.expected(points)?,
            self.local_sizes.inverse(points.x)?,
        );
        let score = |((&y, expected), size): ((&f64, f64), f64)| {
            (!(expected + size).is_nan()).then(|| self.judge(y, expected, size))
        };
        Ok(points
            .y
            .iter()
            .zip(expected)
            .zip(local_sizes)
            .map(score)
            .collect())
    }

    /// The index and score of the `count` most unusual points, as [`Rarest`] ranks them.
    ///
    /// # Errors
    ///
    /// Those of [`scores`](Self::scores).
    pub fn unusual(&self, points: Points<'_>, count: usize) -> Result<Vec<(usize, Score)>> {
        let mut rarest = Rarest::new(count);
        for (index, score) in self.scores(points)?.into_iter().enumerate() {
            if let Some(score) = score {
                rarest.offer(score.score, || (index, score));
            }
        }
        Ok(rarest.finish())
    }

    #[inline]
    fn judge(&self, y: f64, expected: f64, local_size: f64) -> Score {
        let [weight, total_size] = self.sums.totals;
        let score = match self.sums.residual(y, expected) {
            0.0 => 0.0,
            residual => residual / local_size.max(0.0).midpoint(total_size / weight),
        };
        Score { expected, score }
    }
}
