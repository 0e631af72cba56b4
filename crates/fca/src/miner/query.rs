//! Mining a crisp context above a floor, which every verb of every kind comes down to.

use fearless_simd::Level;

use super::direction::adds_objects;
use super::outlet::{Flow, Visitor};
use super::pool::Pool;
use super::search::Search;
use super::selection::Selection;
use super::support::Floor;
use crate::concept::Found;
use crate::{Context, Progress, Result};

pub(super) struct Query<'a> {
    pub(super) whole: &'a Context,
    /// The part of its lattice that is asked for, unless all is.
    pub(super) selection: Option<Selection>,
    pub(super) floor: Floor<'a>,
    pub(super) limit: Option<usize>,
    pub(super) progress: Progress<'a>,
    pub(super) level: Level,
}

impl Query<'_> {
    /// The context that the results are concepts of.
    pub(super) fn context(&self) -> &Context {
        self.selection
            .as_ref()
            .map_or(self.whole, |part| &part.context)
    }

    pub(super) fn count(&self) -> Result<u64> {
        let add = |count: &mut u64, _: &Found| {
            *count += 1;
            Flow::Descend
        };
        Ok(self.fold(|| 0, add)?.into_iter().sum())
    }

    /// Shows the concepts to `visitor` on this thread.
    pub(super) fn visit(&self, mut visitor: impl FnMut(&Found<'_>) -> Flow) -> Result<()> {
        Ok(self
            .search()
            .run(&mut |found| self.pass(found, &mut visitor))?)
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
                    job(&mut |found| self.pass(found, |found| add(part, found)));
                });
            })?;
        Ok(parts.drain().collect())
    }

    fn search(&self) -> Search<'_> {
        let searched = self
            .selection
            .as_ref()
            .map_or(self.whole, |part| &part.searched);
        let is_transposed = adds_objects(searched, self.floor.objects, self.level);
        Search::new(
            searched,
            self.floor.objects,
            is_transposed,
            self.level,
            self.progress,
        )
    }

    /// Passes a concept of the search on to `visitor`, if it is asked for.
    #[inline(always)]
    pub(super) fn pass(&self, found: &Found, visitor: impl FnOnce(&Found) -> Flow) -> Flow {
        let translated;
        let found = match &self.selection {
            None => found,
            Some(selection) => {
                translated = selection.translate(found);
                match &translated {
                    Some(found) => found,
                    None => return Flow::Skip,
                }
            }
        };
        match self.floor.weight {
            Some((weights, least)) if found.weight(weights) < least => Flow::Skip,
            _ => visitor(found),
        }
    }
}
