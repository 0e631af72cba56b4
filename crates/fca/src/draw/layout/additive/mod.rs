//! Additive diagrams (Ganter and Wille, *Formal Concept Analysis*, 1999).
//!
//! Each meet-irreducible concept has a vector that points down, and a concept lies at the sum of
//! the vectors at or above it. A lower concept has all the vectors of a higher one and more, so
//! every edge leads down, and two edges that add the same vectors are parallel and equally long.
//!
//! The vectors lie on a grid. The search starts from vectors with which no two labels overlap,
//! changes one or two at a time, and keeps a change unless labels overlap or the clutter grows by
//! more than an allowance, which shrinks to nothing. Its seeds are fixed, and its effort is counted
//! in steps and not in time, so the same order always gives the same diagram.

mod sums;

use fastrand::Rng;

use self::sums::Sums;
use super::clutter;
use crate::draw::geometry::Point;
use crate::draw::graph::Graph;
use crate::draw::scene::{Node, Scene};

/// How many pairs of an edge and another shape the search may compare in all.
const EFFORT: usize = 100_000_000;
const CHANGES_PER_VECTOR: usize = 400;
const MOST_STARTS: usize = 8;
/// The first allowance, for each cover.
const ALLOWANCE: f64 = 0.2;

pub(super) fn place(graph: &Graph, nodes: Vec<Node>) -> Scene {
    let mut sums = Sums::new(graph, nodes);
    let covers = graph.covers.len();
    let affordable = EFFORT / (covers * (covers / 2 + graph.len()) + 1);
    let changes = (CHANGES_PER_VECTOR * sums.vector_count()).min(affordable);
    let starts = (affordable / changes.max(1)).clamp(1, MOST_STARTS.min(1 + covers / 3));
    let twins = sums.twins();
    let results = (0..starts).map(|seed| {
        let twins = if seed % 2 == 0 { &twins[..] } else { &[] };
        improve(&mut sums, twins, changes, &mut Rng::with_seed(seed as u64))
    });
    let best = results.min_by(|a, b| a.0.total_cmp(&b.0));
    sums.into_scene(&best.map(|(_, vectors)| vectors).unwrap_or_default())
}

/// The least clutter met in one run, and its vectors. A change to one of two `twins` makes the other
/// its mirror image, since a symmetric diagram is seldom found by chance.
fn improve(
    sums: &mut Sums,
    twins: &[(usize, usize)],
    changes: usize,
    random: &mut Rng,
) -> (f64, Vec<Point>) {
    let mut vectors = sums.roomy_vectors(random);
    let (mut current, mut best) = (f64::INFINITY, (f64::INFINITY, vectors.clone()));
    for step in 0..changes {
        let mut trial = vectors.clone();
        if step > 0 {
            change(&mut trial, sums, random);
        }
        for &(a, b) in twins {
            if trial[a] != vectors[a] {
                trial[b] = mirrored(trial[a]);
            } else if trial[b] != vectors[b] {
                trial[a] = mirrored(trial[b]);
            }
        }
        let Some(scene) = sums.scene(&trial) else {
            continue;
        };
        let left = 1.0 - step as f64 / changes as f64;
        let bound =
            current + 2.0 * ALLOWANCE * scene.edges.len() as f64 * left * left * random.f64();
        let clutter = clutter::up_to(scene, bound);
        if clutter <= bound {
            (current, vectors) = (clutter, trial);
            if current < best.0 {
                best = (current, vectors.clone());
            }
        }
    }
    best
}

fn mirrored(vector: Point) -> Point {
    Point::new(-vector.x, vector.y)
}

fn change(vectors: &mut [Point], sums: &Sums, random: &mut Rng) {
    let [a, b] = [(); 2].map(|()| random.u32(..vectors.len() as u32) as usize);
    let nudge = sums.on_grid(random.i32(-2..=2), random.i32(-1..=1));
    match random.u32(..10) {
        0 => vectors.swap(a, b),
        1 => vectors[a] = mirrored(vectors[a]),
        2 => vectors[a] = mirrored(vectors[b]),
        3 => (vectors[a], vectors[b]) = (vectors[a] + nudge, vectors[b] + mirrored(nudge)),
        4 => (vectors[a], vectors[b]) = (vectors[a] + nudge, vectors[b] - nudge),
        5 => vectors[a] = sums.on_grid(random.i32(-9..=9), random.i32(2..=5)),
        _ => vectors[a] = vectors[a] + nudge,
    }
}
