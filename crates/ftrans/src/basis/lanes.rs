//! The classes of a batch of points at once, for any basis.
//!
//! A *layer* gives each point one of its classes: first every point's first class, then every
//! point's second, and so on. A point that has run out gets a membership of 0. So the loops over
//! the points have no branches, and the arithmetic runs on vectors.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use fuzzy_core::{Degree, Shape};

use super::axis::{Axis, on_side};
use super::knots::BATCH;
use super::product::{Basis, MOST_VARIABLES};

/// One class for each point of a batch.
pub(crate) struct Layer {
    pub(crate) classes: [usize; BATCH],
    pub(crate) memberships: [f64; BATCH],
    /// For each variable, the points unwrapped around their classes.
    x: [[f64; BATCH]; MOST_VARIABLES],
}

impl Layer {
    /// A point, unwrapped around its class, as a function of the variable.
    #[inline]
    pub(crate) fn x(&self, lane: usize) -> impl Fn(usize) -> f64 {
        move |variable| self.x[variable][lane]
    }
}

/// The points along one axis, and one class of that axis for each.
struct Cursor {
    x: [f64; BATCH],
    spans: [Range<usize>; BATCH],
    /// The most classes that any of the points has.
    depth: usize,
    rank: usize,
    classes: [usize; BATCH],
    memberships: [f64; BATCH],
}

/// Room to go through the layers of a batch.
pub(crate) struct Lanes<'a> {
    basis: &'a Basis,
    level: Level,
    cursors: [Cursor; MOST_VARIABLES],
    layer: Layer,
}

impl<'a> Lanes<'a> {
    pub(crate) fn new(basis: &'a Basis, level: Level) -> Self {
        let (classes, memberships) = ([0; BATCH], [0.0; BATCH]);
        let cursor = |_| Cursor {
            x: [0.0; BATCH],
            spans: [const { 0..0 }; BATCH],
            depth: 0,
            rank: 0,
            classes,
            memberships,
        };
        let layer = Layer {
            classes,
            memberships,
            x: [[0.0; BATCH]; MOST_VARIABLES],
        };
        Self {
            basis,
            level,
            cursors: std::array::from_fn(cursor),
            layer,
        }
    }

    /// Calls `visit` with each layer of the points in `rows`, of which there are 1 to a [`BATCH`]. Spare
    /// lanes repeat the first. If a point is not finite or not covered, it only gives `None`.
    #[inline]
    pub(crate) fn for_each_layer(
        &mut self,
        rows: &[f64],
        mut visit: impl FnMut(&Layer),
    ) -> Option<()> {
        self.load(rows)?;
        let mut changed = Some(0);
        while let Some(first_changed) = changed {
            self.fill(first_changed);
            visit(&self.layer);
            changed = self.advance();
        }
        Some(())
    }

    fn load(&mut self, rows: &[f64]) -> Option<()> {
        let axes = &self.basis.axes;
        for (column, (cursor, axis)) in self.cursors.iter_mut().zip(axes).enumerate() {
            let mut x = [rows[column]; BATCH];
            for (x, row) in x.iter_mut().zip(rows.chunks_exact(axes.len())) {
                *x = row[column];
            }
            dispatch!(self.level, simd => cursor.load(simd, axis, &x))?;
        }
        Some(())
    }

    /// Counts like an odometer, and gives the first axis that has changed.
    fn advance(&mut self) -> Option<usize> {
        self.cursors[..self.basis.axes.len()]
            .iter_mut()
            .rposition(|cursor| {
                cursor.rank = (cursor.rank + 1) % cursor.depth;
                cursor.rank > 0
            })
    }

    fn fill(&mut self, first_changed: usize) {
        let layer = &mut self.layer;
        for (column, (cursor, axis)) in self.cursors.iter_mut().zip(&self.basis.axes).enumerate() {
            if column >= first_changed {
                dispatch!(self.level, _ => cursor.fill(axis, &mut layer.x[column]));
            }
            if column == 0 {
                (layer.classes, layer.memberships) = (cursor.classes, cursor.memberships);
                continue;
            }
            for lane in 0..BATCH {
                layer.classes[lane] =
                    layer.classes[lane] * axis.class_count() + cursor.classes[lane];
                layer.memberships[lane] *= cursor.memberships[lane];
            }
        }
    }
}

impl Cursor {
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, axis: &Axis, x: &[f64; BATCH]) -> Option<()> {
        let (mut wrapped, mut pieces) = ([0.0; BATCH], [0; BATCH]);
        self.x = *axis.locate(simd, x, &mut wrapped, &mut pieces)?;
        let (mut least, mut most) = (usize::MAX, 0);
        for (span, &piece) in self.spans.iter_mut().zip(&pieces) {
            *span = axis.span_of(piece as usize);
            (least, most) = (
                least.min(span.end - span.start),
                most.max(span.end - span.start),
            );
        }
        (self.depth, self.rank) = (most, 0);
        (least > 0).then_some(())
    }

    #[inline(always)]
    fn fill(&mut self, axis: &Axis, unwrapped: &mut [f64; BATCH]) {
        let mut runs = [0.0; BATCH];
        for lane in 0..BATCH {
            let member = axis.member(&self.spans[lane], self.rank);
            self.classes[lane] = member.class;
            (self.memberships[lane], runs[lane]) = (member.foot, member.run);
            unwrapped[lane] = self.x[lane] + member.shift;
        }
        for ((membership, &x), &run) in self.memberships.iter_mut().zip(&self.x).zip(&runs) {
            *membership = on_side(x, *membership, run);
        }
        if axis.partition.shape() == Shape::RaisedCosine {
            for membership in &mut self.memberships {
                *membership = Shape::RaisedCosine
                    .apply(Degree::saturating(*membership))
                    .get();
            }
        }
    }
}
