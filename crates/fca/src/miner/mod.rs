//! The concept miner.

mod bit_table;
mod collect;
mod concept;
mod dense;
mod kernel;
mod labels;
mod outlet;
mod pool;
mod project;
mod search;
mod slots;
mod sparse;
pub(crate) mod store;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use fearless_simd::Level;

pub use self::concept::{Concept, Found};
use self::outlet::Flow;
use self::pool::Pool;
use self::search::Search;
use crate::{Context, Progress, Result};

/// Finds the concepts of a context. It picks its own strategy, and runs on the caller's rayon pool.
///
/// Collected concepts come in one canonical order: by decreasing support, and then by their intents
/// as sorted lists. So each concept comes before all that are below it.
///
/// ```
/// use fca::{Context, Miner};
///
/// let context = Context::from_rows(3, [vec![0, 1], vec![1, 2], vec![2]])?;
/// assert_eq!(Miner::new().count(&context)?, 6);
///
/// let frequent = Miner::new().min_support(2).collect(&context)?;
/// let intents: Vec<_> = frequent.iter().map(|concept| concept.intent()).collect();
/// assert_eq!(intents, [vec![], vec![1], vec![2]]);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Miner<'a> {
    min_support: usize,
    min_weight: Option<(&'a [f64], f64)>,
    limit: Option<usize>,
    progress: Progress<'a>,
    /// The vector instructions, where a test sets others than the best.
    level: Option<Level>,
}

impl<'a> Miner<'a> {
    /// A miner of all concepts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps only the concepts with at least this many objects.
    pub fn min_support(mut self, objects: usize) -> Self {
        self.min_support = objects;
        self
    }

    /// Keeps only the concepts whose objects' `weights`, one for each object and none negative, add
    /// up to at least `floor`. The caller allows for rounding.
    pub(crate) fn min_weight(mut self, weights: &'a [f64], floor: f64) -> Self {
        self.min_weight = (floor > 0.0).then_some((weights, floor));
        self
    }

    /// Refuses to hold more than this many concepts. Counts, visits and folds hold none.
    ///
    /// A limit above the default raises [`DEFAULT_INTENT_BYTES`](Self::DEFAULT_INTENT_BYTES) and
    /// [`DEFAULT_COVER_LIMIT`](Self::DEFAULT_COVER_LIMIT) in proportion.
    pub fn limit(mut self, concepts: usize) -> Self {
        self.limit = Some(concepts);
        self
    }

    /// Reports the work as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Counts the concepts.
    pub fn count(&self, context: &Context) -> Result<u64> {
        self.fold(context, || 0, |count, _| *count += 1, |a, b| a + b)
    }

    /// Shows each concept to `visitor`, on this thread, until it breaks. Returns what it broke with.
    ///
    /// The order is the same on every run, but is not the canonical one. Memory does not grow with
    /// the number of concepts.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let context = fca::Context::from_rows(3, [vec![0, 1], vec![0, 1, 2], vec![2]])?;
    /// let pair = fca::Miner::new().visit(&context, |found| match found.intent_len() {
    ///     2 => Break(found.extent()),
    ///     _ => Continue(()),
    /// })?;
    /// assert_eq!(pair, Some(vec![0, 1]));
    /// # Ok::<(), fca::Error>(())
    /// ```
    pub fn visit<B>(
        &self,
        context: &Context,
        mut visitor: impl FnMut(&Found<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let mut result = None;
        self.search(context).run(&mut |concept| {
            if self.is_light(concept) {
                return Flow::Skip;
            }
            result = visitor(concept).break_value();
            if result.is_some() {
                Flow::Stop
            } else {
                Flow::Descend
            }
        })?;
        Ok(result)
    }

    /// Folds all concepts into one value, in parallel and in any order.
    ///
    /// Each thread makes a value with `init` and changes it with `add`; `merge` joins two of them.
    pub fn fold<T: Send>(
        &self,
        context: &Context,
        init: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Found<'_>) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> Result<T> {
        let parts = self.fold_parts(context, &init, |part, concept| {
            add(part, concept);
            Flow::Descend
        })?;
        Ok(parts.into_iter().reduce(merge).unwrap_or_else(init))
    }

    /// Folds the concepts into a value for each thread.
    fn fold_parts<T: Send>(
        &self,
        context: &Context,
        init: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Found<'_>) -> Flow + Sync,
    ) -> Result<Vec<T>> {
        let parts = Pool::new(rayon::current_num_threads());
        self.search(context).run_in_parallel(&|job| {
            parts.with(&init, |part| {
                job(&mut |concept| {
                    if self.is_light(concept) {
                        Flow::Skip
                    } else {
                        add(part, concept)
                    }
                });
            });
        })?;
        Ok(parts.drain().collect())
    }

    fn search<'s>(&'s self, context: &'s Context) -> Search<'s> {
        // It takes at least this many of the heaviest objects to reach a floor on weights.
        let implied = self.min_weight.map_or(0, |(weights, floor)| {
            ((floor / weights.iter().copied().fold(0.0, f64::max)) as usize).max(1)
        });
        Search::new(
            context,
            self.min_support.max(implied),
            self.level(),
            self.progress,
        )
    }

    #[inline]
    fn is_light(&self, concept: &Found) -> bool {
        self.min_weight
            .is_some_and(|(weights, floor)| concept.weight(weights) < floor)
    }

    fn level(&self) -> Level {
        self.level.unwrap_or_else(Level::new)
    }
}
