use rayon::prelude::*;

use super::layer::Layer;
use super::{checked, checked_conditions, other_attributes};
use crate::{Context, Error, Interval, IntervalSpace, Miner, Progress, Result, Share};

/// How many intents are extended between two reports of progress.
const ROUND: usize = 256;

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
    pub(super) interval: Interval,
    max_intent: usize,
    pub(super) min_support: usize,
    required: Vec<usize>,
    pub(super) decisions: Vec<usize>,
    limit: usize,
    progress: Progress<'a>,
}

impl<'a> IntervalSearch<'a> {
    /// The most intents that a search examines by default.
    pub const DEFAULT_LIMIT: usize = 2_000_000;

    /// A search for all concepts at this α and β.
    pub fn new(interval: Interval) -> Self {
        Self {
            interval,
            max_intent: usize::MAX,
            min_support: 0,
            required: Vec::new(),
            decisions: Vec::new(),
            limit: Self::DEFAULT_LIMIT,
            progress: Progress::default(),
        }
    }

    /// Keeps only the intents of at most this many attributes.
    pub fn max_intent(mut self, attributes: usize) -> Self {
        self.max_intent = attributes;
        self
    }

    /// Keeps only the concepts with at least this many objects in their lower extent.
    pub fn min_support(mut self, objects: usize) -> Self {
        self.min_support = objects;
        self
    }

    /// Keeps only the intents that hold all of these attributes.
    pub fn required(mut self, attributes: impl IntoIterator<Item = usize>) -> Self {
        self.required = attributes.into_iter().collect();
        self
    }

    /// Finds the three-way decision space instead. Each intent then holds exactly one of these
    /// attributes, and only the other attributes, the conditions, can make it redundant.
    pub fn decisions(mut self, attributes: impl IntoIterator<Item = usize>) -> Self {
        self.decisions = attributes.into_iter().collect();
        self
    }

    /// Refuses to examine more than this many intents, dropped ones included.
    pub fn limit(mut self, intents: usize) -> Self {
        self.limit = intents;
        self
    }

    /// Reports the work as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Runs the search, on the caller's rayon pool.
    pub fn find(&self, context: &'a Context) -> Result<IntervalSpace<'a>> {
        let mut search = self.clone();
        search.decisions = checked(context, &self.decisions)?;
        search.required = checked_conditions(context, &self.required, &self.decisions)?;
        search.max_intent = self.max_intent.min(context.attribute_count());
        let is_classical = self.interval.alpha() == Share::ONE
            && self.decisions.is_empty()
            && self.required.is_empty()
            && self.max_intent >= context.attribute_count();
        let examined = match is_classical {
            true => search.closed_sets(context)?,
            false => search.subsets(context)?,
        };
        let mut space = IntervalSpace {
            context,
            search,
            examined,
        };
        space.judge(|_| !is_classical);
        Ok(space)
    }

    /// How many of its attributes an object of the upper and of the lower extent may lack, in the
    /// largest intent. No smaller intent allows more.
    pub(super) fn slack(&self, interval: Interval) -> [usize; 2] {
        (interval.needed(self.max_intent)).map(|needed| self.max_intent - needed)
    }

    /// At α = β = 1 only the classical intents can survive, and the miner finds those directly.
    fn closed_sets(&self, context: &Context) -> Result<Examined> {
        let miner = Miner::new().min_support(self.min_support.max(1));
        let concepts = (miner.limit(self.limit).progress(self.progress)).collect(context)?;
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
    fn subsets(&self, context: &Context) -> Result<Examined> {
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
            let children = self.children(context, &layer, &parents, done)?;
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
    ) -> Result<Layer> {
        let mut children = Layer::new(layer.size + 1);
        let of_parent = |&(at, later): &(usize, &[usize])| {
            let mut family = Layer::new(layer.size + 1);
            family.push_children(context, &layer.intent(at).collect::<Vec<_>>(), later);
            family
        };
        for round in parents.chunks(ROUND) {
            (self.progress).report("intents", (done + children.len()) as u64, None)?;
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
    /// The greatest [slack](IntervalSearch::slack) for which no concept was left unexamined.
    pub(super) reach: [usize; 2],
}
