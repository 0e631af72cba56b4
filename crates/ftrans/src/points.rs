use std::borrow::Cow;
use std::ops::Range;

use fuzzy_core::Progress;
use ndarray::{ArrayView, ArrayView1, ArrayView2, AsArray, Axis, Dimension, Ix2};

use crate::basis::{BATCH, Basis};
use crate::error::{check_finite, check_length, check_size};
use crate::{Error, Result};

/// How many points a thread takes at once where each gets an answer of its own: 256 kB of x.
pub(crate) const BLOCK_LENGTH: usize = 1 << 15;

/// Observations (x, y), in any order and with repeated x. They are borrowed from slices, vectors
/// or arrays.
///
/// ```
/// use ftrans::Points;
/// use ndarray::array;
///
/// let series = Points::new(&[0.0, 1.0], &[7.0, 9.0])?.weights(&[1.0, 3.0])?;
///
/// let hour_and_month = array![[8.0, 1.0], [20.0, 7.0]];
/// let in_two_variables = Points::new(&hour_and_month, &[7.0, 9.0])?;
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    pub(crate) x: ArrayView2<'a, f64>,
    pub(crate) y: ArrayView1<'a, f64>,
    pub(crate) weights: Option<ArrayView1<'a, f64>>,
    pub(crate) unwrapped: Option<ArrayView1<'a, f64>>,
    pub(crate) progress: Progress<'a>,
}

impl<'a> Points<'a> {
    /// Pairs each x with its y. With several context variables, `x` has a row for each point and
    /// a column for each variable. The numbers are checked when they are used.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if `x` and `y` differ in length, or `x` has neither one axis nor two.
    pub fn new<D: Dimension>(
        x: impl AsArray<'a, f64, D>,
        y: impl AsArray<'a, f64>,
    ) -> Result<Self> {
        let (x, y) = (table(x.into())?, y.into());
        check_length("values of y", x.nrows(), y.len())?;
        Ok(Self {
            x,
            y,
            weights: None,
            unwrapped: None,
            progress: Progress::default(),
        })
    }

    /// Makes each point count as often as its weight says, which must be finite and at least 0.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is one weight for each point.
    pub fn weights(self, weights: impl AsArray<'a, f64>) -> Result<Self> {
        let weights = weights.into();
        check_length("weights", self.len(), weights.len())?;
        Ok(Self {
            weights: Some(weights),
            ..self
        })
    }

    /// Where x is a place in a cycle, gives the time of each point in the same unit, as it was
    /// before it was wrapped. [`AutoNodes`](crate::AutoNodes) can then hold out whole laps.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is one time for each point.
    pub fn unwrapped(self, times: impl AsArray<'a, f64>) -> Result<Self> {
        let times = times.into();
        check_length("times", self.len(), times.len())?;
        let unwrapped = Some(times);
        Ok(Self { unwrapped, ..self })
    }

    /// Follows each pass over these points, in `points`. If the callback stops one, the call ends
    /// with [`Error::Stopped`], and an accumulator is left as it was.
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.y.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.y.is_empty()
    }

    /// The same points with other values, which must be as many.
    pub(crate) fn with_y<'b>(self, y: ArrayView1<'b, f64>) -> Points<'b>
    where
        'a: 'b,
    {
        Points {
            x: self.x.reborrow(),
            y,
            weights: self.weights.map(ArrayView::reborrow),
            unwrapped: None,
            progress: self.progress,
        }
    }

    /// The same points, without any context variables after the first.
    pub(crate) fn first_variable(mut self) -> Self {
        let columns = ..self.variable_count().min(1);
        self.x.slice_axis_inplace(Axis(1), columns.into());
        self
    }

    /// The least and the greatest finite x of a variable, or zeros if there is none.
    pub(crate) fn range(&self, variable: usize) -> [f64; 2] {
        let column = self.x.columns().into_iter().nth(variable);
        let finite = column.into_iter().flatten().filter(|x| x.is_finite());
        let range = finite
            .map(|&x| [x, x])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        range.unwrap_or_default()
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.x.ncols()
    }

    /// The points from `start` on, `most` of them at most.
    pub(crate) fn block(&self, start: usize, most: usize) -> Block<'a> {
        let range = start..self.len().min(start + most);
        Block {
            start,
            variable_count: self.variable_count(),
            x: rows(self.x, range.clone()),
            y: rows(self.y, range.clone()),
            weights: self.weights.map(|weights| rows(weights, range)),
        }
    }
}

/// Some of the points, in contiguous memory.
pub(crate) struct Block<'a> {
    start: usize,
    variable_count: usize,
    pub(crate) x: Cow<'a, [f64]>,
    pub(crate) y: Cow<'a, [f64]>,
    pub(crate) weights: Option<Cow<'a, [f64]>>,
}

/// Up to a [`BATCH`] of points.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(crate) x: &'a [f64],
    pub(crate) y: &'a [f64],
    pub(crate) weights: &'a [f64],
}

impl<'a> Batch<'a> {
    /// The x of a single variable. If there are too few for a batch, the first is repeated.
    #[inline(always)]
    pub(crate) fn whole_x(&self, padded: &'a mut Option<[f64; BATCH]>) -> &'a [f64; BATCH] {
        match self.x.try_into() {
            Ok(whole) => whole,
            Err(_) => padded.insert(std::array::from_fn(|lane| {
                *self.x.get(lane).unwrap_or(&self.x[0])
            })),
        }
    }
}

impl Block<'_> {
    #[inline(always)]
    pub(crate) fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        let chunks = self
            .x
            .chunks(BATCH * self.variable_count)
            .zip(self.y.chunks(BATCH));
        chunks.enumerate().map(|(number, (x, y))| {
            let weights = self
                .weights
                .as_deref()
                .map_or(&[1.0; BATCH][..], |all| &all[number * BATCH..]);
            Batch {
                x,
                y,
                weights: &weights[..y.len()],
            }
        })
    }

    /// Hands each batch to `visit`, which gives `None` if an x is bad. The error is that of the
    /// first bad point.
    #[inline]
    pub(crate) fn try_for_each(
        &self,
        basis: &Basis,
        mut visit: impl FnMut(Batch<'_>) -> Option<()>,
    ) -> Result<()> {
        let is_sound = |Batch { y, weights, .. }: &Batch<'_>| {
            let pairs = y.iter().zip(*weights);
            pairs.fold(true, |all, (y, &weight)| {
                all & y.is_finite() & weight.is_finite() & (weight >= 0.0)
            })
        };
        match self
            .batches()
            .all(|batch| is_sound(&batch) && visit(batch).is_some())
        {
            true => Ok(()),
            false => self.check(basis),
        }
    }

    pub(crate) fn check(&self, basis: &Basis) -> Result<()> {
        let pairs = self.x.chunks_exact(self.variable_count).zip(&*self.y);
        for (offset, (x, &y)) in pairs.enumerate() {
            let index = self.start + offset;
            basis.check(index, x)?;
            check_finite("y", index, y)?;
            check_size(
                "weight",
                index,
                self.weights.as_ref().map_or(1.0, |weights| weights[offset]),
            )?;
        }
        Ok(())
    }
}

/// A view with a row for each point. A plain list is one column.
pub(crate) fn table<D: Dimension>(x: ArrayView<'_, f64, D>) -> Result<ArrayView2<'_, f64>> {
    let found = x.ndim();
    let x = match found {
        1 => x.into_dyn().insert_axis(Axis(1)),
        _ => x.into_dyn(),
    };
    x.into_dimensionality::<Ix2>().map_err(|_| Error::Length {
        name: "axes of x",
        expected: 2,
        found,
    })
}

/// Copies the rows only if they are not contiguous already.
pub(crate) fn rows<D: Dimension>(
    mut view: ArrayView<'_, f64, D>,
    range: Range<usize>,
) -> Cow<'_, [f64]> {
    view.slice_axis_inplace(Axis(0), range.into());
    match view.to_slice() {
        Some(slice) => Cow::Borrowed(slice),
        None => view.iter().copied().collect(),
    }
}
