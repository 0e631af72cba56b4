//! Transforms of grids.

mod components;
mod direct;
mod inverse;
mod ruler;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use fuzzy_core::Shape;
use ndarray::{Array2, Array3, ArrayView2, ArrayViewMut2, AsArray, Ix2, Zip};
use rayon::prelude::*;

use crate::error::{bad_parameter, has_slopes};
use crate::{Error, Result};

pub use components::{GridComponent, GridComponents};
use direct::ColumnSums;
use ruler::{Ruler, node_count};

/// The numbers that a grid may hold: `f32` and `f64`. Sums are taken in `f64` for both.
pub trait Float: sealed::Sealed {}

impl Float for f32 {}
impl Float for f64 {}

mod sealed {
    pub trait Sealed: Copy + Default + Into<f64> + Send + Sync + 'static {
        fn from_f64(number: f64) -> Self;
    }

    impl Sealed for f32 {
        #[inline(always)]
        fn from_f64(number: f64) -> Self {
            number as f32
        }
    }

    impl Sealed for f64 {
        #[inline(always)]
        fn from_f64(number: f64) -> Self {
            number
        }
    }
}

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

    /// The direct transform of `grid`.
    pub fn fit<'a, T: Float>(&self, grid: impl AsArray<'a, T, Ix2>) -> Result<GridComponents<T>> {
        self.fit_at(Level::new(), grid.into())
    }

    /// The direct transform of `grid` and then its inverse.
    pub fn smooth<'a, T: Float>(&self, grid: impl AsArray<'a, T, Ix2>) -> Result<Array2<T>> {
        let grid = grid.into();
        let components = self.fit(grid)?;
        let mut smooth = Array2::default(grid.dim());
        components.inverse_into(&mut smooth)?;
        Ok(smooth)
    }

    /// `grid` with its gaps filled by the inverse transform. For the cells that no component
    /// reaches, the radius is doubled until one does. A grid that is all gaps stays so.
    pub fn fill<'a, T: Float>(&self, grid: impl AsArray<'a, T, Ix2>) -> Result<Array2<T>> {
        let grid = grid.into();
        let (mut filled, mut transform) = (grid.to_owned(), *self);
        loop {
            let mut has_gaps = false;
            Zip::from(&mut filled)
                .and(&transform.smooth(grid)?)
                .for_each(|cell, &smooth| {
                    if (*cell).into().is_nan() {
                        *cell = smooth;
                        has_gaps |= smooth.into().is_nan();
                    }
                });
            let [down, across] = transform.radii;
            if !has_gaps || (down >= grid.nrows() && across >= grid.ncols()) {
                return Ok(filled);
            }
            transform.radii = transform.radii.map(|radius| radius.saturating_mul(2));
        }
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

    fn rulers(&self, size: [usize; 2]) -> [Ruler; 2] {
        [0, 1].map(|axis| Ruler::new(size[axis], self.radii[axis], self.shape))
    }

    fn fit_at<T: Float>(&self, level: Level, grid: ArrayView2<'_, T>) -> Result<GridComponents<T>> {
        let size = grid.dim().into();
        let mut numbers = Array3::default(self.layout(size)?);
        if !grid.is_empty() {
            let (contiguous, rulers) = (grid.as_standard_layout(), self.rulers(size));
            let transform_row =
                |sums: &mut ColumnSums, (row, components): (usize, ArrayViewMut2<'_, T>)| {
                    let outcome =
                        sums.transform(level, contiguous.view(), &rulers, row, components);
                    outcome.err().map(|column| [row, column])
                };
            let node_rows: Vec<_> = numbers.outer_iter_mut().enumerate().collect();
            let failures = node_rows
                .into_par_iter()
                .map_init(|| ColumnSums::new(grid.ncols()), transform_row);
            if let Some(node) = failures.find_map_first(|failure| failure) {
                return Err(explain(grid, node));
            }
        }
        Ok(GridComponents {
            transform: *self,
            size,
            numbers,
        })
    }
}

/// Why the component of a node is not finite.
fn explain<T: Float>(grid: ArrayView2<'_, T>, [node_row, node_column]: [usize; 2]) -> Error {
    match grid
        .indexed_iter()
        .find(|&(_, &cell)| cell.into().is_infinite())
    {
        Some(((row, column), &cell)) => Error::Cell {
            row,
            column,
            value: cell.into(),
        },
        None => Error::Overflow {
            class: format!("{node_row} & {node_column}"),
        },
    }
}
