use fuzzy_core::{Partition, Shape};

use crate::Result;

/// The parameters of a choice of even nodes. It tries counts that grow by about 1.3 each, and takes
/// the one whose transform has the least squared error on held-out points, in five folds.
///
/// ```
/// use ftrans::{AutoNodes, FTransform, Points};
///
/// let x: Vec<f64> = (0..400).map(f64::from).collect();
/// let y: Vec<f64> = x.iter().map(|x| 2.0 * x + 1.0).collect();
/// let points = Points::new(&x, &y)?;
///
/// // A line needs no more than its two ends.
/// let choice = AutoNodes::new().degree(1).choose(points)?;
/// assert_eq!(choice.count, 2);
/// let components = FTransform::new(choice.partition).degree(1).fit(points)?;
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AutoNodes {
    pub(crate) period: Option<f64>,
    pub(crate) degree: usize,
    pub(crate) shape: Shape,
}

impl AutoNodes {
    /// The most nodes that are tried.
    pub const MOST: usize = 1000;

    /// A choice for a transform of degree 0 with triangles, on a domain that does not repeat.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays the nodes around a period, from 0.
    ///
    /// Points of one lap of the period are then held out together, if they run through two laps or
    /// more, so that the choice is the best for a lap not yet seen. Places in a cycle need
    /// [`Points::unwrapped`](crate::Points::unwrapped) to tell their laps.
    pub fn period(self, period: f64) -> Self {
        let period = Some(period);
        Self { period, ..self }
    }

    /// The [degree](crate::FTransform::degree) that the transform will have.
    pub fn degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    /// The shape of the classes' sides.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Neighbouring errors of a real series are alike, so on a line held-out error alone would
    /// choose nearly a node a point. There the count stops at 2√n.
    pub(super) fn most(&self, point_count: u64) -> usize {
        let most = match self.period {
            Some(_) => point_count as f64,
            None => 2.0 * (point_count as f64).sqrt(),
        };
        (most as usize).clamp(2, Self::MOST)
    }

    pub(crate) fn partition(&self, [start, end]: [f64; 2], count: usize) -> Result<Partition> {
        let partition = match self.period {
            Some(period) => Partition::uniform_periodic(period, count),
            None => Partition::uniform(start, end, count),
        };
        Ok(partition?.shaped(self.shape))
    }
}
