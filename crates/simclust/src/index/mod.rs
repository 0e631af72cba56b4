//! An index that finds the nearest points exactly, and measures few of them.
//!
//! Points that lie together share a leaf, and leaves that lie together share a branch. A search
//! drops points by three lower bounds, from the cheapest: a node's box, a byte for each
//! coordinate, and an `f32` for each coordinate. Only what is left is measured.

mod bytes;
mod search;
mod split;
mod tiles;

use std::ops::Range;

use rayon::prelude::*;

use self::bytes::Codes;
pub(crate) use self::search::{Neighbour, Outside, Search};
use self::split::Splitter;
use self::tiles::{TILE, Tiles};
use crate::metric::{GRID, Metric};
use crate::points::Points;

/// The most points in a leaf: one for each bit of a mask.
const LEAF: usize = 64;
/// How many times more points a node may hold than its children. Tests get deep trees cheaply.
const FAN_OUT: usize = if cfg!(test) { 2 } else { 32 };
/// The component of a node whose points are in several.
const MIXED: u32 = u32::MAX;

pub(crate) struct Index<'a> {
    metric: &'a Metric,
    points: &'a Points,
    /// Where a point keeps each coordinate.
    slots: Vec<usize>,
    /// The points, leaf by leaf.
    order: Vec<u32>,
    /// The children of each branch, from the root down. Leaves are numbered after the branches.
    branches: Vec<Range<usize>>,
    /// The part of `order` that each leaf holds.
    leaves: Vec<Range<usize>>,
    /// The corners of each node's box.
    lows: Tiles,
    highs: Tiles,
    /// The points, in `LEAF` lanes for each leaf.
    floats: Tiles,
    bytes: Option<Codes>,
}

/// The component of each point and node, in the index's order.
pub(crate) struct Components {
    points: Vec<u32>,
    nodes: Vec<u32>,
}

impl<'a> Index<'a> {
    /// There is at least one point.
    pub(crate) fn new(metric: &'a Metric, points: &'a Points) -> Self {
        let slots: Vec<usize> = metric.slots().collect();
        let mut order: Vec<u32> = (0..points.len() as u32).collect();
        let (branches, leaves) = Splitter::new(metric, points, &slots).grow(&mut order);

        let mut floats = Tiles::new(leaves.len() * LEAF, slots.len());
        (floats.par_runs_mut(LEAF).zip(&leaves)).for_each(|(tiles, leaf)| {
            // Spare lanes repeat the last point, so that they leave the box as it is.
            for lane in 0..LEAF {
                let point = points.get(order[(leaf.start + lane).min(leaf.end - 1)] as usize);
                for (row, &slot) in tiles[lane / TILE * slots.len()..].iter_mut().zip(&slots) {
                    row.0[lane % TILE] = float(point[slot]);
                }
            }
        });
        let lows = floats.corners(&branches, f32::INFINITY, f32::min);
        let highs = floats.corners(&branches, 0.0, f32::max);
        let bytes = Codes::new(metric, &floats, lows.lane(0), highs.lane(0));
        Self {
            metric,
            points,
            slots,
            order,
            branches,
            leaves,
            lows,
            highs,
            floats,
            bytes,
        }
    }

    /// The points, in an order that keeps near ones together.
    pub(crate) fn order(&self) -> &[u32] {
        &self.order
    }

    /// Arranges the component of each point so that a search can skip one whole.
    pub(crate) fn components(&self, component_of: &[u32]) -> Components {
        let shared = |each: &[u32]| match each {
            [first, rest @ ..] if rest.iter().all(|other| other == first) => *first,
            _ => MIXED,
        };
        let in_order = self.order.iter().map(|&point| component_of[point as usize]);
        let points: Vec<u32> = in_order.chain([MIXED; LEAF]).collect();
        let mut nodes = vec![MIXED; self.branches.len()];
        nodes.extend(self.leaves.iter().map(|leaf| shared(&points[leaf.clone()])));
        for (node, children) in self.branches.iter().enumerate().rev() {
            nodes[node] = shared(&nodes[children.clone()]);
        }
        Components { points, nodes }
    }
}

/// A coordinate as the bounds see it, in [0, 1].
#[inline]
fn float(coordinate: f64) -> f32 {
    (coordinate * (1.0 / GRID)) as f32
}
