//! Blending what the classes say about a point, by its memberships.

use fearless_simd::Level;
use ndarray::{Array1, ArrayView2, ArrayViewMut1, AsArray, Dimension};
use rayon::prelude::*;

use crate::basis::{BATCH, Lanes};
use crate::error::{bad_parameter, check_length};
use crate::points::{BLOCK_LENGTH, rows, table};
use crate::{Components, Result};

/// A running weighted mean of `K` numbers. Equal numbers blend to exactly that number.
#[derive(Clone, Copy)]
pub(crate) struct Blend<const K: usize> {
    total: f64,
    means: [f64; K],
}

impl<const K: usize> Blend<K> {
    const EMPTY: Self = Self {
        total: 0.0,
        means: [0.0; K],
    };

    #[inline]
    fn add(&mut self, weight: f64, numbers: [f64; K]) {
        self.total += weight;
        // The least number above 0 keeps a first weight of 0 from giving 0/0.
        let share = weight / self.total.max(f64::from_bits(1));
        for (mean, number) in self.means.iter_mut().zip(numbers) {
            let step = number - *mean;
            if step.is_finite() {
                *mean += step * share;
            } else if share > 0.0 {
                *mean = *mean * (1.0 - share) + number * share;
            }
        }
    }

    /// `None` if no class had data.
    #[inline]
    pub(crate) fn get(self) -> Option<[f64; K]> {
        (self.total > 0.0).then_some(self.means)
    }
}

impl Components {
    /// The inverse transform at one point, which has a number for each context variable. It has
    /// no value where none of the point's classes has data.
    ///
    /// # Errors
    ///
    /// [`Error::Uncovered`](crate::Error::Uncovered) or
    /// [`Error::OutOfRange`](crate::Error::OutOfRange) if no class covers an x, or it is not
    /// finite. [`Error::Length`](crate::Error::Length) if it has the wrong number of variables.
    pub fn inverse_at(&self, x: &[f64]) -> Result<Option<f64>> {
        self.blend_at(x, |_, height| [height])
            .map(|blend| blend.map(|[value]| value))
    }

    /// The inverse transform at many points, laid out as for [`Points::new`](crate::Points::new).
    /// As in a grid, NaN marks a place that has no value.
    ///
    /// # Errors
    ///
    /// Those of [`inverse_at`](Self::inverse_at), for the first bad point.
    pub fn inverse<'a, D: Dimension>(&self, x: impl AsArray<'a, f64, D>) -> Result<Array1<f64>> {
        let x = table(x.into())?;
        self.basis().check_variables(x.ncols())?;
        let mut values = Array1::zeros(x.nrows());
        self.inverse_into(x, &mut values)?;
        Ok(values)
    }

    /// [`inverse`](Self::inverse) into memory that is there already, which is faster.
    ///
    /// # Errors
    ///
    /// Those of [`inverse`](Self::inverse), and [`Error::Length`](crate::Error::Length) unless
    /// there is a place for each point.
    pub fn inverse_into<'a, 'b, D: Dimension>(
        &self,
        x: impl AsArray<'a, f64, D>,
        values: impl Into<ArrayViewMut1<'b, f64>>,
    ) -> Result<()> {
        self.invert(Level::new(), table(x.into())?, values.into())
    }

    /// The slope along a context variable at one point: the blend of the components' slopes.
    ///
    /// # Errors
    ///
    /// Those of [`inverse_at`](Self::inverse_at), and [`Error::Value`](crate::Error::Value) if
    /// there is no such variable.
    pub fn slope_at(&self, x: &[f64], variable: usize) -> Result<Option<f64>> {
        if variable >= self.basis().variable_count() {
            return Err(bad_parameter("variable", variable, "one of the context's"));
        }
        let slope = |class, _| [self.slope(class, variable)];
        Ok(self.blend_at(x, slope)?.map(|[slope]| slope))
    }

    /// For each point of `rows`, the blend of what `of_class` gives for its lane, a class that has
    /// data, and the height of that class's component there. `None` if a point is bad.
    #[inline]
    pub(crate) fn blend<const K: usize>(
        &self,
        lanes: &mut Lanes<'_>,
        rows: &[f64],
        of_class: impl Fn(usize, usize, f64) -> [f64; K],
    ) -> Option<[Blend<K>; BATCH]> {
        let mut blends = [Blend::EMPTY; BATCH];
        let count = rows.len() / self.basis().variable_count();
        lanes.for_each_layer(rows, |layer| {
            for (lane, blend) in blends.iter_mut().enumerate().take(count) {
                let class = layer.classes[lane];
                if self.has_data(class) {
                    blend.add(
                        layer.memberships[lane],
                        of_class(lane, class, self.height(class, layer.x(lane))),
                    );
                }
            }
        })?;
        Some(blends)
    }

    /// The [`blend`](Self::blend) at one point.
    pub(crate) fn blend_at<const K: usize>(
        &self,
        x: &[f64],
        of_class: impl Fn(usize, f64) -> [f64; K],
    ) -> Result<Option<[f64; K]>> {
        self.basis().check_variables(x.len())?;
        let mut blend = Blend::EMPTY;
        let covered = self.basis().for_each_class(x, |class, membership, x| {
            if self.has_data(class) {
                let height = self.height(class, |variable| x[variable]);
                blend.add(membership, of_class(class, height));
            }
        });
        match covered {
            Some(()) => Ok(blend.get()),
            None => self.basis().check(0, x).map(|()| None),
        }
    }

    pub(super) fn invert(
        &self,
        level: Level,
        x: ArrayView2<'_, f64>,
        mut values: ArrayViewMut1<'_, f64>,
    ) -> Result<()> {
        self.basis().check_variables(x.ncols())?;
        check_length("places for values", x.nrows(), values.len())?;
        let Some(values) = values.as_slice_mut() else {
            let mut contiguous = Array1::zeros(x.nrows());
            self.invert(level, x, contiguous.view_mut())?;
            values.assign(&contiguous);
            return Ok(());
        };
        let invert_block = |(block, values): (usize, &mut [f64])| {
            let places = block * BLOCK_LENGTH..block * BLOCK_LENGTH + values.len();
            let block = rows(x, places.clone());
            self.invert_block(level, &block, values).map_or_else(
                || {
                    places
                        .zip(block.chunks(x.ncols()))
                        .try_for_each(|(index, x)| self.basis().check(index, x))
                },
                Ok,
            )
        };
        let outcomes = values
            .par_chunks_mut(BLOCK_LENGTH)
            .enumerate()
            .map(invert_block);
        outcomes.find_first(Result::is_err).unwrap_or(Ok(()))
    }

    fn invert_block(&self, level: Level, rows: &[f64], values: &mut [f64]) -> Option<()> {
        let (basis, mut lanes) = (self.basis(), Lanes::new(self.basis(), level));
        let (width, mut done) = (basis.variable_count(), 0);
        loop {
            if let Some((axis, curve)) = basis.linear_axis().zip(self.curve.as_ref()) {
                done += curve.trace(level, axis, &rows[done..], &mut values[done..]);
            }
            let Some(batch) = rows[done * width..].chunks(BATCH * width).next() else {
                return Some(());
            };
            let blends = self.blend(&mut lanes, batch, |_, _, height| [height])?;
            for (value, blend) in values[done..].iter_mut().zip(&blends) {
                *value = blend.get().map_or(f64::NAN, |[value]| value);
            }
            done += batch.len() / width;
        }
    }
}
