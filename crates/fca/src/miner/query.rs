//! Mining a crisp context above a floor, which every verb of every kind comes down to.

use fearless_simd::Level;

use super::outlet::{Flow, Visitor};
use super::pool::Pool;
use super::search::Search;
use super::support::Floor;
use crate::concept::Found;
use crate::{Context, Progress, Result};

pub(super) struct Query<'a> {
    pub(super) context: &'a Context,
    pub(super) floor: Floor<'a>,
    pub(super) limit: Option<usize>,
    pub(super) progress: Progress<'a>,
    pub(super) level: Level,
}

impl Query<'_> {
    pub(super) fn count(&self) -> Result<u64> {
        let add = |count: &mut u64, _: &Found| {
            *count += 1;
            Flow::Descend
        };
        Ok(self.fold(|| 0, add)?.into_iter().sum())
    }

    /// Shows the concepts to `visitor` on this thread.
    pub(super) fn visit(&self, mut visitor: impl FnMut(&Found<'_>) -> Flow) -> Result<()> {
        Ok(self.search().run(&mut |found| match self.is_light(found) {
            true => Flow::Skip,
            false => visitor(found),
        })?)
    }

    /// Folds the concepts into a value for each thread.
    pub(super) fn fold<A: Send>(
        &self,
        init: impl Fn() -> A + Sync,
        add: impl Fn(&mut A, &Found<'_>) -> Flow + Sync,
    ) -> Result<Vec<A>> {
        let parts = Pool::new(rayon::current_num_threads());
        self.search()
            .run_in_parallel(&|job: &mut dyn FnMut(&mut Visitor)| {
                parts.with(&init, |part| {
                    job(&mut |found| match self.is_light(found) {
                        true => Flow::Skip,
                        false => add(part, found),
                    });
                });
            })?;
        Ok(parts.drain().collect())
    }

    fn search(&self) -> Search<'_> {
        Search::new(self.context, self.floor.objects, self.level, self.progress)
    }

    #[inline]
    fn is_light(&self, found: &Found) -> bool {
        (self.floor.weight).is_some_and(|(weights, least)| found.weight(weights) < least)
    }
}
