//! Several searches that go through the index side by side.
//!
//! In data without structure a search visits every leaf, and waits mostly for memory. So each search
//! first takes the root's child that is nearest to its query, which gives it a good cutoff. Then all
//! take the other children in step, and a child comes into the cache once for all of them.

use super::build::Index;
use super::search::{Neighbour, Outside, Search};
use crate::metric::Distance;

/// How many searches share a visit. Their own buffers must fit in the cache too.
pub(crate) const BATCH: usize = 16;

/// Searches whose buffers serve one batch of queries after another.
pub(crate) struct Batch<'a> {
    index: &'a Index<'a>,
    searches: [Search<'a>; BATCH],
    started: usize,
}

impl<'a> Batch<'a> {
    /// Each search is for the `count` nearest points.
    pub(crate) fn new(index: &'a Index<'a>, count: usize) -> Self {
        Self {
            index,
            searches: std::array::from_fn(|_| Search::new(index, count)),
            started: 0,
        }
    }

    /// Starts one of at most [`BATCH`] searches for points no farther than `radius`, and gives the
    /// least distance that it has found so far.
    pub(crate) fn start(
        &mut self,
        query: &[f64],
        radius: Distance,
        outside: Option<Outside<'a>>,
    ) -> Option<Distance> {
        self.started += 1;
        self.searches[self.started - 1].start(query, radius, outside)
    }

    /// What each search finds, from the nearest, in the order in which they were started.
    pub(crate) fn finish(&mut self) -> impl Iterator<Item = Vec<Neighbour>> {
        let searches = &mut self.searches[..std::mem::take(&mut self.started)];
        for child in self.index.nodes.branches[0].clone().rev() {
            searches
                .iter_mut()
                .for_each(|search| search.visit_from(child));
        }
        searches.iter_mut().map(Search::take_found)
    }
}
