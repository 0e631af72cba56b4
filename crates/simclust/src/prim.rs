//! The maximum spanning tree of any similarities, by Prim's method: n²/2 of them, in O(n) memory.

use fuzzy_core::{Progress, ProgressCounter};
use rayon::prelude::*;

use crate::pairs::Pairs;
use crate::{Edge, Result};

/// Fewer similarities than this are not worth handing to another thread.
const LEAST_SHARE: usize = 512;

/// The edges of the tree, from the most similar.
pub(crate) fn edges(pairs: &dyn Pairs, progress: Progress) -> Result<Vec<Edge>> {
    let none = Edge {
        a: 0,
        b: 0,
        similarity: -1.0,
    };
    // Each object outside the tree, with its best edge into it.
    let mut outside: Vec<_> = (1..pairs.object_count()).map(|o| (o, none)).collect();
    let counter = ProgressCounter::new(progress, "edges", outside.len());
    let (mut edges, mut newest) = (Vec::with_capacity(outside.len()), 0);
    loop {
        let offers = outside.par_iter_mut().with_min_len(LEAST_SHARE);
        let failure = offers.find_map_first(|(object, best)| {
            let (a, b) = (newest.min(*object), newest.max(*object));
            let offered = pairs.between(newest, *object).map(|similarity| {
                *best = std::cmp::min_by(*best, Edge { a, b, similarity }, Edge::order);
            });
            offered.err()
        });
        failure.map_or(Ok(()), Err)?;
        let best = (0..outside.len()).min_by(|&x, &y| outside[x].1.order(&outside[y].1));
        let Some((object, edge)) = best.map(|place| outside.swap_remove(place)) else {
            break;
        };
        newest = object;
        edges.push(edge);
        counter.add(1)?;
    }
    edges.sort_unstable_by(Edge::order);
    Ok(edges)
}
