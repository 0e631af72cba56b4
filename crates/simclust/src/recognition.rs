//! The patterns that are most similar to each query.

use rayon::prelude::*;

use crate::counter::ProgressCounter;
use crate::index::{Index, Search};
use crate::metric::{Distance, Metric};
use crate::pairs::CustomPairs;
use crate::points::Points;
use crate::{Result, Table};

/// How many queries a thread takes at a time.
const CHUNK: usize = 64;

/// A pattern that a query resembles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Match {
    /// The row of the query.
    pub query: usize,
    /// The row of the pattern.
    pub pattern: usize,
    /// How similar they are.
    pub similarity: f64,
}

/// Finds the `top` matches of each query in an index of the patterns.
pub(crate) fn search(
    metric: &Metric,
    patterns: &Table,
    queries: &Table,
    top: usize,
    counter: &ProgressCounter,
) -> Result<Vec<Match>> {
    let points = Points::new(metric, patterns);
    let index = Index::new(metric, &points);
    let buffers = || (Search::new(&index, top), vec![0.0; metric.point_length()]);
    each_query(queries, top, counter, buffers, |buffers, query, matches| {
        let (search, point) = buffers;
        metric.place(queries.row(query), point);
        let found = search.nearest(point, Distance::FARTHEST, None);
        for (slot, neighbour) in matches.iter_mut().zip(found) {
            *slot = Match {
                query,
                pattern: neighbour.point as usize,
                similarity: neighbour.distance.similarity(),
            };
        }
        Ok(())
    })
}

/// Finds the `top` matches of each query by comparing it with every pattern.
pub(crate) fn compare_all(
    patterns: &CustomPairs,
    queries: &Table,
    top: usize,
    counter: &ProgressCounter,
) -> Result<Vec<Match>> {
    each_query(queries, top, counter, Vec::new, |all, query, matches| {
        all.clear();
        for pattern in 0..patterns.table.object_count() {
            all.push(Match {
                query,
                pattern,
                similarity: patterns.compare(queries, query, pattern)?,
            });
        }
        let order = |a: &Match, b: &Match| {
            (b.similarity.total_cmp(&a.similarity)).then(a.pattern.cmp(&b.pattern))
        };
        all.select_nth_unstable_by(top - 1, order);
        matches.copy_from_slice(&all[..top]);
        matches.sort_unstable_by(order);
        Ok(())
    })
}

fn each_query<B>(
    queries: &Table,
    top: usize,
    counter: &ProgressCounter,
    buffers: impl Fn() -> B + Sync + Send,
    find: impl Fn(&mut B, usize, &mut [Match]) -> Result<()> + Sync + Send,
) -> Result<Vec<Match>> {
    let mut matches = vec![Match::default(); queries.object_count() * top];
    let chunks = matches.par_chunks_mut(CHUNK * top).enumerate();
    let outcomes = chunks.map_init(buffers, |buffers, (chunk, matches)| {
        for (query, matches) in (chunk * CHUNK..).zip(matches.chunks_mut(top)) {
            find(buffers, query, matches)?;
        }
        counter.add(matches.len() / top)
    });
    let failure = outcomes.find_map_first(Result::err);
    failure.map_or(Ok(matches), Err)
}
