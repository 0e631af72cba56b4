//! The layer of each concept, counted from the top.

use std::cmp::Ordering;

use crate::draw::graph::Graph;

/// As few layers as there can be. Each concept starts as high as it can, and sinks while that
/// shortens its edges.
pub(super) fn fewest(graph: &Graph) -> Vec<usize> {
    let (Graph { above, below, .. }, order) = (graph, graph.top_down());
    let mut depth = vec![0_usize; graph.len()];
    for &concept in &order {
        depth[concept] = above[concept]
            .iter()
            .map(|&upper| depth[upper] + 1)
            .max()
            .unwrap_or(0);
    }
    for &concept in order.iter().rev() {
        let Some(lowest) = below[concept].iter().map(|&lower| depth[lower] - 1).min() else {
            continue;
        };
        depth[concept] = match below[concept].len().cmp(&above[concept].len()) {
            Ordering::Greater => lowest,
            Ordering::Equal => depth[concept].midpoint(lowest),
            Ordering::Less => depth[concept],
        };
    }
    depth
}
