//! The result of a search, which can follow α and β.

use super::attributes::{checked, other_attributes};
use super::bounds::{Bounds, Examined};
use super::histogram::Histogram;
use super::matches::Matches;
use super::order::covers;
use super::regional::Regional;
use super::rule::Rule;
use crate::{
    Context, Decision, Error, Interval, IntervalConcept, IntervalExtents, Losses, Poset, Progress,
    Result,
};

/// The interval concepts that an [`IntervalSearch`](crate::IntervalSearch) found. They can follow
/// a change of α or β.
///
/// They are ordered by inclusion of intents. That order is not always a lattice, so there is no
/// meet and no join.
///
/// ```
/// use fca::{Context, Interval, IntervalSearch, Share};
///
/// let context = Context::new(["duck", "owl"], ["swims", "flies"], [vec![0, 1], vec![1]])?;
/// let space = IntervalSearch::new(Interval::new("1/2".parse()?, Share::ONE)?).find(&context)?;
/// let both = space.concepts().last().unwrap();
/// assert_eq!(both.to_string(), "(2, 1, {swims, flies})");
/// assert_eq!(space.extents(&both)?.lower, [context.object("duck")?]);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct IntervalSpace {
    context: Context,
    bounds: Bounds,
    examined: Examined,
}

impl IntervalSpace {
    /// A limit for [`poset`](Self::poset) that keeps it to seconds.
    pub const DEFAULT_POSET_LIMIT: usize = 250_000;

    pub(super) fn new(context: Context, bounds: Bounds, progress: Progress<'_>) -> Result<Self> {
        let is_classical = bounds.are_classical(&context);
        let examined = match is_classical {
            true => bounds.closed_sets(&context, progress)?,
            false => bounds.subsets(&context, progress)?,
        };
        let mut space = Self {
            context,
            bounds,
            examined,
        };
        space.select_concepts(|_| !is_classical);
        Ok(space)
    }

    /// The context that was searched.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The present α and β.
    pub fn interval(&self) -> Interval {
        self.bounds.interval
    }

    /// How many concepts there are.
    pub fn concept_count(&self) -> usize {
        let layers = self.examined.layers.iter();
        layers.map(|layer| layer.kept.len()).sum()
    }

    /// The concepts: by the size of their intents, then by their decision attribute in the order
    /// given, and then by their intents as sorted lists.
    pub fn concepts(&self) -> impl Iterator<Item = IntervalConcept> {
        self.examined.layers.iter().flat_map(move |layer| {
            let [upper, lower] = self.interval().needed(layer.size);
            layer.kept.iter().map(move |&at| {
                let mut intent: Vec<_> = layer.intent(at).collect();
                intent.sort_unstable();
                IntervalConcept {
                    intent,
                    upper_support: layer.support(at, upper),
                    lower_support: layer.support(at, lower),
                    context: self.context.clone(),
                }
            })
        })
    }

    /// The objects of a concept.
    ///
    /// # Errors
    /// [`Error::Index`] if the concept has an attribute that this context lacks.
    pub fn extents(&self, concept: &IntervalConcept) -> Result<IntervalExtents> {
        self.interval().extents(&self.context, &concept.intent)
    }

    /// What the [regional rule](crate::DecisionRule::Regional) makes of a decision concept, with
    /// its three losses. Other concepts have no decision.
    ///
    /// # Errors
    /// [`Error::Index`] if the concept has an attribute that this context lacks.
    pub fn decision(&self, concept: &IntervalConcept, losses: Losses) -> Result<Option<Decision>> {
        let intent = checked(&self.context, &concept.intent)?.into_iter();
        let (decisions, conditions): (Vec<_>, Vec<_>) =
            intent.partition(|attribute| self.bounds.decisions.contains(attribute));
        let (rule, alpha) = (
            Regional::new(losses, self.interval().beta()),
            self.interval().alpha(),
        );
        let histograms = Histogram::of_each(&Matches::new(&self.context, &conditions), &decisions);
        Ok(match &histograms[..] {
            [histogram] => Some(rule.decide(histogram, alpha)),
            _ => None,
        })
    }

    /// The concepts with their covers. A concept lies below those whose intents it includes.
    ///
    /// The time is quadratic in the concepts.
    ///
    /// # Errors
    /// [`Error::Limit`] for more than `limit` concepts.
    pub fn poset(&self, limit: usize) -> Result<Poset<IntervalConcept>> {
        if self.concept_count() > limit {
            return Err(Error::Limit {
                name: "interval concepts to order",
                limit,
                advice: "bound the search further, or raise the limit",
            });
        }
        let concepts: Vec<_> = self.concepts().collect();
        let covers = covers(&concepts, self.context.attribute_count());
        Poset::new(concepts, covers)
    }

    /// Changes α and β, with the same result as a new search. Returns how many intents it touched.
    ///
    /// Only the intents for which a whole-number threshold changes are touched, and their extents'
    /// sizes are already known. It searches anew only if the first search skipped intents that may
    /// now survive.
    ///
    /// # Errors
    /// [`Error::Limit`] if a new search passes the limit of the first. The space then stays as it
    /// was.
    pub fn move_to(&mut self, interval: Interval) -> Result<usize> {
        let slack = self.bounds.slack(interval);
        if (0..2).any(|side| slack[side] > self.examined.reach[side]) {
            let bounds = Bounds {
                interval,
                ..self.bounds.clone()
            };
            *self = Self::new(self.context.clone(), bounds, Progress::default())?;
            return Ok(self.examined.layers.iter().map(|layer| layer.len()).sum());
        }
        let before = std::mem::replace(&mut self.bounds.interval, interval);
        // Redundancy looks one attribute ahead, so the next size's thresholds matter too.
        let changes = |size| before.needed(size) != interval.needed(size);
        Ok(self.select_concepts(|size| changes(size) || changes(size + 1)))
    }

    /// Works out anew which intents of some sizes are concepts, and returns how many it looked at.
    fn select_concepts(&mut self, is_touched: impl Fn(usize) -> bool) -> usize {
        let (context, bounds) = (&self.context, &self.bounds);
        let conditions = other_attributes(context, &[&bounds.decisions]);
        let mut touched = 0;
        for layer in &mut self.examined.layers {
            if is_touched(layer.size) {
                layer.select_concepts(context, bounds.interval, bounds.min_support, &conditions);
                touched += layer.len();
            }
        }
        touched
    }
}
