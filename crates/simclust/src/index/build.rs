//! The parts of the index, put together.

use super::boxes::Boxes;
use super::bytes::ByteLeaves;
use super::floats::{TILE, Tiles};
use super::nodes::{LEAF, Nodes};
use crate::metric::Metric;
use crate::points::Points;

/// The component of a node whose points are in several.
const MIXED: u32 = u32::MAX;

pub(crate) struct Index<'a> {
    pub(super) metric: &'a Metric,
    pub(super) points: &'a Points,
    pub(super) nodes: Nodes,
    pub(super) boxes: Boxes,
    /// The low and the high corners of the boxes. Each branch has a run of tiles for its children.
    pub(super) corners: [Tiles; 2],
    pub(super) first_tiles: Vec<usize>,
    /// The points, with `LEAF` lanes for each leaf.
    pub(super) floats: Tiles,
    /// None for a measure that has no bound in bytes.
    pub(super) codes: Option<ByteLeaves<'a>>,
}

/// The component of each point and node, in the index's order.
pub(crate) struct Components {
    pub(super) points: Vec<u32>,
    pub(super) nodes: Vec<u32>,
}

impl<'a> Index<'a> {
    /// There is at least one point.
    pub(crate) fn new(metric: &'a Metric, points: &'a Points) -> Self {
        let nodes = Nodes::new(metric, points);
        let boxes = Boxes::new(points, &nodes);
        let (mut lanes, mut first_tiles) = (Vec::new(), Vec::new());
        for children in &nodes.branches {
            first_tiles.push(lanes.len() / TILE);
            lanes.extend(children.clone().map(Some));
            lanes.resize(lanes.len().next_multiple_of(TILE), None);
        }
        let corners = [0, 1].map(|side| {
            Tiles::new(metric, lanes.len(), |lane| {
                Some(boxes.get(lanes[lane]?)[side])
            })
        });
        let floats = Tiles::new(metric, nodes.leaves.len() * LEAF, |lane| {
            let point = nodes.points_of(lane / LEAF).get(lane % LEAF)?;
            Some(points.get(*point as usize))
        });
        let codes = ByteLeaves::new(metric, points, &nodes, &boxes);
        Self {
            metric,
            points,
            nodes,
            boxes,
            corners,
            first_tiles,
            floats,
            codes,
        }
    }

    /// The points, in an order that keeps near ones together.
    pub(crate) fn order(&self) -> &[u32] {
        &self.nodes.order
    }

    /// Arranges the component of each point so that a search can skip one whole.
    pub(crate) fn components(&self, component_of: &[u32]) -> Components {
        let Nodes {
            order,
            branches,
            leaves,
        } = &self.nodes;
        let shared = |each: &[u32]| match each {
            [first, rest @ ..] if rest.iter().all(|other| other == first) => *first,
            _ => MIXED,
        };
        let in_order = order.iter().map(|&point| component_of[point as usize]);
        // The padding lets the last leaf be read in whole tiles.
        let points: Vec<u32> = in_order.chain([MIXED; LEAF]).collect();
        let mut nodes = vec![MIXED; branches.len()];
        nodes.extend(leaves.iter().map(|leaf| shared(&points[leaf.clone()])));
        for (node, children) in branches.iter().enumerate().rev() {
            nodes[node] = shared(&nodes[children.clone()]);
        }
        Components { points, nodes }
    }
}
