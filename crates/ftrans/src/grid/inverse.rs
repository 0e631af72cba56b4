//! The inverse transform of a grid. A row of nodes is first spread across the columns, and each
//! row of cells then mixes the two such rows around it.

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayView2, ArrayView3, Axis};

use super::Float;
use super::ruler::{Ruler, Tie};

/// One row of nodes, seen from each column. The sums are over the nodes that have a component.
#[derive(Clone)]
struct NodeRow {
    node_row: Option<usize>,
    weights: Vec<f64>,
    /// The weighted heights of the components, in the row of the nodes.
    heights: Vec<f64>,
    /// Their weighted slopes down.
    slopes: Vec<f64>,
}

impl NodeRow {
    fn fill<T: Float>(&mut self, columns: &Ruler, components: ArrayView2<'_, T>) {
        let node = |node: usize| {
            let number = |plane| components.get([plane, node]).map(|&number| number.into());
            match number(0).filter(|value: &f64| !value.is_nan()) {
                Some(value) => [
                    1.0,
                    value,
                    number(1).unwrap_or(0.0),
                    number(2).unwrap_or(0.0),
                ],
                None => [0.0; 4],
            }
        };
        let mut after = node(0);
        for band in 0..components.ncols() {
            let nodes = [after, node(band + 1)];
            after = nodes[1];
            for column in columns.band(band) {
                let [mut weights, mut heights, mut slopes] = [-0.0; 3];
                for ([exists, value, down, across], tie) in
                    nodes.into_iter().zip(columns.ties[column])
                {
                    weights += tie.weight * exists;
                    heights += tie.weight * (value + across * tie.offset);
                    slopes += tie.weight * down;
                }
                self.weights[column] = weights;
                self.heights[column] = heights;
                self.slopes[column] = slopes;
            }
        }
    }
}

/// The rows of nodes above and below a band.
pub(super) struct BandEdges([NodeRow; 2]);

impl BandEdges {
    pub(super) fn new(column_count: usize) -> Self {
        let zeros = || vec![0.0; column_count];
        let nodes = NodeRow {
            node_row: None,
            weights: zeros(),
            heights: zeros(),
            slopes: zeros(),
        };
        Self([nodes.clone(), nodes])
    }

    /// Writes the cells of one band of rows.
    pub(super) fn invert<T: Float>(
        &mut self,
        level: Level,
        components: ArrayView3<'_, T>,
        [rows, columns]: &[Ruler; 2],
        band: usize,
        cells: &mut [T],
    ) {
        // Bands mostly come in order, so the row that was below is now above.
        self.0.swap(0, 1);
        let node_rows = [band, (band + 1).min(components.len_of(Axis(0)) - 1)];
        for (nodes, node_row) in self.0.iter_mut().zip(node_rows) {
            if nodes.node_row.replace(node_row) != Some(node_row) {
                nodes.fill(columns, components.index_axis(Axis(0), node_row));
            }
        }
        for (row, cells) in rows
            .band(band)
            .zip(cells.chunks_exact_mut(columns.ties.len()))
        {
            dispatch!(level, _ => self.mix(rows.ties[row], cells));
        }
    }

    /// Where no node has a component this is 0/0, and so a gap.
    #[inline(always)]
    fn mix<T: Float>(&self, ties: [Tie; 2], cells: &mut [T]) {
        let count = cells.len();
        let sides = [0, 1].map(|side| {
            let NodeRow {
                weights,
                heights,
                slopes,
                ..
            } = &self.0[side];
            (
                ties[side],
                &weights[..count],
                &heights[..count],
                &slopes[..count],
            )
        });
        for (column, cell) in cells.iter_mut().enumerate() {
            let (mut sum, mut total) = (-0.0, -0.0);
            for (tie, weights, heights, slopes) in sides {
                sum += tie.weight * (heights[column] + slopes[column] * tie.offset);
                total += tie.weight * weights[column];
            }
            *cell = T::from_f64(sum / total);
        }
    }
}
