use fearless_simd::Level;
use ndarray::{Array2, Array3, ArrayView2, ArrayViewMut2, Axis};
use rayon::prelude::*;

use super::inverse::BandEdges;
use crate::error::check_length;
use crate::{Error, Float, GridTransform, Result};

/// The most cells that `inverse` allocates. A stored transform only claims its size.
const MOST_CELLS: usize = 1 << 27;

/// The component of a node that has known cells around it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridComponent {
    /// F. At degree 1, it is the height of the plane at the node, or at the edge of the grid for
    /// a node beyond it.
    pub value: f64,
    /// The rise from one row to the next, and from one column to the next. Both 0 at degree 0.
    pub slopes: [f64; 2],
}

/// A direct F-transform of a grid: a small grid that stands for the large one.
///
/// ```
/// let grid = ndarray::Array2::from_elem((9, 17), 5.0);
/// let components = ftrans::GridTransform::new(8).fit(&grid)?;
/// assert_eq!(components.values().dim(), (2, 3));
/// assert_eq!(components.inverse()?, grid);
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridComponents<T = f64> {
    pub(crate) transform: GridTransform,
    pub(crate) size: [usize; 2],
    /// Laid out as [`GridTransform::layout`] says. All the numbers of a node without data are NaN.
    pub(crate) numbers: Array3<T>,
}

impl<T: Float> GridComponents<T> {
    /// The rows and columns of the grid that was transformed.
    pub fn grid_dim(&self) -> (usize, usize) {
        self.size.into()
    }

    /// The component of a node, unless it has no data.
    pub fn component(&self, row: usize, column: usize) -> Option<GridComponent> {
        let number = |plane| {
            self.numbers
                .get([row, plane, column])
                .map(|&number| number.into())
        };
        let value = number(0).filter(|value: &f64| !value.is_nan())?;
        Some(GridComponent {
            value,
            slopes: [1, 2].map(|plane| number(plane).unwrap_or(0.0)),
        })
    }

    /// The values of the components, as a grid with a gap for each node that has no data.
    pub fn values(&self) -> ArrayView2<'_, T> {
        self.numbers.index_axis(Axis(1), 0)
    }

    /// At degree 1, the grids of the slopes down and of the slopes across.
    pub fn slopes(&self) -> Option<[ArrayView2<'_, T>; 2]> {
        (self.transform.degree > 0)
            .then(|| [1, 2].map(|plane| self.numbers.index_axis(Axis(1), plane)))
    }

    /// The inverse transform. A cell is a gap only if none of the nodes around it has data.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the grid has more than 2²⁷ cells.
    pub fn inverse(&self) -> Result<Array2<T>> {
        if self.size[0].saturating_mul(self.size[1]) > MOST_CELLS {
            return Err(Error::Limit {
                name: "cells",
                limit: MOST_CELLS,
                advice: "pass a grid of that size to `inverse_into`",
            });
        }
        let mut grid = Array2::default(self.size);
        self.inverse_into(&mut grid)?;
        Ok(grid)
    }

    /// [`inverse`](Self::inverse) into memory that is there already, which is faster.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if `grid` has another size than the one that was transformed.
    pub fn inverse_into<'a>(&self, grid: impl Into<ArrayViewMut2<'a, T>>) -> Result<()> {
        self.inverse_at(Level::new(), grid.into())
    }

    pub(super) fn inverse_at(&self, level: Level, mut grid: ArrayViewMut2<'_, T>) -> Result<()> {
        let [rows, columns] = self.size;
        check_length("rows", rows, grid.nrows())?;
        check_length("columns", columns, grid.ncols())?;
        match grid.as_slice_mut() {
            Some([]) => {}
            Some(cells) => {
                let rulers = self.transform.rulers(self.size);
                let bands = cells.par_chunks_mut(rulers[0].radius.min(rows) * columns);
                bands.enumerate().for_each_init(
                    || BandEdges::new(columns),
                    |band, (index, cells)| {
                        band.invert(level, self.numbers.view(), &rulers, index, cells);
                    },
                );
            }
            None => {
                let mut contiguous = Array2::default(self.size);
                self.inverse_at(level, contiguous.view_mut())?;
                grid.assign(&contiguous);
            }
        }
        Ok(())
    }
}
