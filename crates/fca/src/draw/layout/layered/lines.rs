//! The line of each edge.
//!
//! An edge could run straight down through each layer that it meets, and change its place only in
//! the gaps between layers. That way is always free, so the line starts from it, and cuts corners
//! wherever nothing is in the way.

use super::layers::Layers;
use crate::draw::geometry::{Point, Rectangle, Segment};
use crate::draw::scene::{Edge, Node, PADDING};

/// The heights that a layer's nodes and their text fill.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub(super) top: f64,
    pub(super) middle: f64,
    pub(super) bottom: f64,
}

impl Strip {
    /// Of a row whose nodes lie at the origin.
    pub(super) fn of(row: &[usize], nodes: &[Node]) -> Self {
        let all = row
            .iter()
            .filter_map(|&at| nodes.get(at))
            .map(Node::bounds)
            .fold(Rectangle::default(), Rectangle::union);
        // Edges in the gaps keep this far from a box, and so more than `CLEARANCE` from a circle's centre.
        let all = all.grown(0.0, PADDING);
        Self {
            top: all.top,
            middle: 0.0,
            bottom: all.bottom,
        }
    }

    pub(super) fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub(super) fn lowered(self, by: f64) -> Self {
        Self {
            top: self.top + by,
            middle: self.middle + by,
            bottom: self.bottom + by,
        }
    }
}

pub(super) fn edge(
    route: &[usize],
    layers: &Layers,
    x: &[f64],
    strips: &[Strip],
    nodes: &[Node],
) -> Edge {
    let (upper, lower) = (route[0], route[route.len() - 1]);
    let through = |&vertex: &usize| {
        let Strip { top, bottom, .. } = strips[layers.depth[vertex]];
        [top, bottom].map(|y| Point::new(x[vertex], y))
    };
    let mut corners: Vec<Point> = route.iter().flat_map(through).collect();
    corners[0] = nodes[upper].ports()[1];
    corners[2 * route.len() - 1] = nodes[lower].ports()[0];
    corners.dedup();

    let passed = layers.rows[layers.depth[upper]..=layers.depth[lower]]
        .iter()
        .flatten();
    let others = passed
        .filter(|&&at| at != upper && at != lower)
        .filter_map(|&at| nodes.get(at));
    let others: Vec<&Node> = others.collect();
    let is_free = |segment: Segment| {
        // A short edge is easier to follow through text than around it.
        let cuts_text =
            |node: &Node| route.len() > 2 && node.text_areas().any(|area| segment.cuts(area));
        !others
            .iter()
            .any(|node| node.obstructs(segment) || cuts_text(node))
    };
    let (mut kept, mut at) = (vec![corners[0]], 0);
    while at + 1 < corners.len() {
        let from = corners[at];
        at = (at + 2..corners.len())
            .rfind(|&far| {
                is_free(Segment {
                    from,
                    to: corners[far],
                })
            })
            .unwrap_or(at + 1);
        kept.push(corners[at]);
    }
    Edge {
        lower,
        upper,
        corners: kept,
    }
}
