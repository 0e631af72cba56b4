//! F-transforms of series and grids.

use ftrans::{
    AutoNodes, ComponentAccumulator, ContextualAccumulator, ContextualPartition, Cycle, FTransform,
    GridTransform, NodeSearch, Partition, Points, ScoreAccumulator, Scorer, Trapezoid, Unit,
};
use ndarray::Array1;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::arguments::shape;
use crate::columns::{Columns, columns};
use crate::failure::{Failure, Result};
use crate::work::run;

type Numbers<'py> = PyReadonlyArray1<'py, f64>;

/// The place in `cycle` of each time, in seconds from 1970, and the time itself in the cycle's unit.
#[pyfunction]
pub(crate) fn places<'py>(
    py: Python<'py>,
    cycle: &str,
    seconds: Numbers<'_>,
) -> Result<[Bound<'py, PyArray1<f64>>; 2]> {
    let (cycle, seconds) = (cycle.parse::<Cycle>()?, seconds.as_array());
    let place = |seconds| Unit::timestamp(seconds).map_or(f64::NAN, |time| cycle.place(time));
    let both = run(py, |_| {
        Ok([
            seconds.mapv(place),
            &seconds / Unit::seconds_per_step(cycle),
        ])
    })?;
    Ok(both.map(|numbers| numbers.into_pyarray(py)))
}

#[derive(FromPyObject)]
pub(crate) struct GivenPoints<'py> {
    x: Numbers<'py>,
    y: Numbers<'py>,
    weights: Option<Numbers<'py>>,
    unwrapped: Option<Numbers<'py>>,
}

impl GivenPoints<'_> {
    fn pass<T: Send>(
        &self,
        work: impl FnOnce(Points<'_>) -> ftrans::Result<T> + Send,
    ) -> Result<T> {
        let (x, y) = (self.x.as_array(), self.y.as_array());
        let [weights, unwrapped] =
            [&self.weights, &self.unwrapped].map(|it| Some(it.as_ref()?.as_array()));
        run(self.x.py(), |progress| {
            let points = Points::new(x.view(), y.view())?.progress(progress);
            let points = weights.iter().try_fold(points, Points::weights)?;
            Ok(work(unwrapped.iter().try_fold(points, Points::unwrapped)?)?)
        })
    }
}

/// The options of a transform, and the range of its data.
#[derive(FromPyObject)]
pub(crate) struct Plan {
    classes: Vec<(String, [f64; 4])>,
    period: Option<f64>,
    cycle: Option<String>,
    degree: usize,
    shape: String,
    range: [f64; 2],
    is_time: bool,
}

impl Plan {
    fn cycle(&self) -> Result<Option<Cycle>> {
        Ok(self.cycle.as_deref().map(str::parse).transpose()?)
    }

    fn period(&self) -> Result<Option<f64>> {
        Ok(self.cycle()?.map(Cycle::period).or(self.period))
    }

    /// Without `nodes`, the classes that are given or that the cycle implies, if there are any.
    fn partition(&self, nodes: Option<usize>) -> Result<Option<Partition>> {
        let class = |(name, [a, b, c, d]): &(String, [f64; 4])| {
            Ok((name.clone(), Trapezoid::new(*a, *b, *c, *d)?))
        };
        let classes = self.classes.iter().map(class).collect::<Result<Vec<_>>>()?;
        Ok(match (nodes, self.period()?) {
            (Some(count), Some(period)) => Some(Partition::uniform_periodic(period, count)?),
            (Some(count), None) => {
                let unit = if self.is_time {
                    Unit::Time
                } else {
                    Unit::Number
                };
                Some(unit.name_nodes(Partition::uniform(self.range[0], self.range[1], count)?)?)
            }
            (None, _) if classes.is_empty() => self.cycle()?.and_then(Cycle::classes),
            (None, period) => Some(
                period
                    .into_iter()
                    .try_fold(Partition::new(classes)?, Partition::periodic)?,
            ),
        })
    }
}

/// A choice of nodes in the making.
#[pyclass(module = "softlattice._core")]
pub(crate) struct Nodes(Option<NodeSearch>);

#[pymethods]
impl Nodes {
    #[new]
    fn new(plan: Plan, point_count: u64) -> Result<Self> {
        let nodes = AutoNodes::new()
            .degree(plan.degree)
            .shape(shape(&plan.shape)?);
        let nodes = plan.period()?.into_iter().fold(nodes, AutoNodes::period);
        Ok(Self(Some(nodes.search(plan.range, point_count)?)))
    }

    fn add(&mut self, points: GivenPoints<'_>) -> Result<()> {
        points.pass(|points| self.0.iter_mut().try_for_each(|search| search.add(points)))
    }

    fn finish(&mut self, py: Python<'_>) -> Result<(usize, Option<f64>)> {
        let search = self
            .0
            .take()
            .ok_or_else(|| Failure::new("the nodes are chosen already"))?;
        let choice = run(py, |_| Ok(search.finish()?))?;
        Ok((choice.count, choice.held_out_error))
    }
}

#[pyclass(module = "softlattice._core")]
pub(crate) struct Sums(ComponentAccumulator);

#[pymethods]
impl Sums {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    /// There are no sums if nodes have to be chosen first.
    #[staticmethod]
    fn empty(plan: Plan, nodes: Option<usize>) -> Result<Option<Self>> {
        plan.cycle()?
            .map_or(Ok(()), |cycle| cycle.check_latest(plan.range[1]))?;
        let Some(partition) = plan.partition(nodes)? else {
            return Ok(None);
        };
        let transform = FTransform::new(partition.shaped(shape(&plan.shape)?)).degree(plan.degree);
        Ok(Some(Self(transform.accumulator()?)))
    }

    fn add(&mut self, points: GivenPoints<'_>) -> Result<()> {
        points.pass(|points| self.0.add(points))
    }

    fn merge(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.merge(&other.0)?)
    }

    fn finish(&self) -> Result<Components> {
        Ok(Components(self.0.clone().finish()?))
    }
}

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Components(ftrans::Components);

#[pymethods]
impl Components {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    fn listed<'py>(&self, py: Python<'py>, plan: Plan) -> Result<Columns<'py>> {
        let plain = if plan.is_time {
            Unit::Time
        } else {
            Unit::Number
        };
        let (_, step) = plan.cycle()?.map_or(plain, Unit::Cycle).slope_step();
        Ok(
            columns!(py, Vec::from_iter(self.0.names().zip(self.0.iter())), |(name, it)| {
                "name" => name,
                "value" => it.as_ref().map_or(f64::NAN, |it| it.value),
                "slope" => it.as_ref().map_or(f64::NAN, |it| it.slopes[0] * step),
                "weight" => it.as_ref().map_or(0.0, |it| it.weight),
            }),
        )
    }

    fn inverse<'py>(&self, py: Python<'py>, x: Numbers<'_>) -> Result<Bound<'py, PyArray1<f64>>> {
        let x = x.as_array();
        Ok(run(py, |_| Ok(self.0.inverse(x)?))?.into_pyarray(py))
    }

    fn context_sums(&self) -> ContextSums {
        ContextSums((
            ContextualAccumulator::new(self.0.clone()),
            ScoreAccumulator::new(self.0.clone()),
        ))
    }
}

/// The second pass of a contextual partition.
#[pyclass(module = "softlattice._core")]
pub(crate) struct ContextSums((ContextualAccumulator, ScoreAccumulator));

#[pymethods]
impl ContextSums {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    fn add(&mut self, points: GivenPoints<'_>) -> Result<()> {
        let (sides, sizes) = &mut self.0;
        points.pass(|points| sides.add(points).and(sizes.add(points)))
    }

    fn merge(&mut self, other: &Self) -> Result<()> {
        let ((sides, sizes), (their_sides, their_sizes)) = (&mut self.0, &other.0);
        Ok(sides.merge(their_sides).and(sizes.merge(their_sizes))?)
    }

    fn finish(&self) -> Result<Contextual> {
        let (sides, sizes) = self.0.clone();
        Ok(Contextual((sides.finish()?, sizes.finish()?)))
    }
}

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Contextual((ContextualPartition, Scorer));

#[pymethods]
impl Contextual {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    fn classes<'py>(&self, py: Python<'py>) -> Result<Columns<'py>> {
        let (partition, _) = &self.0;
        let classes = Vec::from_iter(partition.components().names().zip(partition.iter()));
        Ok(columns!(py, classes, |(name, levels)| {
            "name" => name,
            "lower" => levels.map_or(f64::NAN, |it| it.lower),
            "mean" => levels.map_or(f64::NAN, |it| it.mean),
            "upper" => levels.map_or(f64::NAN, |it| it.upper),
        }))
    }

    fn labels<'py>(&self, py: Python<'py>, points: GivenPoints<'_>) -> Result<Columns<'py>> {
        let (partition, scorer) = &self.0;
        let (labels, scores) =
            points.pass(|points| Ok((partition.labels(points)?, scorer.scores(points)?)))?;
        let listed = pyo3::types::PyDict::new(py);
        for (at, name) in ftrans::Label::NAMES.into_iter().enumerate() {
            let degrees = labels
                .iter()
                .map(|label| label.map_or(f64::NAN, |it| it.degrees()[at].get()));
            listed.set_item(name, Array1::from_iter(degrees).into_pyarray(py))?;
        }
        let scores = scores
            .iter()
            .map(|score| score.map_or(f64::NAN, |it| it.score));
        listed.set_item(
            "label",
            Vec::from_iter(labels.iter().map(|label| label.map(|it| it.name()))),
        )?;
        listed.set_item("score", Array1::from_iter(scores).into_pyarray(py))?;
        Ok(listed)
    }

    /// The position, expected value and score of the rarest points.
    fn unusual(&self, points: GivenPoints<'_>, count: usize) -> Result<Vec<(usize, f64, f64)>> {
        let found = points.pass(|points| self.0.1.unusual(points, count))?;
        Ok(found
            .into_iter()
            .map(|(at, it)| (at, it.expected, it.score))
            .collect())
    }
}

#[pyfunction]
pub(crate) fn grid<'py>(
    py: Python<'py>,
    values: PyReadonlyArray2<'_, f64>,
    radius: usize,
    degree: usize,
    sides: &str,
    fills: bool,
) -> Result<Bound<'py, PyArray2<f64>>> {
    let (transform, values) = (
        GridTransform::new(radius)
            .degree(degree)
            .shape(shape(sides)?),
        values.as_array(),
    );
    let result = run(py, |progress| match fills {
        true => Ok(transform.fill(values)?),
        false => Ok(transform.fit_with_progress(values, progress)?.inverse()?),
    });
    Ok(result?.into_pyarray(py))
}
