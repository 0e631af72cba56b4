//! More and narrower layers, for an order that is too wide for a page.
//!
//! The concepts take seats on a grid, each in a lower row than all above it. One after another
//! tries a seat near its own or near a neighbour's, and swaps with whoever sits there. The change
//! stays unless it lengthens the edges by more than an allowance, which shrinks to nothing. So
//! concepts that belong together end up together, on a page that they fill evenly.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::draw::geometry::Point;
use crate::draw::graph::Graph;

/// The first allowance, for each seat along the side of a square that would hold all concepts.
const ALLOWANCE: f64 = 2.0;
/// How large the page is. A seat beyond it costs the square of its distance.
const SEATS_PER_CONCEPT: f64 = 1.3;
const TRIES_PER_CONCEPT: usize = 1_500;
/// How many edges the search may measure in all.
const EFFORT: usize = 12_000_000;

/// A column and a row.
type Seat = (i32, i32);

/// The layer of each concept and its place across. `depth` gives valid layers to start from, and
/// `shape` is the width of a seat over its height.
pub(super) fn seat(
    graph: &Graph,
    depth: &[usize],
    shape: f64,
    seed: u64,
) -> (Vec<usize>, Vec<f64>) {
    let mut seats = start(depth);
    let mut sitters: FxHashMap<Seat, usize> = seats.iter().copied().zip(0..).collect();
    let room = SEATS_PER_CONCEPT * graph.len() as f64;
    let (half_width, half_height) = ((room / shape).sqrt() / 2.0, (room * shape).sqrt() / 2.0);
    let overhang = |(column, row): Seat| {
        let beyond = |place: i32, half: f64| (f64::from(place.abs()) - half).max(0.0);
        let (x, y) = (shape * beyond(column, half_width), beyond(row, half_height));
        x * x + y * y
    };
    let cost = |seats: &[Seat], concept: usize| {
        let down = graph.below[concept]
            .iter()
            .map(|&lower| (seats[concept], seats[lower]));
        let up = graph.above[concept]
            .iter()
            .map(|&upper| (seats[upper], seats[concept]));
        up.chain(down)
            .map(|(upper, lower)| strain(upper, lower, shape))
            .sum::<f64>()
            + overhang(seats[concept])
    };
    let tries =
        (TRIES_PER_CONCEPT * graph.len()).min(EFFORT / (1 + 2 * graph.covers.len() / graph.len()));
    let mut random = Rng::with_seed(seed);
    for step in 0..tries {
        let (concept, near) = if step % 2 == 0 {
            let concept = random.u32(..graph.len() as u32) as usize;
            (concept, concept)
        } else {
            // The end with fewer edges comes to the other, since a hub is slow to measure.
            let (a, b) = graph.covers[random.u32(..graph.covers.len() as u32) as usize];
            let degree = |at: usize| graph.above[at].len() + graph.below[at].len();
            if degree(a) <= degree(b) {
                (a, b)
            } else {
                (b, a)
            }
        };
        let left = 1.0 - step as f64 / tries as f64;
        let reach = 2 + (8.0 * left * random.f64()) as i32;
        let (from, (column, row)) = (seats[concept], seats[near]);
        let to = (
            column + random.i32(-reach..=reach),
            row + random.i32(-reach / 2..=reach / 2),
        );
        let other = sitters.get(&to).copied();
        let both =
            |seats: &[Seat]| cost(seats, concept) + other.map_or(0.0, |other| cost(seats, other));
        let bound = both(&seats)
            + ALLOWANCE * (graph.len() as f64).sqrt() * left * left * left * random.f64();
        let sit = |seats: &mut [Seat], own, others| {
            seats[concept] = own;
            other.inspect(|&other| seats[other] = others);
        };
        sit(&mut seats, to, from);
        if both(&seats) > bound {
            sit(&mut seats, from, to);
            continue;
        }
        sitters.remove(&from);
        sitters.extend(
            other
                .map(|other| (from, other))
                .into_iter()
                .chain([(to, concept)]),
        );
    }
    let mut rows = Vec::from_iter(seats.iter().map(|&(_, row)| row));
    rows.sort_unstable();
    rows.dedup();
    let layer = |row| rows.partition_point(|&other| other < row);
    seats
        .iter()
        .map(|&(column, row)| (layer(row), f64::from(column)))
        .unzip()
}

/// The layers, with a free row between them, each filled from the middle.
fn start(depth: &[usize]) -> Vec<Seat> {
    let mut filled = vec![0; depth.len()];
    let deepest = depth.iter().max().map_or(0, |&layer| layer as i32);
    let seat = |&layer: &usize| {
        filled[layer] += 1;
        let side = if filled[layer] % 2 == 0 { 1 } else { -1 };
        (side * (filled[layer] / 2), 2 * layer as i32 - deepest)
    };
    depth.iter().map(seat).collect()
}

/// An edge's length to the power 1.5, so that one long edge is worse than two of half its length.
fn strain(upper: Seat, lower: Seat, shape: f64) -> f64 {
    if lower.1 <= upper.1 {
        return f64::INFINITY;
    }
    let length = Point::new(
        shape * f64::from(lower.0 - upper.0),
        f64::from(lower.1 - upper.1),
    )
    .length();
    length * length.sqrt()
}
