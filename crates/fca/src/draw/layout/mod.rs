//! Where the concepts go. Each connected part is laid out by itself, and the parts are packed.

mod additive;
mod clutter;
mod layered;
mod packing;
mod plates;

use super::graph::Graph;
use super::scene::{Node, Scene};

/// The width that a large diagram aims for, over its height: a page on its side.
const ASPECT: f64 = 1.4;
/// With more covers or directions than this, an additive diagram is drawn only on request.
const MOST_ADDITIVE_COVERS: usize = 100;
const MOST_DIRECTIONS: usize = 11;
/// An additive diagram may have this much of the clutter of a layered one, since its parallel
/// edges say something that layers cannot.
const PREFERENCE: f64 = 1.1;
/// The same where few edges are parallel: between boxes of different heights, or without one top.
const IRREGULAR_PREFERENCE: f64 = 0.8;

/// How the concepts of a diagram are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each attribute is a step in a direction of its own, so edges are straight and parallel, and
    /// a product looks like one. If it is forced on a crowded order, edges may touch concepts.
    Additive,
    /// Concepts stand in rows, and edges bend around them. It suits large and irregular orders.
    Layered,
}

/// Places `nodes` in the `wanted` layout, or else in the one with less clutter.
pub(super) fn arrange(graph: &Graph, nodes: &[Node], wanted: Option<Layout>) -> (Layout, Scene) {
    let parts = graph.parts();
    let in_layout = |layout| {
        let place = |(concepts, graph): &(Vec<usize>, Graph)| {
            let nodes = concepts.iter().map(|&at| nodes[at].clone()).collect();
            match layout {
                Layout::Additive => additive::place(graph, nodes),
                Layout::Layered => layered::place(graph, nodes),
            }
        };
        (layout, Vec::from_iter(parts.iter().map(place)))
    };
    let directions = graph.above.iter().filter(|above| above.len() < 2).count();
    let is_large = graph.covers.len() > MOST_ADDITIVE_COVERS || directions > MOST_DIRECTIONS;
    let (layout, mut scenes) = match wanted {
        Some(layout) => in_layout(layout),
        None if is_large => in_layout(Layout::Layered),
        None => {
            let (additive, layered) = (in_layout(Layout::Additive), in_layout(Layout::Layered));
            let total = |scenes: &[Scene]| scenes.iter().map(clutter::of).sum::<f64>();
            let is_clear = !additive.1.iter().any(clutter::has_obstructed_edge);
            let tops = graph.above.iter().filter(|above| above.is_empty()).count();
            let preference = if tops > 1 || nodes.iter().any(|node| node.is_box) {
                IRREGULAR_PREFERENCE
            } else {
                PREFERENCE
            };
            if is_clear && total(&additive.1) <= preference * total(&layered.1) {
                additive
            } else {
                layered
            }
        }
    };
    scenes.iter_mut().for_each(plates::dodge_edges);
    let concepts = parts.iter().map(|(concepts, _)| concepts.as_slice());
    (layout, packing::pack(concepts.zip(scenes).collect()))
}
