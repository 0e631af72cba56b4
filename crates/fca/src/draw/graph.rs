//! The covers of an order, in the forms that a layout asks for.

use petgraph::unionfind::UnionFind;

#[derive(Clone, Debug)]
pub(super) struct Graph {
    /// As `(lower, upper)`. They form no cycle.
    pub(super) covers: Vec<(usize, usize)>,
    pub(super) above: Vec<Vec<usize>>,
    pub(super) below: Vec<Vec<usize>>,
}

impl Graph {
    pub(super) fn new(count: usize, covers: Vec<(usize, usize)>) -> Self {
        let (mut above, mut below) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for &(lower, upper) in &covers {
            above[lower].push(upper);
            below[upper].push(lower);
        }
        Self {
            covers,
            above,
            below,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.above.len()
    }

    /// The vertices, each after all that are above it.
    pub(super) fn top_down(&self) -> Vec<usize> {
        let mut waiting: Vec<usize> = self.above.iter().map(Vec::len).collect();
        let mut sorted: Vec<usize> = (0..self.len()).filter(|&at| waiting[at] == 0).collect();
        for next in 0..self.len() {
            for &lower in &self.below[sorted[next]] {
                waiting[lower] -= 1;
                if waiting[lower] == 0 {
                    sorted.push(lower);
                }
            }
        }
        sorted
    }

    /// Each connected part: its vertices, and its graph, in which they are numbered from 0.
    pub(super) fn parts(&self) -> Vec<(Vec<usize>, Self)> {
        let mut joined = UnionFind::new(self.len());
        for &(lower, upper) in &self.covers {
            joined.union(lower, upper);
        }
        let (mut parts, mut places) = (vec![Vec::new(); self.len()], Vec::new());
        for (vertex, root) in joined.into_labeling().into_iter().enumerate() {
            places.push(parts[root].len());
            parts[root].push(vertex);
        }
        let part = |vertices: Vec<usize>| {
            let mut covers = Vec::new();
            for &lower in &vertices {
                covers.extend(
                    self.above[lower]
                        .iter()
                        .map(|&upper| (places[lower], places[upper])),
                );
            }
            let graph = Self::new(vertices.len(), covers);
            (vertices, graph)
        };
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(part)
            .collect()
    }
}
