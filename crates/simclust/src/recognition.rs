//! The patterns that are most similar to each query.

use fuzzy_core::ProgressCounter;
use rayon::prelude::*;

use crate::index::{BATCH, Batch, Index};
use crate::metric::{Distance, Metric};
use crate::pairs::CustomPairs;
use crate::points::Points;
use crate::{Result, Table};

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
///
/// Equal patterns are one point, so that a query need not look at each. Points are numbered in order
/// of their first patterns, so the `top` nearest points hold the `top` best patterns.
pub(crate) fn search(
    metric: &Metric,
    patterns: &Table,
    queries: &Table,
    top: usize,
    counter: &ProgressCounter,
) -> Result<Vec<Match>> {
    let (points, point_of) = Points::distinct(metric, patterns);
    let mut patterns_of = vec![Vec::new(); points.len()];
    for (pattern, &point) in point_of.iter().enumerate() {
        patterns_of[point as usize].push(pattern);
    }
    let index = Index::new(metric, &points);
    let buffers = || (Batch::new(&index, top), vec![0.0; metric.point_length()]);
    each_batch(
        queries,
        top,
        counter,
        buffers,
        |(batch, point), first, matches| {
            for query in first..first + matches.len() / top {
                metric.place(queries.row(query), point);
                batch.start(point, Distance::FARTHEST, None);
            }
            for ((query, found), matches) in
                (first..).zip(batch.finish()).zip(matches.chunks_mut(top))
            {
                let ties = found.chunk_by(|a, b| a.distance == b.distance);
                let best = ties.flat_map(|tied| {
                    let each = tied
                        .iter()
                        .flat_map(|near| patterns_of[near.point as usize].iter().take(top));
                    let mut patterns = Vec::from_iter(each);
                    patterns.sort_unstable();
                    let similarity = tied[0].distance.similarity();
                    patterns.into_iter().map(move |&pattern| Match {
                        query,
                        pattern,
                        similarity,
                    })
                });
                matches
                    .iter_mut()
                    .zip(best)
                    .for_each(|(slot, found)| *slot = found);
            }
            Ok(())
        },
    )
}

/// Finds the `top` matches of each query by comparing it with every pattern.
pub(crate) fn compare_all(
    patterns: &CustomPairs,
    queries: &Table,
    top: usize,
    counter: &ProgressCounter,
) -> Result<Vec<Match>> {
    each_batch(queries, top, counter, Vec::new, |all, first, matches| {
        for (query, matches) in (first..).zip(matches.chunks_mut(top)) {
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
        }
        Ok(())
    })
}

/// `find` fills the matches of a batch of queries, and is told the first of them.
fn each_batch<B>(
    queries: &Table,
    top: usize,
    counter: &ProgressCounter,
    buffers: impl Fn() -> B + Sync + Send,
    find: impl Fn(&mut B, usize, &mut [Match]) -> Result<()> + Sync + Send,
) -> Result<Vec<Match>> {
    let mut matches = vec![Match::default(); queries.object_count() * top];
    let chunks = matches.par_chunks_mut(BATCH * top).enumerate();
    let outcomes = chunks.map_init(buffers, |buffers, (chunk, matches)| {
        find(buffers, chunk * BATCH, matches)?;
        Ok(counter.add(matches.len() / top)?)
    });
    let failure = outcomes.find_map_first(Result::err);
    failure.map_or(Ok(matches), Err)
}
