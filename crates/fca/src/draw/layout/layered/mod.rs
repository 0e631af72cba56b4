//! Layered diagrams, in Sugiyama's steps: layers, the order in each, spacing, and then the edges.

mod depths;
mod layers;
mod lines;
mod ordering;
mod seating;
mod spacing;

use self::layers::Layers;
use self::lines::Strip;
use super::{ASPECT, clutter};
use crate::draw::geometry::Point;
use crate::draw::graph::Graph;
use crate::draw::scene::{Node, Scene};

/// The least room across that a concept takes, and that a passing edge does.
const CONCEPT_WIDTH: f64 = 46.0;
const LANE_WIDTH: f64 = 12.0;
/// The room between labels side by side.
const SIDE_GAP: f64 = 14.0;
/// The room between the labels of two layers.
const LEAST_GAP: f64 = 32.0;
const MOST_GAP: f64 = 110.0;
/// Between those, layers are so far apart that no edge is flatter than this.
const SLOPE: f64 = 0.5;
/// A diagram up to this wide keeps its layers whole.
const PAGE_WIDTH: f64 = 1_100.0;
/// An order with more covers than this may be clearer with more layers than it needs.
const MOST_SIMPLE_COVERS: usize = 60;
/// Each seating that is tried counts its covers against this. With more, none is rated by clutter.
const SEATING_EFFORT: usize = 600;
const MOST_SEATINGS: usize = 4;

/// `nodes` lie at the origin.
pub(super) fn place(graph: &Graph, nodes: Vec<Node>) -> Scene {
    let fewest = Layers::new(graph, depths::fewest(graph), &vec![0.0; graph.len()]);
    let (size, covers) = (least_size(&fewest, &nodes), graph.covers.len());
    if covers == 0 || covers <= MOST_SIMPLE_COVERS && size.x <= PAGE_WIDTH.max(ASPECT * size.y) {
        return scene(fewest, nodes);
    }
    let seeds = 0..(SEATING_EFFORT / covers).clamp(1, MOST_SEATINGS) as u64;
    let mut choices = Vec::from_iter(seeds.map(|seed| seated(graph, &fewest, &nodes, seed)));
    choices.insert(0, fewest);

    // Of those that are nearly as large on a page as any, the clearest wins.
    let page = |layers: &Layers| {
        let size = least_size(layers, &nodes);
        size.x.max(ASPECT * size.y).max(PAGE_WIDTH)
    };
    choices.sort_by(|a, b| page(a).total_cmp(&page(b)));
    if covers > SEATING_EFFORT {
        return scene(choices.swap_remove(0), nodes);
    }
    let smallest = page(&choices[0]);
    let scenes = choices
        .into_iter()
        .filter(|layers| page(layers) < 1.3 * smallest)
        .map(|layers| scene(layers, nodes.clone()));
    let clearest = scenes
        .map(|scene| (clutter::of(&scene), scene))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    clearest.map(|(_, scene)| scene).unwrap_or_default()
}

/// More layers than the `fewest`, in about the shape of a page.
fn seated(graph: &Graph, fewest: &Layers, nodes: &[Node], seed: u64) -> Layers {
    let seat = |shape| {
        let (depth, across) = seating::seat(graph, &fewest.depth[..graph.len()], shape, seed);
        Layers::new(graph, depth, &across)
    };
    let seat_width = nodes.iter().map(width).sum::<f64>() / graph.len() as f64;
    let seat_height = least_size(fewest, nodes).y / fewest.rows.len() as f64;
    let shape = seat_width / seat_height / ASPECT;
    // Passing edges take room too, and how much is known only once the concepts sit.
    let layers = seat(shape);
    let size = least_size(&layers, nodes);
    let excess = size.x / size.y / ASPECT;
    if excess > 1.5 {
        seat(shape * excess.min(4.0))
    } else {
        layers
    }
}

/// The width and height of layers that are packed tightly.
fn least_size(layers: &Layers, nodes: &[Node]) -> Point {
    let row_width = |row: &Vec<usize>| {
        row.iter()
            .map(|&at| nodes.get(at).map_or(LANE_WIDTH, width))
            .sum()
    };
    let row_height = |row: &Vec<usize>| Strip::of(row, nodes).height() + LEAST_GAP;
    Point::new(
        layers.rows.iter().map(row_width).fold(0.0, f64::max),
        layers.rows.iter().map(row_height).sum(),
    )
}

fn width(node: &Node) -> f64 {
    (node.bounds().width() + SIDE_GAP).max(CONCEPT_WIDTH)
}

fn scene(mut layers: Layers, mut nodes: Vec<Node>) -> Scene {
    ordering::reduce_crossings(&mut layers);
    let widths =
        Vec::from_iter((0..layers.graph.len()).map(|at| nodes.get(at).map_or(LANE_WIDTH, width)));
    let x = spacing::centres(&layers, |a, b| widths[a].midpoint(widths[b]));
    let strips = stack(&layers, &nodes, &x);
    for (concept, node) in nodes.iter_mut().enumerate() {
        node.centre = Point::new(x[concept], strips[layers.depth[concept]].middle);
    }
    let edges = lines::edges(&layers, &x, &strips, &nodes);
    Scene { nodes, edges }
}

/// The strip of each layer, from the top down.
fn stack(layers: &Layers, nodes: &[Node], x: &[f64]) -> Vec<Strip> {
    let mut strips: Vec<Strip> = Vec::new();
    for row in &layers.rows {
        let steps = row.iter().flat_map(|&lower| {
            layers.graph.above[lower]
                .iter()
                .map(move |&upper| (x[lower] - x[upper]).abs())
        });
        let drop = SLOPE * steps.fold(0.0, f64::max);
        let strip = Strip::of(row, nodes);
        let shift = strips.last().map_or(0.0, |above| {
            let touching = above.bottom - strip.top;
            (above.middle + drop).clamp(touching + LEAST_GAP, touching + MOST_GAP)
        });
        strips.push(strip.lowered(shift));
    }
    strips
}
