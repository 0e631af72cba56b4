//! Orders each layer so that few edges cross.
//!
//! A sweep sorts each layer by the mean place of its vertices' neighbours in the layer before
//! (Sugiyama's barycentres), and then vertices side by side swap while that removes crossings.
//! Both get stuck, so the search starts from several shuffles and keeps the best. Every order gives
//! a correct diagram: the constants only trade time for clarity.

use super::layers::Layers;

const SWEEPS: usize = 6;
/// The number of starts, times the number of edges, stays below this.
const EFFORT: usize = 30_000;
const MOST_STARTS: usize = 60;

pub(super) fn reduce_crossings(layers: &mut Layers) {
    let edges = layers.graph.covers.len();
    let mut arrangement = Arrangement {
        layers,
        rows: layers.rows.clone(),
        place: vec![0; layers.depth.len()],
    };
    let mut best = ((usize::MAX, 0), Vec::new());
    for start in 0..(EFFORT / (edges + 1)).clamp(1, MOST_STARTS) {
        arrangement.shuffle(start as u64);
        for sweep in 0..SWEEPS {
            if sweep > 0 || start > 0 {
                arrangement.sweep(sweep % 2 == start % 2);
            }
            arrangement.swap_neighbours();
            let cost = (arrangement.crossings(), arrangement.slant());
            if cost < best.0 {
                best = (cost, arrangement.rows.clone());
            }
        }
    }
    layers.rows = best.1;
}

struct Arrangement<'a> {
    layers: &'a Layers,
    rows: Vec<Vec<usize>>,
    /// Where each vertex stands in its row.
    place: Vec<usize>,
}

impl Arrangement<'_> {
    fn sort_row(&mut self, layer: usize, key: impl Fn(&Self, usize) -> f64) {
        let mut keyed: Vec<_> = self.rows[layer]
            .iter()
            .map(|&vertex| (key(self, vertex), vertex))
            .collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (place, (_, vertex)) in keyed.into_iter().enumerate() {
            (self.rows[layer][place], self.place[vertex]) = (vertex, place);
        }
    }

    /// Seed 0 keeps the order.
    fn shuffle(&mut self, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let keys = Vec::from_iter(self.place.iter().map(|_| seed as f64 * random.f64()));
        for layer in 0..self.rows.len() {
            self.sort_row(layer, |_, vertex| keys[vertex]);
        }
    }

    /// Sorts each row by the mean place of its vertices' neighbours in the row before.
    fn sweep(&mut self, downwards: bool) {
        let (layers, count) = (self.layers, self.rows.len());
        let fixed = if downwards {
            &layers.graph.above
        } else {
            &layers.graph.below
        };
        for step in 1..count {
            let layer = if downwards { step } else { count - 1 - step };
            self.sort_row(layer, |arrangement, vertex| match &fixed[vertex][..] {
                [] => arrangement.offset(vertex) as f64,
                others => {
                    others
                        .iter()
                        .map(|&other| arrangement.offset(other) as f64)
                        .sum::<f64>()
                        / others.len() as f64
                }
            });
        }
    }

    /// Swaps vertices that stand side by side, while that removes crossings. Every other round
    /// also makes the swaps that only move a crossing along, since it may vanish further on.
    fn swap_neighbours(&mut self) {
        for round in 0..4 * SWEEPS {
            let mut improved = false;
            for layer in 0..self.rows.len() {
                for right in 1..self.rows[layer].len() {
                    let (a, b) = (self.rows[layer][right - 1], self.rows[layer][right]);
                    let (before, after) = self.crossings_between(a, b);
                    if after < before || after == before && before > 0 && round % 2 == 1 {
                        self.rows[layer].swap(right - 1, right);
                        self.place.swap(a, b);
                        improved |= after < before;
                    }
                }
            }
            if !improved && round % 2 == 0 && round > 0 {
                return;
            }
        }
    }

    /// How often the edges of two vertices cross as they stand, and if they swap.
    fn crossings_between(&self, left: usize, right: usize) -> (usize, usize) {
        let (mut standing, mut swapped) = (0, 0);
        for side in [&self.layers.graph.above, &self.layers.graph.below] {
            for &a in &side[left] {
                for &b in &side[right] {
                    standing += usize::from(self.place[a] > self.place[b]);
                    swapped += usize::from(self.place[a] < self.place[b]);
                }
            }
        }
        (standing, swapped)
    }

    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for row in &self.rows {
            // The far ends of the edges that start further left, in order.
            let mut ends: Vec<usize> = Vec::new();
            for &vertex in row {
                let own = self.layers.graph.below[vertex]
                    .iter()
                    .map(|&lower| self.place[lower]);
                crossings += own
                    .clone()
                    .map(|end| ends.len() - ends.partition_point(|&other| other <= end))
                    .sum::<usize>();
                own.for_each(|end| ends.insert(ends.partition_point(|&other| other <= end), end));
            }
        }
        crossings
    }

    /// How far the edges are from upright, which decides between orders with as many crossings.
    fn slant(&self) -> isize {
        let steps = self.layers.graph.covers.iter();
        steps
            .map(|&(lower, upper)| (self.offset(lower) - self.offset(upper)).pow(2))
            .sum()
    }

    /// Twice the vertex's distance from the middle of its row.
    fn offset(&self, vertex: usize) -> isize {
        2 * self.place[vertex] as isize + 1 - self.rows[self.layers.depth[vertex]].len() as isize
    }
}
