//! Stored points, and what is known of them in sum.
//!
//! A point is stored as: each context variable, y, its line in the file, and then those that apply
//! of its weight, its unwrapped time and the place of its texts.

use ftrans::Points;
use ndarray::{ArrayView1, ArrayView2, Axis};

/// The least and the greatest of no numbers.
pub(super) const NO_EXTENT: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

#[inline]
pub(super) fn widened([least, greatest]: [f64; 2], number: f64) -> [f64; 2] {
    [least.min(number), greatest.max(number)]
}

/// What the first pass found out about one series.
#[derive(Clone)]
pub(super) struct Overview {
    pub(super) rows: u64,
    /// The least and the greatest of each context variable.
    pub(super) x: [[f64; 2]; 2],
    pub(super) y: [f64; 2],
    pub(super) unwrapped: [f64; 2],
}

impl Overview {
    pub(super) const EMPTY: Self = Self {
        rows: 0,
        x: [NO_EXTENT; 2],
        y: NO_EXTENT,
        unwrapped: NO_EXTENT,
    };

    #[inline]
    pub(super) fn add(&mut self, x: &[f64], y: f64, unwrapped: f64) {
        self.rows += 1;
        for (extent, &x) in self.x.iter_mut().zip(x) {
            *extent = widened(*extent, x);
        }
        (self.y, self.unwrapped) = (widened(self.y, y), widened(self.unwrapped, unwrapped));
    }
}

/// Where a stored point has the numbers that not every run needs.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub(super) variable_count: usize,
    pub(super) weight: Option<usize>,
    pub(super) unwrapped: Option<usize>,
    pub(super) texts: Option<usize>,
    pub(super) count: usize,
}

/// Some points of one series.
pub(super) struct Chunk<'a> {
    pub(super) numbers: ArrayView2<'a, f64>,
    pub(super) fields: Fields,
}

impl Chunk<'_> {
    pub(super) fn x(&self) -> ArrayView2<'_, f64> {
        let variables = ..self.fields.variable_count;
        self.numbers.slice_axis(Axis(1), variables.into())
    }

    pub(super) fn y(&self) -> ArrayView1<'_, f64> {
        self.numbers.column(self.fields.variable_count)
    }

    /// The first variable, before any cycle wrapped it.
    pub(super) fn unwrapped(&self) -> ArrayView1<'_, f64> {
        self.numbers.column(self.fields.unwrapped.unwrap_or(0))
    }

    /// What finds the texts of a point.
    pub(super) fn place_of_texts(&self, index: usize) -> u64 {
        (self.fields.texts).map_or(0, |field| self.numbers[[index, field]] as u64)
    }

    pub(super) fn points(&self) -> ftrans::Result<Points<'_>> {
        let points = Points::new(self.x(), self.y())?.unwrapped(self.unwrapped())?;
        match self.fields.weight {
            Some(field) => points.weights(self.numbers.column(field)),
            None => Ok(points),
        }
    }

    pub(super) fn line(&self, index: usize) -> u64 {
        self.numbers[[index, self.fields.variable_count + 1]] as u64
    }
}
