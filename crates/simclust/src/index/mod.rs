//! An index that finds the nearest points exactly, and measures few of them.
//!
//! Points that lie together share a leaf, and leaves that lie together share a branch. A search
//! drops points by lower bounds, from the cheapest: a node's box, a byte for each coordinate, and
//! an `f32` for each coordinate. Only what is left is measured.

mod boxes;
mod codes;
mod search;
mod shape;
mod tiles;

use self::boxes::Boxes;
use self::codes::Codes;
pub(crate) use self::search::{Neighbour, Outside, Search};
use self::shape::{LEAF, Shape};
use self::tiles::{TILE, Tiles};
use crate::metric::Metric;
use crate::points::Points;

/// The component of a node whose points are in several.
const MIXED: u32 = u32::MAX;

pub(crate) struct Index<'a> {
    metric: &'a Metric,
    points: &'a Points,
    shape: Shape,
    boxes: Boxes,
    /// The low and the high corners of the boxes. Each branch has a run of tiles for its children.
    corners: [Tiles; 2],
    first_tiles: Vec<usize>,
    /// The points, with `LEAF` lanes for each leaf.
    floats: Tiles,
    codes: Option<Codes<'a>>,
}

/// The component of each point and node, in the index's order.
pub(crate) struct Components {
    points: Vec<u32>,
    nodes: Vec<u32>,
}

impl<'a> Index<'a> {
    /// There is at least one point.
    pub(crate) fn new(metric: &'a Metric, points: &'a Points) -> Self {
        let shape = Shape::new(metric, points);
        let boxes = Boxes::new(points, &shape);
        let (mut lanes, mut first_tiles) = (Vec::new(), Vec::new());
        for children in &shape.branches {
            first_tiles.push(lanes.len() / TILE);
            lanes.extend(children.clone().map(Some));
            lanes.resize(lanes.len().next_multiple_of(TILE), None);
        }
        let corners = [0, 1].map(|side| {
            Tiles::new(metric, lanes.len(), |lane| {
                Some(boxes.get(lanes[lane]?)[side])
            })
        });
        let floats = Tiles::new(metric, shape.leaves.len() * LEAF, |lane| {
            let point = shape.points_of(lane / LEAF).get(lane % LEAF)?;
            Some(points.get(*point as usize))
        });
        let codes = Codes::new(metric, points, &shape, &boxes);
        Self {
            metric,
            points,
            shape,
            boxes,
            corners,
            first_tiles,
            floats,
            codes,
        }
    }

    /// The points, in an order that keeps near ones together.
    pub(crate) fn order(&self) -> &[u32] {
        &self.shape.order
    }

    /// Arranges the component of each point so that a search can skip one whole.
    pub(crate) fn components(&self, component_of: &[u32]) -> Components {
        let Shape {
            order,
            branches,
            leaves,
        } = &self.shape;
        let shared = |each: &[u32]| match each {
            [first, rest @ ..] if rest.iter().all(|other| other == first) => *first,
            _ => MIXED,
        };
        let in_order = order.iter().map(|&point| component_of[point as usize]);
        let points: Vec<u32> = in_order.chain([MIXED; LEAF]).collect();
        let mut nodes = vec![MIXED; branches.len()];
        nodes.extend(leaves.iter().map(|leaf| shared(&points[leaf.clone()])));
        for (node, children) in branches.iter().enumerate().rev() {
            nodes[node] = shared(&nodes[children.clone()]);
        }
        Components { points, nodes }
    }
}
