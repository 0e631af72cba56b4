use fuzzy_core::Partition;

use crate::basis::Basis;
use crate::error::has_slopes;
use crate::{
    ComponentAccumulator, Components, ContextualAccumulator, ContextualPartition, Points, Result,
};

/// The parameters of a direct F-transform of points.
///
/// ```
/// use ftrans::{FTransform, Partition, Points};
///
/// let (x, y) = ([0.0, 1.0, 2.5, 4.0], [1.0, 3.0, 6.0, 9.0]);
/// let transform = FTransform::new(Partition::uniform(0.0, 4.0, 3)?).degree(1);
/// let components = transform.fit(Points::new(&x, &y)?)?;
///
/// // Degree 1 finds the line y = 2x + 1.
/// assert!((components.inverse(&[0.5])?[0] - 2.0).abs() < 1e-14);
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct FTransform {
    partitions: Vec<Partition>,
    degree: usize,
    limit: usize,
}

impl FTransform {
    /// The most classes, unless [`limit`](Self::limit) says otherwise.
    pub const DEFAULT_LIMIT: usize = Partition::MOST_NODES;

    /// A transform of degree 0, with the classes of `partition` as its basic functions.
    pub fn new(partition: Partition) -> Self {
        Self {
            partitions: vec![partition],
            degree: 0,
            limit: Self::DEFAULT_LIMIT,
        }
    }

    /// Adds a context variable, up to eight in all. The classes become the products of one class
    /// for each variable, with the last variable changing fastest.
    pub fn by(mut self, partition: Partition) -> Self {
        self.partitions.push(partition);
        self
    }

    /// At 0 a component is a weighted mean. At 1 it is a weighted least-squares line, or a plane.
    /// A line through points that lie close together in a wide class is flattened, unless the
    /// data as a whole has the same slope.
    pub fn degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    /// The most classes. It also bounds how many pairs of them may overlap.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// The direct transform of `points`.
    ///
    /// # Errors
    ///
    /// Those of [`accumulator`](Self::accumulator), [`ComponentAccumulator::add`] and
    /// [`ComponentAccumulator::finish`]: bad parameters, a bad point, or sums that overflow.
    pub fn fit(&self, points: Points<'_>) -> Result<Components> {
        let mut accumulator = self.accumulator()?;
        accumulator.add(points)?;
        accumulator.finish()
    }

    /// Learns what low, medium and high mean in each class.
    ///
    /// # Errors
    ///
    /// Those of [`fit`](Self::fit).
    pub fn fit_contextual(&self, points: Points<'_>) -> Result<ContextualPartition> {
        let mut accumulator = ContextualAccumulator::new(self.fit(points)?);
        accumulator.add(points)?;
        accumulator.finish()
    }

    /// An empty accumulator, for points that come in chunks.
    ///
    /// # Errors
    ///
    /// [`Error::Value`](crate::Error::Value) for a degree above 1 or more than eight variables, and
    /// [`Error::Limit`](crate::Error::Limit) for more classes or overlaps than the
    /// [`limit`](Self::limit) allows.
    pub fn accumulator(&self) -> Result<ComponentAccumulator> {
        let has_slopes = has_slopes(self.degree)?;
        let basis = Basis::new(self.partitions.clone(), self.limit)?;
        Ok(ComponentAccumulator::new(basis.into(), has_slopes))
    }
}
