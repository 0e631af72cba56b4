//! The box around each node's points.
//!
//! In each coordinate, the point of a box that is nearest to a query differs from it no more than any
//! point inside does. A distance that grows with each difference is therefore least there.

use std::iter;
use std::ops::Range;

use rayon::prelude::*;

use super::nodes::Nodes;
use crate::points::Points;

/// For each node, the lowest and then the highest value of each slot.
pub(super) struct Boxes {
    corners: Vec<f64>,
    length: usize,
}

impl Boxes {
    pub(super) fn new(points: &Points, nodes: &Nodes) -> Self {
        let length = points.get(0).len();
        let mut corners = vec![0.0; nodes.node_count() * 2 * length];
        let leaves = &mut corners[nodes.branches.len() * 2 * length..];
        let enclose_leaf = |(corners, leaf): (&mut [f64], &Range<usize>)| {
            let inside = nodes.order[leaf.clone()].iter();
            enclose(corners, inside.map(|&p| [points.get(p as usize); 2]));
        };
        (leaves.par_chunks_mut(2 * length).zip(&nodes.leaves)).for_each(enclose_leaf);

        let mut boxes = Self { corners, length };
        let mut corners = vec![0.0; 2 * length];
        for (node, children) in nodes.branches.iter().enumerate().rev() {
            enclose(&mut corners, children.clone().map(|child| boxes.get(child)));
            boxes.corners[node * 2 * length..][..2 * length].copy_from_slice(&corners);
        }
        boxes
    }

    /// The low and the high corner.
    #[inline]
    pub(super) fn get(&self, node: usize) -> [&[f64]; 2] {
        let corners = &self.corners[node * 2 * self.length..][..2 * self.length];
        corners.split_at(self.length).into()
    }

    /// Writes the point of a box that is nearest to `query` in every coordinate.
    #[inline]
    pub(super) fn nearest_point(&self, node: usize, query: &[f64], nearest: &mut Vec<f64>) {
        let [low, high] = self.get(node);
        let sides = iter::zip(query, iter::zip(low, high));
        nearest.clear();
        nearest.extend(sides.map(|(x, (&low, &high))| x.max(low).min(high)));
    }
}

fn enclose<'a>(corners: &mut [f64], boxes: impl Iterator<Item = [&'a [f64]; 2]>) {
    let (lowest, highest) = corners.split_at_mut(corners.len() / 2);
    lowest.fill(f64::INFINITY);
    highest.fill(0.0);
    for [low, high] in boxes {
        iter::zip(&mut *lowest, low).for_each(|(lowest, &low)| *lowest = lowest.min(low));
        iter::zip(&mut *highest, high).for_each(|(highest, &high)| *highest = highest.max(high));
    }
}
