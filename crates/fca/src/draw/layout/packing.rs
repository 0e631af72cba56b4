//! Puts the parts of a diagram side by side on shelves, from the tallest down.

use super::ASPECT;
use crate::draw::geometry::Point;
use crate::draw::scene::{Edge, Scene};

const GAP: f64 = 30.0;
/// Parts stay on one shelf up to this width.
const NARROWEST_SHELF: f64 = 600.0;

/// Each part comes with the concept of each of its nodes.
pub(super) fn pack(mut parts: Vec<(&[usize], Scene)>) -> Scene {
    let size = |part: &Scene| part.bounds().grown(GAP / 2.0, GAP / 2.0);
    parts.sort_by(|a, b| size(&b.1).height().total_cmp(&size(&a.1).height()));
    let sizes = Vec::from_iter(parts.iter().map(|(_, part)| size(part)));
    let area: f64 = sizes.iter().map(|size| size.width() * size.height()).sum();
    let widest = sizes
        .iter()
        .map(|size| size.width())
        .fold(NARROWEST_SHELF, f64::max);
    let shelf_width = widest.max((ASPECT * area).sqrt());

    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    let (mut corner, mut next_shelf) = (Point::default(), 0.0_f64);
    for ((concepts, mut part), size) in parts.into_iter().zip(sizes) {
        if corner.x + size.width() > shelf_width {
            corner = Point::new(0.0, next_shelf);
        }
        part.move_to(corner);
        corner.x += size.width();
        next_shelf = next_shelf.max(corner.y + size.height());
        nodes.extend(concepts.iter().zip(part.nodes));
        edges.extend(part.edges.into_iter().map(|edge| Edge {
            lower: concepts[edge.lower],
            upper: concepts[edge.upper],
            ..edge
        }));
    }
    nodes.sort_by_key(|&(concept, _)| concept);
    let nodes = nodes.into_iter().map(|(_, node)| node).collect();
    Scene { nodes, edges }
}
