//! The settings of a search for factors, and its result.

use std::ops::Deref;
use std::sync::Arc;

use super::cover::cover;
use super::uncovered::{Queue, Tile, Uncovered};
use crate::concept::Store;
use crate::{Concept, Context, Error, Indices, Progress, Result, Share};

/// A concept of a cover. It reads as a [`Concept`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Factor {
    /// The objects and the attributes.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub concept: Concept,
    /// How many crosses it covers that no factor before it does.
    pub covered: usize,
}

impl Deref for Factor {
    type Target = Concept;

    fn deref(&self) -> &Concept {
        &self.concept
    }
}

/// Concepts that cover a context's crosses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Factors {
    /// The concepts, by the crosses that each newly covers.
    pub factors: Vec<Factor>,
    /// No fewer concepts can reach the coverage that was asked for.
    pub lower_bound: usize,
}

impl Factors {
    /// Whether it is proved that no fewer concepts would do.
    pub fn are_fewest(&self) -> bool {
        self.factors.len() == self.lower_bound
    }
}

/// Covers the crosses of a context with few concepts: the roles in a table of users and
/// permissions, or a Boolean matrix factorisation. It builds no lattice.
///
/// ```
/// use fca::{Context, FactorSearch};
///
/// let rights = Context::new(
///     ["ann", "bob", "cat"],
///     ["read", "write", "pay", "audit"],
///     [vec![0, 1], vec![2, 3], vec![0, 1, 2, 3]],
/// )?;
/// let roles = FactorSearch::new().find(&rights)?;
/// assert_eq!(roles.factors[0].to_string(), "({ann, cat}, {read, write})");
/// assert_eq!((roles.factors.len(), roles.are_fewest()), (2, true));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct FactorSearch<'a> {
    coverage: Share,
    limit: usize,
    progress: Progress<'a>,
}

impl Default for FactorSearch<'_> {
    fn default() -> Self {
        Self {
            coverage: Share::ONE,
            limit: Self::DEFAULT_LIMIT,
            progress: Progress::default(),
        }
    }
}

impl<'a> FactorSearch<'a> {
    /// The default of [`limit`](Self::limit).
    pub const DEFAULT_LIMIT: usize = 2_000_000;

    /// A search that covers every cross.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops once this share of the crosses is covered.
    pub fn coverage(mut self, share: Share) -> Self {
        self.coverage = share;
        self
    }

    /// Refuses a context that, once [clarified](Context::clarified), has more than this many
    /// crosses, or 64 times as many cells.
    pub fn limit(mut self, crosses: usize) -> Self {
        self.limit = crosses;
        self
    }

    /// Reports the work as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Runs the search. Finding the fewest is NP-hard, so the result says whether it is proved.
    ///
    /// # Errors
    /// [`Error::Limit`] or [`Error::TooManyCells`] if the context is too large, and
    /// [`Error::Stopped`].
    pub fn find(&self, context: &Context) -> Result<Factors> {
        let (intents, lower_bound) = self.whole_cover(context)?;
        let (needed, uncovered) = (
            self.coverage.ceil_of(context.cross_count()),
            Uncovered::new(context)?,
        );
        let spare = context.cross_count() - needed;
        let concepts = Vec::from_iter(intents.iter().map(|intent| uncovered.having(intent)));
        let mut factors = by_gain(uncovered.clone(), &concepts, spare);
        if spare > 0 {
            // The best few concepts need not be part of the best whole cover.
            let greedy = self.greedy_cover(uncovered.clone(), spare, factors.len())?;
            if let Some(concepts) = greedy {
                factors = by_gain(uncovered, &concepts, spare);
            }
        }
        // Each concept fewer leaves out one more of the crosses behind the bound.
        let lower_bound = lower_bound.saturating_sub(spare).max(needed.min(1));
        Ok(Factors {
            factors,
            lower_bound,
        })
    }

    /// Attributes that generate each concept of a cover, and the bound on its size.
    fn whole_cover(&self, context: &Context) -> Result<(Vec<Vec<usize>>, usize)> {
        let (objects, attributes) = (context.distinct_objects(), context.distinct_attributes());
        let clarified = context.subcontext(objects.iter().copied(), attributes.iter().copied())?;
        let words = objects.len().saturating_mul(attributes.len()) / 64;
        for (name, size, each) in [
            ("crosses", clarified.cross_count(), 1),
            ("cells", words, 64),
        ] {
            if size > self.limit {
                let advice = "leave out rare attributes or some objects, or raise the limit";
                return Err(Error::Limit {
                    name,
                    limit: self.limit.saturating_mul(each),
                    advice,
                });
            }
        }
        // The search takes the shorter side as its attributes.
        let is_wide = attributes.len() > objects.len();
        let table = if is_wide {
            clarified.transposed()?
        } else {
            clarified
        };
        let (concepts, lower_bound) = cover(&table, self.progress)?;
        let intent = |concept: Tile| match is_wide {
            true => concept.extent,
            false => Indices::of_bits(&concept.intent).collect(),
        };
        let original = |intent: Vec<usize>| intent.into_iter().map(|at| attributes[at]).collect();
        Ok((
            concepts.into_iter().map(intent).map(original).collect(),
            lower_bound,
        ))
    }

    /// Greedy choices that leave at most `spare` crosses, if they are fewer than `to_beat`.
    fn greedy_cover(
        &self,
        mut uncovered: Uncovered<'_>,
        spare: usize,
        to_beat: usize,
    ) -> Result<Option<Vec<Tile>>> {
        let mut chosen = Vec::new();
        while uncovered.len() > spare
            && chosen.len() + 1 < to_beat
            && let Some(concept) = uncovered.greedy_choice()
        {
            self.progress.report("factors", chosen.len() as u64, None)?;
            uncovered.cover(&concept);
            chosen.push(concept);
        }
        Ok((uncovered.len() <= spare).then_some(chosen))
    }
}

/// Takes the concept that newly covers most, until at most `spare` crosses are left.
fn by_gain(mut uncovered: Uncovered<'_>, concepts: &[Tile], spare: usize) -> Vec<Factor> {
    let (mut store, mut gains) = (Store::new(uncovered.context), Vec::new());
    let mut queue = Queue::new(concepts.len());
    while uncovered.len() > spare
        && let Some(best) = queue.best(|at| uncovered.gain(&concepts[at]))
    {
        let concept = &concepts[best];
        gains.push(uncovered.gain(concept));
        uncovered.cover(concept);
        store
            .push(concept.extent.len())
            .push(Indices::of_bits(&concept.intent));
    }
    let concepts = Concept::all_of(&Arc::new(store)).into_iter().zip(gains);
    concepts
        .map(|(concept, covered)| Factor { concept, covered })
        .collect()
}
