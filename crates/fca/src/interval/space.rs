use super::histogram::Histogram;
use super::matches::Matches;
use super::order::covers;
use super::regional::Regional;
use super::rule::Rule;
use super::search::Examined;
use super::{checked, other_attributes};
use crate::{
    Context, Decision, Error, Interval, IntervalExtents, IntervalSearch, Losses, Poset, Result,
};

/// An intent with the sizes of its two extents. [`IntervalSpace::extents`] lists their objects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct IntervalConcept {
    /// The attributes, in rising order.
    pub intent: Vec<usize>,
    /// How many objects have at least α of the intent.
    pub upper_support: usize,
    /// How many objects have at least β of the intent.
    pub lower_support: usize,
}

/// The interval concepts that an [`IntervalSearch`] found. They can follow a change of α or β.
///
/// They are ordered by inclusion of intents. That order is not always a lattice, so there is no
/// meet and no join.
#[derive(Clone, Debug)]
pub struct IntervalSpace<'a> {
    pub(super) context: &'a Context,
    pub(super) search: IntervalSearch<'a>,
    pub(super) examined: Examined,
}

impl<'a> IntervalSpace<'a> {
    /// A limit for [`poset`](Self::poset) that keeps it to seconds.
    pub const DEFAULT_POSET_LIMIT: usize = 250_000;

    /// The present α and β.
    pub fn interval(&self) -> Interval {
        self.search.interval
    }

    /// How many concepts there are.
    pub fn concept_count(&self) -> usize {
        let layers = self.examined.layers.iter();
        layers.map(|layer| layer.kept.len()).sum()
    }

    /// The concepts: by the size of their intents, then by their decision attribute in the order
    /// given, and then by their intents as sorted lists.
    pub fn concepts(&self) -> impl Iterator<Item = IntervalConcept> {
        self.examined.layers.iter().flat_map(|layer| {
            let [upper, lower] = self.interval().needed(layer.size);
            layer.kept.iter().map(move |&at| {
                let mut intent: Vec<_> = layer.intent(at).collect();
                intent.sort_unstable();
                IntervalConcept {
                    intent,
                    upper_support: layer.support(at, upper),
                    lower_support: layer.support(at, lower),
                }
            })
        })
    }

    /// The objects of a concept.
    pub fn extents(&self, concept: &IntervalConcept) -> Result<IntervalExtents> {
        self.interval().extents(self.context, &concept.intent)
    }

    /// What the [regional rule](crate::DecisionRule::Regional) makes of a decision concept, with
    /// its three losses. Other concepts have no decision.
    pub fn decision(&self, concept: &IntervalConcept, losses: Losses) -> Result<Option<Decision>> {
        let intent = checked(self.context, &concept.intent)?.into_iter();
        let (decisions, conditions): (Vec<_>, Vec<_>) =
            intent.partition(|attribute| self.search.decisions.contains(attribute));
        let (rule, alpha) = (
            Regional::new(losses, self.interval().beta()),
            self.interval().alpha(),
        );
        let histograms =
            Histogram::of_each(&Matches::new(self.context, &conditions), &decisions, 0);
        Ok(match &histograms[..] {
            [histogram] => Some(rule.decide(histogram, alpha)),
            _ => None,
        })
    }

    /// The concepts with their covers. A concept lies below those whose intents it includes.
    ///
    /// The time is quadratic, so more than `limit` concepts are refused.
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
    /// now survive. After an error the space is as it was.
    pub fn move_to(&mut self, interval: Interval) -> Result<usize> {
        let slack = self.search.slack(interval);
        if (0..2).any(|side| slack[side] > self.examined.reach[side]) {
            let mut search = self.search.clone();
            search.interval = interval;
            *self = search.find(self.context)?;
            return Ok(self.examined.layers.iter().map(|layer| layer.len()).sum());
        }
        let before = std::mem::replace(&mut self.search.interval, interval);
        // Redundancy looks one attribute ahead, so the next size's thresholds matter too.
        let changes = |size| before.needed(size) != interval.needed(size);
        Ok(self.judge(|size| changes(size) || changes(size + 1)))
    }

    /// Works out anew which intents of some sizes are concepts, and returns how many it looked at.
    pub(super) fn judge(&mut self, is_touched: impl Fn(usize) -> bool) -> usize {
        let (context, search) = (self.context, &self.search);
        let conditions = other_attributes(context, &[&search.decisions]);
        let mut touched = 0;
        for layer in &mut self.examined.layers {
            if is_touched(layer.size) {
                layer.judge(context, search.interval, search.min_support, &conditions);
                touched += layer.len();
            }
        }
        touched
    }
}
