//! Puts each concept on a layer, and gives each long edge a vertex on every layer that it passes.

/// A graph whose edges all join neighbouring layers. Its first vertices are the concepts.
pub(super) struct Layers {
    pub(super) concept_count: usize,
    /// The vertices of each layer from left to right. The top layer is first.
    pub(super) rows: Vec<Vec<usize>>,
    /// The layer of each vertex.
    pub(super) depth: Vec<usize>,
    pub(super) above: Vec<Vec<usize>>,
    pub(super) below: Vec<Vec<usize>>,
    /// For each cover, its vertices from the upper concept to the lower.
    pub(super) routes: Vec<Vec<usize>>,
}

impl Layers {
    /// `covers` are `(lower, upper)`, and form no cycle.
    pub(super) fn new(concept_count: usize, covers: &[(usize, usize)]) -> Self {
        let mut depth = depths(concept_count, covers);
        let mut routes = Vec::with_capacity(covers.len());
        for &(lower, upper) in covers {
            let mut route = vec![upper];
            for passed in depth[upper] + 1..depth[lower] {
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
        let steps = routes
            .iter()
            .flat_map(|route| route.windows(2))
            .map(|step| (step[1], step[0]));
        let (above, below) = neighbours(depth.len(), steps);
        Self {
            concept_count,
            rows,
            depth,
            above,
            below,
            routes,
        }
    }
}

fn neighbours(
    count: usize,
    edges: impl Iterator<Item = (usize, usize)>,
) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    let (mut above, mut below) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for (lower, upper) in edges {
        above[lower].push(upper);
        below[upper].push(lower);
    }
    (above, below)
}

/// Each concept starts as high as it can be, and sinks while that shortens its edges.
fn depths(count: usize, covers: &[(usize, usize)]) -> Vec<usize> {
    let (above, below) = neighbours(count, covers.iter().copied());
    let mut waiting: Vec<usize> = above.iter().map(Vec::len).collect();
    let mut order: Vec<usize> = (0..count)
        .filter(|&concept| waiting[concept] == 0)
        .collect();
    let mut depth = vec![0_usize; count];
    for next in 0..count {
        let upper = order[next];
        for &lower in &below[upper] {
            depth[lower] = depth[lower].max(depth[upper] + 1);
            waiting[lower] -= 1;
            if waiting[lower] == 0 {
                order.push(lower);
            }
        }
    }
    for &concept in order.iter().rev() {
        let Some(lowest) = below[concept].iter().map(|&lower| depth[lower] - 1).min() else {
            continue;
        };
        depth[concept] = match below[concept].len().cmp(&above[concept].len()) {
            std::cmp::Ordering::Greater => lowest,
            std::cmp::Ordering::Equal => depth[concept].midpoint(lowest),
            std::cmp::Ordering::Less => depth[concept],
        };
    }
    depth
}
