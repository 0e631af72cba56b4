//! Places the vertices of each layer: as near to their neighbours as their widths allow.

use super::layers::Layers;

/// The number of rounds, times the number of vertices, stays below this.
const EFFORT: usize = 2_000_000;
const MOST_ROUNDS: usize = 100;

/// The centre of each vertex. `distance` is the least that two vertices side by side need.
pub(super) fn centres(layers: &Layers, distance: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut x = vec![0.0; layers.depth.len()];
    for _ in 0..(EFFORT / x.len()).clamp(1, MOST_ROUNDS) {
        for row in layers.rows.iter().chain(layers.rows.iter().rev()) {
            settle(row, layers, &distance, &mut x);
        }
    }
    x
}

/// Vertices that touch, and so move as one.
struct Run {
    length: usize,
    weight: f64,
    weighted_sum: f64,
}

impl Run {
    fn position(&self) -> f64 {
        self.weighted_sum / self.weight
    }
}

/// Minimises the squared sideways lengths of one row's edges. With the least distances taken out,
/// that is an isotonic regression, which pooling adjacent violators solves exactly.
fn settle(row: &[usize], layers: &Layers, distance: impl Fn(usize, usize) -> f64, x: &mut [f64]) {
    let mut packed = vec![0.0; row.len()];
    let mut runs: Vec<Run> = Vec::new();
    for (place, &vertex) in row.iter().enumerate() {
        if place > 0 {
            packed[place] = packed[place - 1] + distance(row[place - 1], vertex);
        }
        // A faint pull to the middle keeps parts that no edge joins together.
        let mut run = Run {
            length: 1,
            weight: 0.01,
            weighted_sum: -0.01 * packed[place],
        };
        for &other in layers.graph.above[vertex]
            .iter()
            .chain(&layers.graph.below[vertex])
        {
            run.weight += 1.0;
            run.weighted_sum += x[other] - packed[place];
        }
        while let Some(left) = runs.pop_if(|left| left.position() > run.position()) {
            run.length += left.length;
            run.weight += left.weight;
            run.weighted_sum += left.weighted_sum;
        }
        runs.push(run);
    }
    let positions = runs
        .iter()
        .flat_map(|run| std::iter::repeat_n(run.position(), run.length));
    for ((&vertex, position), packed) in row.iter().zip(positions).zip(packed) {
        x[vertex] = position + packed;
    }
}
