//! Any number of points, as a few thousand that a transform can hardly tell from them.
//!
//! Each fold cuts x into narrow cells. Within a cell, any curve that is tried is nearly a line. The
//! squared error of a line depends only on the cell's weight, means and covariances. Two points
//! have the same ones, but for the variance of y: they lie on the cell's own least-squares line, a
//! standard deviation of x to either side of the mean. What that line leaves unexplained is the
//! same for every curve, and is kept as one sum. A cell with one or two points loses nothing.

use super::folds::{FOLDS, Fold};

/// The sums of one cell, measured from its first point.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    first: [f64; 2],
    weight: f64,
    /// Σ w·dx, Σ w·dy, Σ w·dx², Σ w·dx·dy and Σ w·dy².
    sums: [f64; 5],
}

/// The cells of each fold, over a range of x.
#[derive(Clone, Debug)]
pub(super) struct Sketch {
    range: [f64; 2],
    cells_per_unit: f64,
    cells: Vec<[Cell; FOLDS]>,
}

impl Sketch {
    pub(super) fn new(range @ [start, end]: [f64; 2], cell_count: usize) -> Self {
        Self {
            range,
            cells_per_unit: cell_count as f64 / (end - start),
            cells: vec![Default::default(); cell_count],
        }
    }

    #[inline]
    pub(super) fn add(&mut self, fold: usize, x: f64, y: f64, weight: f64) {
        let index = ((x - self.range[0]) * self.cells_per_unit) as u32 as usize;
        let index = index.min(self.cells.len() - 1);
        let cell = &mut self.cells[index][fold];
        if cell.weight == 0.0 {
            cell.first = [x, y];
        }
        let (dx, dy) = (x - cell.first[0], y - cell.first[1]);
        cell.weight += weight;
        for (sum, term) in cell
            .sums
            .iter_mut()
            .zip([dx, dy, dx * dx, dx * dy, dy * dy])
        {
            *sum += weight * term;
        }
    }

    /// The least distance between the points of two cells, which for regular data is its step.
    pub(super) fn least_gap(&self) -> f64 {
        let any_x = |folds: &[Cell; FOLDS]| {
            let cell = folds.iter().find(|cell| cell.weight > 0.0)?;
            Some(cell.first[0])
        };
        let places: Vec<f64> = self.cells.iter().filter_map(any_x).collect();
        let gaps = places.windows(2).map(|pair| pair[1] - pair[0]);
        gaps.fold(f64::INFINITY, f64::min)
    }

    /// The folds that have points.
    pub(super) fn folds(&self) -> Vec<Fold> {
        let mut folds: [Fold; FOLDS] = Default::default();
        let cells = self.cells.iter().flat_map(|cells| cells.iter().enumerate());
        for (fold, cell) in cells.filter(|(_, cell)| cell.weight > 0.0) {
            let [dx, dy, xx, xy, yy] = cell.sums.map(|sum| sum / cell.weight);
            let (variance, covariance) = (xx - dx * dx, xy - dx * dy);
            let (slope, offsets) = match variance > 0.0 {
                true => (
                    covariance / variance,
                    &[-variance.sqrt(), variance.sqrt()][..],
                ),
                false => (0.0, &[0.0][..]),
            };
            let (fold, mean) = (&mut folds[fold], cell.first[0] + dx);
            fold.unexplained += cell.weight * (yy - dy * dy - slope * covariance).max(0.0);
            for offset in offsets {
                let x = (mean + offset).clamp(self.range[0], self.range[1]);
                fold.x.push(x);
                fold.y.push(cell.first[1] + dy + slope * (x - mean));
                fold.weights.push(cell.weight / offsets.len() as f64);
            }
        }
        folds.into_iter().filter(|it| !it.x.is_empty()).collect()
    }
}
