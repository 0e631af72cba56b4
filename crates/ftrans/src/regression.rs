//! A transform that lays out its own nodes, and has a value everywhere.

use fuzzy_core::{Partition, Shape, Trapezoid};
use ndarray::{Array1, AsArray, Axis, Dimension};

use crate::basis::MOST_VARIABLES;
use crate::error::bad_parameter;
use crate::nodes::choose_counts;
use crate::points::table;
use crate::{AutoNodes, ComponentAccumulator, Components, FTransform, Points, Result};

/// The parameters of a [`Regressor`]: even nodes over the data, for one to eight variables.
///
/// ```
/// use ftrans::{Points, Regression};
///
/// let points = Points::new(&[0.0, 1.0, 2.0, 3.0], &[1.0, 3.0, 5.0, 7.0])?;
/// let regressor = Regression::new().nodes(2).degree(1).fit(points)?;
///
/// // Beyond the data, the value at its end holds.
/// let values = regressor.predict(&[1.5, 100.0])?;
/// assert!((values[0] - 4.0).abs() < 1e-12 && (values[1] - 7.0).abs() < 1e-12);
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Regression {
    nodes: Option<usize>,
    /// The period, the degree and the shape, which hold for a given count of nodes too.
    auto: AutoNodes,
}

/// A fitted [`Regression`], which predicts a finite value for any finite x.
#[derive(Clone, Debug, PartialEq)]
pub struct Regressor {
    /// The transform, and then ever coarser ones for the places where it has no value.
    pub(crate) transforms: Vec<Components>,
    pub(crate) held_out_error: Option<f64>,
}

impl Regression {
    /// A transform of degree 0 whose nodes are chosen by held-out error: for one variable by
    /// [`AutoNodes`], and for several, each variable's count in turn on a sample of the points.
    pub fn new() -> Self {
        Self::default()
    }

    /// This many nodes for each variable.
    pub fn nodes(self, count: usize) -> Self {
        let nodes = Some(count);
        Self { nodes, ..self }
    }

    /// Makes the first variable repeat.
    pub fn period(self, period: f64) -> Self {
        let auto = self.auto.period(period);
        Self { auto, ..self }
    }

    /// As [`FTransform::degree`].
    pub fn degree(self, degree: usize) -> Self {
        let auto = self.auto.degree(degree);
        Self { auto, ..self }
    }

    /// The shape of the classes' sides.
    pub fn shape(self, shape: Shape) -> Self {
        let auto = self.auto.shape(shape);
        Self { auto, ..self }
    }

    /// Lays out the nodes, and fits the transform.
    ///
    /// # Errors
    ///
    /// Those of [`FTransform::fit`], and [`Error::Value`](crate::Error::Value) if no point has a
    /// weight, or the number of nodes is 0 or above a million.
    pub fn fit(&self, points: Points<'_>) -> Result<Regressor> {
        let width = points.variable_count();
        if !(1..=MOST_VARIABLES).contains(&width) {
            return Err(bad_parameter("number of variables", width, "from 1 to 8"));
        }
        let ranges: Vec<_> = (0..width).map(|variable| points.range(variable)).collect();
        let accumulator = |counts: &[usize]| self.accumulator(&ranges, counts);
        let fit = |counts: &[usize]| {
            let mut sums = accumulator(counts)?;
            sums.add(points)?;
            sums.finish()
        };
        // A single class has a value everywhere, and finds any bad point before the search does.
        let coarsest = fit(&vec![1; width])?;
        let (mut counts, held_out_error) = match (self.nodes, width) {
            (Some(count), _) => (vec![count; width], None),
            (None, 1) => {
                let choice = self.auto.choose(points)?;
                (vec![choice.count], choice.held_out_error)
            }
            (None, _) => choose_counts(points, accumulator)?,
        };

        let mut transforms = vec![fit(&counts)?];
        while !transforms.last().is_some_and(has_no_gaps) && counts.iter().any(|&it| it > 2) {
            counts
                .iter_mut()
                .for_each(|count| *count = count.div_ceil(2));
            transforms.push(fit(&counts)?);
        }
        transforms.push(coarsest);
        Regressor::new(transforms, held_out_error)
    }

    fn accumulator(&self, ranges: &[[f64; 2]], counts: &[usize]) -> Result<ComponentAccumulator> {
        let partition = |variable: usize| {
            let period = self.auto.period.filter(|_| variable == 0);
            let range @ [start, end] = ranges[variable];
            let whole =
                |start, end| Partition::new([("all", Trapezoid::new(start, start, end, end)?)]);
            let single = match (counts[variable], period) {
                (1, None) => whole(start, end)?,
                (1, Some(period)) => whole(0.0, period)?.periodic(period)?,
                (count, _) => {
                    return AutoNodes {
                        period,
                        ..self.auto
                    }
                    .partition(range, count);
                }
            };
            Ok(single.shaped(self.auto.shape))
        };
        let mut transform = FTransform::new(partition(0)?).degree(self.auto.degree);
        for variable in 1..ranges.len() {
            transform = transform.by(partition(variable)?);
        }
        transform.accumulator()
    }
}

fn has_no_gaps(components: &Components) -> bool {
    (0..components.class_count()).all(|class| components.has_data(class))
}

impl Regressor {
    /// Keeps the transforms up to the first whose classes all have data.
    pub(crate) fn new(
        mut transforms: Vec<Components>,
        held_out_error: Option<f64>,
    ) -> Result<Self> {
        let last = transforms.iter().position(has_no_gaps);
        let last = last.ok_or_else(|| bad_parameter("weight of all the points", 0, "above 0"))?;
        transforms.truncate(last + 1);
        Ok(Self {
            transforms,
            held_out_error,
        })
    }

    /// The direct transform.
    pub fn components(&self) -> &Components {
        &self.transforms[0]
    }

    /// The number of nodes of each variable. It is 1 for one that is constant, or needs no more.
    pub fn node_counts(&self) -> Vec<usize> {
        let partitions = self.components().partitions();
        partitions.map(|it| it.functions().len()).collect()
    }

    /// The root of the mean squared error on held-out points, if the nodes were chosen by it.
    pub fn held_out_error(&self) -> Option<f64> {
        self.held_out_error
    }

    /// The value at each point, laid out as for [`Points::new`]. Beyond the data, a variable counts
    /// as its nearest end. Where no class has data, the nodes are halved until one has.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`](crate::Error::OutOfRange) for an x that is not finite, and
    /// [`Error::Length`](crate::Error::Length) if it has the wrong number of variables.
    pub fn predict<'a, D: Dimension>(&self, x: impl AsArray<'a, f64, D>) -> Result<Array1<f64>> {
        let mut x = table(x.into())?.to_owned();
        for (mut column, partition) in x
            .columns_mut()
            .into_iter()
            .zip(self.components().partitions())
        {
            if partition.period().is_none() {
                let classes = partition.functions();
                let [start, ..] = classes[0].trapezoid.corners();
                let [.., end] = classes[classes.len() - 1].trapezoid.corners();
                column.mapv_inplace(|x| {
                    if x.is_finite() {
                        x.max(start).min(end)
                    } else {
                        x
                    }
                });
            }
        }
        let mut values = self.components().inverse(&x)?;
        for coarser in &self.transforms[1..] {
            let open: Vec<usize> = (0..values.len())
                .filter(|&row| values[row].is_nan())
                .collect();
            for (&row, value) in open.iter().zip(coarser.inverse(&x.select(Axis(0), &open))?) {
                values[row] = value;
            }
        }
        Ok(values)
    }
}
