//! Gives each long edge a vertex on every layer that it passes.

use crate::draw::graph::Graph;

pub(super) struct Layers {
    /// Its edges all join neighbouring layers. Its first vertices are the concepts.
    pub(super) graph: Graph,
    /// The vertices of each layer from left to right. The top layer is first.
    pub(super) rows: Vec<Vec<usize>>,
    /// The layer of each vertex.
    pub(super) depth: Vec<usize>,
    /// For each cover, its vertices from the upper concept to the lower.
    pub(super) routes: Vec<Vec<usize>>,
}

impl Layers {
    /// Each row starts in the order that `across` gives to the concepts, with edges running straight.
    pub(super) fn new(concepts: &Graph, mut depth: Vec<usize>, across: &[f64]) -> Self {
        let mut across = across.to_vec();
        let mut routes = Vec::new();
        for &(lower, upper) in &concepts.covers {
            let mut route = vec![upper];
            for passed in depth[upper] + 1..depth[lower] {
                let along = (passed - depth[upper]) as f64 / (depth[lower] - depth[upper]) as f64;
                across.push(across[upper] + along * (across[lower] - across[upper]));
                route.push(depth.len());
                depth.push(passed);
            }
            route.push(lower);
            routes.push(route);
        }
        let mut rows = vec![Vec::new(); depth.iter().max().map_or(0, |deepest| deepest + 1)];
        for (vertex, &layer) in depth.iter().enumerate() {
            rows[layer].push(vertex);
        }
        for row in &mut rows {
            row.sort_by(|&a, &b| across[a].total_cmp(&across[b]));
        }
        let steps = routes.iter().flat_map(|route| route.windows(2));
        let steps = Vec::from_iter(steps.map(|step| (step[1], step[0])));
        Self {
            graph: Graph::new(depth.len(), steps),
            rows,
            depth,
            routes,
        }
    }
}
