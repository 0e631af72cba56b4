//! A scatter plot whose size does not grow with its points.

use ndarray::Array2;

use crate::output::{Axis, Panel, Pen};

/// The side of a cell, in pixels.
const CELL: f64 = 3.0;
/// How many shades lie on top of one another where the points are densest.
const SHADES: i32 = 3;

/// How many points fall in each cell of a panel, by column.
pub(super) struct Cloud {
    counts: Array2<u64>,
    ranges: [(f64, f64); 2],
}

impl Cloud {
    pub(super) fn new(axes: [&Axis; 2], size: [f64; 2]) -> Self {
        Self {
            counts: Array2::zeros(size.map(|pixels| (pixels / CELL) as usize + 1)),
            ranges: axes.map(Axis::range),
        }
    }

    pub(super) fn add(&mut self, point: [f64; 2]) {
        let cell = [0, 1].map(|axis| {
            let ((start, end), last) = (self.ranges[axis], self.counts.shape()[axis] - 1);
            (((point[axis] - start) / (end - start) * last as f64 + 0.5) as usize).min(last)
        });
        self.counts[cell] += 1;
    }

    /// Draws each run of occupied cells in a column as one stroke.
    pub(super) fn draw(&self, panel: &mut Panel) {
        let middle = |axis: usize, cell: usize| {
            let (start, end) = self.ranges[axis];
            start + (end - start) * (cell as f64 / (self.counts.shape()[axis] - 1) as f64)
        };
        let densest = self.counts.iter().max().map_or(1.0, |&count| count as f64);
        for shade in 0..SHADES {
            let least = densest.powf(f64::from(shade) / f64::from(SHADES));
            let mut strokes = Vec::new();
            for (column, counts) in self.counts.outer_iter().enumerate() {
                let cells: Vec<usize> = (0..counts.len())
                    .filter(|&row| counts[row] as f64 >= least)
                    .collect();
                for run in cells.chunk_by(|a, b| a + 1 == *b) {
                    let ends = [run[0], run[run.len() - 1]];
                    strokes.extend(ends.map(|row| (middle(0, column), middle(1, row))));
                    strokes.push((f64::NAN, f64::NAN));
                }
            }
            // A lone point must show, and curves must still stand out from a dense cloud.
            let opacity = if shade == 0 { 0.38 } else { 0.13 };
            panel.line(Pen::GREY.width(CELL).opacity(opacity), strokes);
        }
    }
}
