//! The settings of a search for interval concepts.

use super::attributes::{checked, checked_conditions};
use super::bounds::Bounds;
use crate::{Context, Interval, IntervalSpace, Progress, Result};

/// Finds interval concepts, within bounds.
///
/// An intent is dropped if its upper extent is empty, or if one more attribute would give the same
/// two extents. Nearly all sets of attributes survive at α = 1/2, so on more than about twenty
/// attributes the search needs a bound. Bounds only select among the concepts; they add none.
///
/// ```
/// use fca::{Context, Interval, IntervalSearch, Share};
///
/// let context = Context::from_rows(4, [vec![1, 2, 3], vec![0, 2], vec![3]])?;
/// let interval = Interval::new("2/3".parse()?, Share::ONE)?;
/// let mut space = IntervalSearch::new(interval).max_intent(3).find(&context)?;
/// assert!(space.concepts().any(|concept| concept.intent == [0, 1, 2]));
///
/// space.move_to(Interval::new(Share::ONE, Share::ONE)?)?;
/// assert!(space.concepts().all(|concept| concept.intent != [0, 1, 2]));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct IntervalSearch<'a> {
    bounds: Bounds,
    progress: Progress<'a>,
}

impl<'a> IntervalSearch<'a> {
    /// The most intents that a search examines by default.
    pub const DEFAULT_LIMIT: usize = 2_000_000;

    /// A search for all concepts at this α and β.
    pub fn new(interval: Interval) -> Self {
        let bounds = Bounds {
            interval,
            max_intent: usize::MAX,
            min_support: 0,
            required: Vec::new(),
            decisions: Vec::new(),
            limit: Self::DEFAULT_LIMIT,
        };
        let progress = Progress::default();
        Self { bounds, progress }
    }

    /// Keeps only the intents of at most this many attributes.
    pub fn max_intent(mut self, attributes: usize) -> Self {
        self.bounds.max_intent = attributes;
        self
    }

    /// Keeps only the concepts with at least this many objects in their lower extent.
    pub fn min_support(mut self, objects: usize) -> Self {
        self.bounds.min_support = objects;
        self
    }

    /// Keeps only the intents that hold all of these attributes.
    pub fn required(mut self, attributes: impl IntoIterator<Item = usize>) -> Self {
        self.bounds.required = attributes.into_iter().collect();
        self
    }

    /// Finds the three-way decision space instead. Each intent then holds exactly one of these
    /// attributes, and only the other attributes, the conditions, can make it redundant.
    pub fn decisions(mut self, attributes: impl IntoIterator<Item = usize>) -> Self {
        self.bounds.decisions = attributes.into_iter().collect();
        self
    }

    /// Refuses to examine more than this many intents, dropped ones included.
    pub fn limit(mut self, intents: usize) -> Self {
        self.bounds.limit = intents;
        self
    }

    /// Reports the work as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Runs the search, on the caller's rayon pool.
    ///
    /// # Errors
    /// [`Limit`](crate::Error::Limit) if more intents than the [`limit`](Self::limit) must be
    /// examined, [`Index`](crate::Error::Index) for an attribute that does not exist,
    /// [`DecisionAsCondition`](crate::Error::DecisionAsCondition) if a required attribute is a
    /// decision, and [`Stopped`](crate::Error::Stopped).
    pub fn find(&self, context: &Context) -> Result<IntervalSpace> {
        let given = &self.bounds;
        let bounds = Bounds {
            decisions: checked(context, &given.decisions)?,
            required: checked_conditions(context, &given.required, &given.decisions)?,
            max_intent: given.max_intent.min(context.attribute_count()),
            ..*given
        };
        IntervalSpace::new(context.clone(), bounds, self.progress)
    }
}
