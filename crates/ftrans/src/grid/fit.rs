//! Fitting, smoothing and filling a grid.

use std::sync::OnceLock;

use fearless_simd::Level;
use fuzzy_core::{Progress, ProgressCounter};
use ndarray::{Array2, Array3, ArrayView2, ArrayViewMut2, AsArray, Ix2, Zip};
use rayon::prelude::*;

use super::direct::ColumnSums;
use super::{Float, GridComponents, GridTransform};
use crate::{Error, Result};

impl GridTransform {
    /// The direct transform of `grid`.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] for a radius of 0 or a degree above 1, [`Error::Cell`] for the first
    /// infinite cell, and [`Error::Overflow`] if a component is beyond the range of `T`.
    pub fn fit<'a, T: Float>(&self, grid: impl AsArray<'a, T, Ix2>) -> Result<GridComponents<T>> {
        self.fit_with_progress(grid, Progress::default())
    }

    /// [`fit`](Self::fit), followed in `rows of nodes`.
    ///
    /// # Errors
    ///
    /// Those of `fit`, and [`Error::Stopped`] if the callback stops it.
    pub fn fit_with_progress<'a, T: Float>(
        &self,
        grid: impl AsArray<'a, T, Ix2>,
        progress: Progress<'_>,
    ) -> Result<GridComponents<T>> {
        self.fit_at(Level::new(), grid.into(), progress)
    }

    /// The direct transform of `grid` and then its inverse.
    ///
    /// # Errors
    ///
    /// Those of [`fit`](Self::fit).
    pub fn smooth<'a, T: Float>(&self, grid: impl AsArray<'a, T, Ix2>) -> Result<Array2<T>> {
        let grid = grid.into();
        let components = self.fit(grid)?;
        let mut smooth = Array2::default(grid.dim());
        components.inverse_into(&mut smooth)?;
        Ok(smooth)
    }

    /// `grid` with its gaps filled by the inverse transform. For the cells that no component
    /// reaches, the radius is doubled until one does. A grid that is all gaps stays so.
    ///
    /// # Errors
    ///
    /// Those of [`fit`](Self::fit).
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

    pub(super) fn fit_at<T: Float>(
        &self,
        level: Level,
        grid: ArrayView2<'_, T>,
        progress: Progress<'_>,
    ) -> Result<GridComponents<T>> {
        let size = grid.dim().into();
        let mut numbers = Array3::default(self.layout(size)?);
        if !grid.is_empty() {
            let (contiguous, rulers) = (grid.as_standard_layout(), self.rulers(size));
            let counter = ProgressCounter::new(progress, "rows of nodes", numbers.shape()[0]);
            // Only a node at the rim of a gap asks for these.
            let found = OnceLock::new();
            let trends = || *found.get_or_init(|| ColumnSums::trends(level, contiguous.view()));
            let transform_row = |sums: &mut ColumnSums,
                                 (row, components): (usize, ArrayViewMut2<'_, T>)|
             -> Result<()> {
                let outcome =
                    sums.transform(level, contiguous.view(), &rulers, row, components, trends);
                outcome.map_err(|column| explain(grid, [row, column]))?;
                Ok(counter.add(1)?)
            };
            let node_rows: Vec<_> = numbers.outer_iter_mut().enumerate().collect();
            let outcomes = node_rows
                .into_par_iter()
                .map_init(|| ColumnSums::new(grid.ncols()), transform_row);
            outcomes.find_first(Result::is_err).unwrap_or(Ok(()))?;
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
