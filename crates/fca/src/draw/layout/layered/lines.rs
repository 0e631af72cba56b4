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

pub(super) fn edges(layers: &Layers, x: &[f64], strips: &[Strip], nodes: &[Node]) -> Vec<Edge> {
    let reaches = |row: &Vec<usize>| {
        let concepts = row.iter().filter(|&&at| at < nodes.len());
        Vec::from_iter(concepts.map(|&at| (at, nodes[at].bounds().grown(PADDING, PADDING))))
    };
    let rows = Vec::from_iter(layers.rows.iter().map(reaches));
    // The concepts that a segment comes near. Those of a row stand from left to right.
    let near = |segment: Segment| {
        let Segment { from, to } = segment;
        let first = strips.partition_point(|strip| strip.bottom <= from.y);
        let passed = (first..strips.len()).take_while(move |&layer| strips[layer].top < to.y);
        passed.map(|layer| &rows[layer]).flat_map(move |row| {
            let start = row.partition_point(|(_, reach)| reach.right < from.x.min(to.x));
            let within = row[start..]
                .iter()
                .take_while(move |(_, reach)| reach.left < from.x.max(to.x));
            within
                .filter(move |&&(_, reach)| segment.cuts(reach))
                .map(|&(concept, _)| concept)
        })
    };
    let edge = |route: &Vec<usize>| {
        let (upper, lower) = (route[0], route[route.len() - 1]);
        let through = |&vertex: &usize| {
            let Strip { top, bottom, .. } = strips[layers.depth[vertex]];
            [top, bottom].map(|y| Point::new(x[vertex], y))
        };
        let mut corners: Vec<Point> = route.iter().flat_map(through).collect();
        corners[0] = nodes[upper].ports()[1];
        corners[2 * route.len() - 1] = nodes[lower].ports()[0];
        let is_free = |segment: Segment| {
            // A short edge is easier to follow through text than around it.
            let cuts_text =
                |node: &Node| route.len() > 2 && node.text_areas().any(|area| segment.cuts(area));
            let mut others = near(segment).filter(|&at| at != upper && at != lower);
            !others.any(|at| nodes[at].obstructs(segment) || cuts_text(&nodes[at]))
        };
        Edge {
            lower,
            upper,
            corners: cut_corners(&corners, is_free),
        }
    };
    layers.routes.iter().map(edge).collect()
}

/// From each corner that is kept, goes straight to a far one that `is_free` allows.
fn cut_corners(corners: &[Point], is_free: impl Fn(Segment) -> bool) -> Vec<Point> {
    let (mut kept, mut at) = (vec![corners[0]], 0);
    while at + 1 < corners.len() {
        let mut ahead = corners.len() - 1 - at;
        while ahead > 1
            && !is_free(Segment {
                from: corners[at],
                to: corners[at + ahead],
            })
        {
            // Trying only some of the far corners keeps a long edge quick.
            ahead -= 1 + ahead / 8;
        }
        at += ahead;
        kept.push(corners[at]);
    }
    kept
}
