use fuzzy_core::Shape;

use super::ruler::{Ruler, node_count};
use crate::Result;
use crate::error::{bad_parameter, has_slopes};

/// The parameters of an F-transform of a grid, such as an image or a map. NaN marks a gap.
///
/// Along each axis, the nodes lie a radius apart, from the first cell on. A basic function is the
/// product of a triangle for each axis.
///
/// ```
/// use ftrans::GridTransform;
/// use ndarray::Array2;
///
/// let mut ramp = Array2::from_shape_fn((40, 60), |(row, column)| (2 * row + column) as f64);
/// ramp[[0, 7]] = f64::NAN;
///
/// let components = GridTransform::new(8).degree(1).fit(&ramp)?;
/// assert_eq!(components.values().dim(), (6, 9));
/// assert!((components.inverse()?[[0, 7]] - 7.0).abs() < 1e-12);
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridTransform {
    pub(crate) radii: [usize; 2],
    pub(crate) degree: usize,
    pub(crate) shape: Shape,
}

impl GridTransform {
    /// A transform of degree 0, with nodes `radius` cells apart.
    pub fn new(radius: usize) -> Self {
        Self::with_radii(radius, radius)
    }

    /// A transform of degree 0, with nodes `down` rows and `across` columns apart.
    pub fn with_radii(down: usize, across: usize) -> Self {
        Self {
            radii: [down, across],
            degree: 0,
            shape: Shape::Linear,
        }
    }

    /// At 0 a component is a weighted mean. At 1 it is a weighted least-squares plane.
    pub fn degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    /// The shape of the basic functions' sides.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// How the components of a grid are laid out: a row of values and then those of the slopes,
    /// for each row of nodes.
    pub(crate) fn layout(&self, size: [usize; 2]) -> Result<[usize; 3]> {
        if self.radii.contains(&0) {
            return Err(bad_parameter("radius", 0, "at least 1"));
        }
        let [rows, columns] = [0, 1].map(|axis| match size.contains(&0) {
            true => 0,
            false => node_count(size[axis], self.radii[axis]),
        });
        Ok([rows, if has_slopes(self.degree)? { 3 } else { 1 }, columns])
    }

    pub(super) fn rulers(&self, size: [usize; 2]) -> [Ruler; 2] {
        [0, 1].map(|axis| Ruler::new(size[axis], self.radii[axis], self.shape))
    }
}
