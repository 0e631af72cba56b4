use std::ops::Range;

use fuzzy_core::{Degree, Shape};

/// A cell's tie to one of the two nodes around it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tie {
    /// The membership times the radius. Straight sides give whole numbers, which sum exactly.
    pub(super) weight: f64,
    /// The cell less the node.
    pub(super) offset: f64,
}

/// The basic functions along one axis of a grid. A *band* is the cells from one node up to the next.
pub(super) struct Ruler {
    pub(super) radius: usize,
    /// For each cell, its ties to the node at the start of its band and to the node after.
    pub(super) ties: Vec<[Tie; 2]>,
}

impl Ruler {
    pub(super) fn new(length: usize, radius: usize, shape: Shape) -> Self {
        let ties = |cell: usize| {
            let start = cell / radius * radius;
            let nodes = [start, start.saturating_add(radius).min(length - 1)];
            let weight = |steps: usize| match shape {
                Shape::Linear => steps as f64,
                _ => shape
                    .apply(Degree::saturating(steps as f64 / radius as f64))
                    .get(),
            };
            let steps = [radius - (cell - start), cell - start];
            [0, 1].map(|side| Tie {
                weight: weight(steps[side]),
                offset: cell as f64 - nodes[side] as f64,
            })
        };
        Self {
            radius,
            ties: (0..length).map(ties).collect(),
        }
    }

    /// The cells of a node, in rising order, with their ties to it.
    #[inline(always)]
    pub(super) fn support(&self, node: usize) -> impl Iterator<Item = (usize, Tie)> {
        let before = node.checked_sub(1).map_or(0..0, |band| self.band(band));
        let rising = before.skip(1).map(|cell| (cell, self.ties[cell][1]));
        rising.chain(self.band(node).map(|cell| (cell, self.ties[cell][0])))
    }

    /// The offsets at which the basic function of a node ends, or else the grid does.
    pub(super) fn ends(&self, node: usize) -> [f64; 2] {
        let last = self.ties.len() - 1;
        let place = node.saturating_mul(self.radius);
        let first = place.saturating_sub(self.radius);
        let cells = [first, place.saturating_add(self.radius)];
        cells.map(|cell| cell.min(last) as f64 - place.min(last) as f64)
    }

    #[inline(always)]
    pub(super) fn band(&self, band: usize) -> Range<usize> {
        let start = |band: usize| band.saturating_mul(self.radius).min(self.ties.len());
        start(band)..start(band + 1)
    }
}

/// The nodes start on the first cell, and go on until one is on or past the last.
pub(super) fn node_count(length: usize, radius: usize) -> usize {
    length
        .checked_sub(1)
        .map_or(0, |last| last.div_ceil(radius) + 1)
}
