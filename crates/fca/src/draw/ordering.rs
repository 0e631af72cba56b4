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
    let edges: usize = layers.above.iter().map(Vec::len).sum();
    let mut arrangement = Arrangement {
        layers,
        rows: layers.rows.clone(),
        place: vec![0; layers.depth.len()],
    };
    let mut best = ((usize::MAX, 0), Vec::new());
    for start in 0..(EFFORT / (edges + 1)).clamp(1, MOST_STARTS) {
        arrangement.shuffle(start as u64);
        for sweep in 0..SWEEPS {
            arrangement.sweep(sweep % 2 == start % 2);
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

    /// Seed 0 keeps the concepts' own order.
    fn shuffle(&mut self, seed: u64) {
        let mixed = |vertex: usize| {
            (seed * (vertex as u64 + 1))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .swap_bytes() as f64
        };
        for layer in 0..self.rows.len() {
            self.sort_row(layer, |_, vertex| mixed(vertex));
        }
    }

    /// Sorts each row by the mean place of its vertices' neighbours in the row before.
    fn sweep(&mut self, downwards: bool) {
        let (layers, count) = (self.layers, self.rows.len());
        let fixed = if downwards {
            &layers.above
        } else {
            &layers.below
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

    /// Swaps vertices that stand side by side, while that removes crossings.
    fn swap_neighbours(&mut self) {
        for _ in 0..4 * SWEEPS {
            let mut improved = false;
            for layer in 0..self.rows.len() {
                for right in 1..self.rows[layer].len() {
                    let (a, b) = (self.rows[layer][right - 1], self.rows[layer][right]);
                    if self.gain_of_swap(a, b) > 0 {
                        self.rows[layer].swap(right - 1, right);
                        self.place.swap(a, b);
                        improved = true;
                    }
                }
            }
            if !improved {
                return;
            }
        }
    }

    fn gain_of_swap(&self, left: usize, right: usize) -> isize {
        let mut gain = 0;
        for side in [&self.layers.above, &self.layers.below] {
            for &a in &side[left] {
                for &b in &side[right] {
                    gain += self.place[a].cmp(&self.place[b]) as isize;
                }
            }
        }
        gain
    }

    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for row in &self.rows {
            // The far ends of the edges that start further left, in order.
            let mut ends: Vec<usize> = Vec::new();
            for &vertex in row {
                let own = self.layers.below[vertex]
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
        let steps = self.layers.routes.iter().flat_map(|route| route.windows(2));
        steps
            .map(|step| (self.offset(step[0]) - self.offset(step[1])).pow(2))
            .sum()
    }

    /// Twice the vertex's distance from the middle of its row.
    fn offset(&self, vertex: usize) -> isize {
        2 * self.place[vertex] as isize + 1 - self.rows[self.layers.depth[vertex]].len() as isize
    }
}
