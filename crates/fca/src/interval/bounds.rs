//! Finds the intents that may be interval concepts, size by size.
//!
//! An extent can grow with its intent, so an empty intent may have concepts above it. But an object
//! that lacks more of an intent's attributes than the largest intent allows (its *slack*) is in the
//! extent of no superset either. So an intent is extended only while enough objects lack no more
//! than the slack. As in Apriori, a child joins two such intents that differ in their last attribute.

use rayon::prelude::*;

use super::attributes::other_attributes;
use super::layer::Layer;
use crate::{Context, Error, Interval, Miner, Progress, Result, Share};

/// How many intents are extended between two reports of progress.
const ROUND: usize = 256;

/// Which concepts an [`IntervalSearch`](crate::IntervalSearch) asks for.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub(super) interval: Interval,
    pub(super) max_intent: usize,
    pub(super) min_support: usize,
    pub(super) required: Vec<usize>,
    pub(super) decisions: Vec<usize>,
    pub(super) limit: usize,
}

impl Bounds {
    /// Whether they ask for all the classical concepts.
    pub(super) fn are_classical(&self, context: &Context) -> bool {
        self.interval.alpha() == Share::ONE
            && self.decisions.is_empty()
            && self.required.is_empty()
            && self.max_intent >= context.attribute_count()
    }

    /// How many of its attributes an object of the upper and of the lower extent may lack, in the
    /// largest intent. No smaller intent allows more.
    pub(super) fn slack(&self, interval: Interval) -> [usize; 2] {
        (interval.needed(self.max_intent)).map(|needed| self.max_intent - needed)
    }

    /// At α = β = 1 only the classical intents can survive, and the miner finds those directly.
    pub(super) fn closed_sets(
        &self,
        context: &Context,
        progress: Progress<'_>,
    ) -> Result<Examined> {
        let miner = Miner::new().min_support(self.min_support.max(1));
        let concepts = (miner.limit(self.limit).progress(progress)).collect(context)?;
        let mut found = Vec::from_iter(concepts.iter().map(|one| (one.intent(), one.support())));
        found.sort_unstable_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let layers = found
            .chunk_by(|(a, _), (b, _)| a.len() == b.len())
            .map(|same_size| {
                let mut layer = Layer::new(same_size[0].0.len());
                for (intent, support) in same_size {
                    layer.push_classical(intent, *support);
                }
                layer
            });
        Ok(Examined {
            layers: layers.collect(),
            reach: [0, 0],
        })
    }

    /// Grows the intents one attribute at a time, and only those that may still lead to a concept.
    pub(super) fn subsets(&self, context: &Context, progress: Progress<'_>) -> Result<Examined> {
        let free = other_attributes(context, &[&self.required, &self.decisions]);
        let mut examined = Examined {
            layers: Vec::new(),
            reach: [usize::MAX; 2],
        };
        let mut layer = self.roots(context);
        let (root_size, slack) = (layer.size, self.slack(self.interval));
        self.refuse_early(context, &layer, free.len())?;
        let mut total = layer.len();
        while layer.size < self.max_intent && layer.len() > 0 {
            // An extent can grow with its intent, but only by objects that lack few attributes yet.
            let [upper, lower] = slack.map(|slack| layer.size.saturating_sub(slack));
            let mut live = Vec::new();
            for at in 0..layer.len() {
                if layer.support(at, lower) < self.min_support {
                    examined.reach[1] = slack[1];
                } else if layer.support(at, upper) == 0 {
                    examined.reach[0] = slack[0];
                } else {
                    live.push(at);
                }
            }
            let lasts = Vec::from_iter(live.iter().filter_map(|&at| layer.intent(at).last()));
            let parents = match layer.size == root_size {
                true => live.iter().map(|&at| (at, &free[..])).collect(),
                false => with_later_siblings(&layer, &live, &lasts),
            };
            let done = total;
            total += parents.iter().map(|(_, later)| later.len()).sum::<usize>();
            self.check_limit(total)?;
            let children = self.children(context, &layer, &parents, done, progress)?;
            examined
                .layers
                .push(std::mem::replace(&mut layer, children));
        }
        examined
            .layers
            .extend((layer.size <= self.max_intent).then_some(layer));
        Ok(examined)
    }

    /// The smallest intents: the required attributes, with each decision attribute if there are any.
    fn roots(&self, context: &Context) -> Layer {
        let mut layer = Layer::new(self.required.len() + self.decisions.len().min(1));
        if self.decisions.is_empty() {
            layer.push(context, &self.required);
        } else {
            layer.push_children(context, &self.required, &self.decisions);
        }
        layer
    }

    fn children(
        &self,
        context: &Context,
        layer: &Layer,
        parents: &[(usize, &[usize])],
        done: usize,
        progress: Progress<'_>,
    ) -> Result<Layer> {
        let mut children = Layer::new(layer.size + 1);
        let of_parent = |&(at, later): &(usize, &[usize])| {
            let mut family = Layer::new(layer.size + 1);
            family.push_children(context, &layer.intent(at).collect::<Vec<_>>(), later);
            family
        };
        for round in parents.chunks(ROUND) {
            progress.report("intents", (done + children.len()) as u64, None)?;
            for family in round.par_iter().map(of_parent).collect::<Vec<_>>() {
                children.append(family);
            }
        }
        Ok(children)
    }

    /// Nothing is pruned until the intents are larger than the slack, so their number up to there
    /// is known before any is counted.
    fn refuse_early(&self, context: &Context, roots: &Layer, free: usize) -> Result<()> {
        if context.object_count() < self.min_support.max(1) {
            return Ok(());
        }
        let slack = self.slack(self.interval)[usize::from(self.min_support > 0)];
        let depth = self.max_intent.min(slack + 1).saturating_sub(roots.size);
        let (mut total, mut of_size) = (0_usize, roots.len());
        for added in 0..=depth.min(free) {
            total = total.saturating_add(of_size);
            self.check_limit(total)?;
            of_size = of_size.saturating_mul(free - added) / (added + 1);
        }
        Ok(())
    }

    fn check_limit(&self, intents: usize) -> Result<()> {
        if intents <= self.limit {
            return Ok(());
        }
        Err(Error::Limit {
            name: "intents to examine",
            limit: self.limit,
            advice: "bound the intents' size, require attributes, set a support floor, or raise the limit",
        })
    }
}

/// Pairs each live intent with the last attributes of the live ones after it that differ only in
/// those. An attribute that was hopeless for their parent is hopeless for them too.
fn with_later_siblings<'a>(
    layer: &Layer,
    live: &[usize],
    lasts: &'a [usize],
) -> Vec<(usize, &'a [usize])> {
    let parent = |at: usize| layer.intent(at).take(layer.size - 1);
    let (mut pairs, mut rest) = (Vec::new(), lasts);
    for siblings in live.chunk_by(|&a, &b| parent(a).eq(parent(b))) {
        let own;
        (own, rest) = rest.split_at(siblings.len());
        pairs.extend((1..own.len()).map(|next| (siblings[next - 1], &own[next..])));
    }
    pairs
}

/// The intents that a search has examined, by rising size.
#[derive(Clone, Debug)]
pub(super) struct Examined {
    pub(super) layers: Vec<Layer>,
    /// The greatest [slack](Bounds::slack) for which no concept was left unexamined.
    pub(super) reach: [usize; 2],
}
