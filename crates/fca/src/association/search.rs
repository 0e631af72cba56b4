//! The settings of a search for rules, and the rules that each generator gives.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::generators::{Companion, Scope, Visitor, Walk};
use super::ranking::Ranking;
use super::rule::{AssociationRule, RuleOrder};
use crate::{Context, Error, Origin, Progress, Result, Share, Values};

/// A search may examine this many premises for each rule that it may hold.
const PREMISES_EACH: usize = 4;

/// Finds the association rules P → m in which P is a non-empty *minimal generator*: no smaller
/// premise has the same objects.
///
/// Rules within one scaled column, such as `age>60 → age>30`, are left out.
///
/// ```
/// use fca::{Context, RuleSearch};
///
/// let baskets = Context::from_baskets([
///     vec!["tea", "milk"],
///     vec!["tea", "milk", "jam"],
///     vec!["tea"],
///     vec!["jam"],
/// ])?;
/// let rules = RuleSearch::new().conclusions([baskets.attribute("milk")?]).find(&baskets)?;
/// assert_eq!(rules[0].to_string(), "tea → milk");
/// assert_eq!((rules[0].support, rules[0].confidence, rules[0].lift), (2, 2.0 / 3.0, 4.0 / 3.0));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RuleSearch<'a> {
    min_support: Option<usize>,
    min_confidence: Share,
    conclusions: Option<Vec<usize>>,
    max_premise: usize,
    with_missing: bool,
    order: RuleOrder,
    top: usize,
    limit: usize,
    progress: Progress<'a>,
}

impl Default for RuleSearch<'_> {
    fn default() -> Self {
        Self {
            min_support: None,
            min_confidence: Share::ZERO,
            conclusions: None,
            max_premise: usize::MAX,
            with_missing: false,
            order: RuleOrder::default(),
            top: usize::MAX,
            limit: Self::DEFAULT_LIMIT,
            progress: Progress::default(),
        }
    }
}

impl<'a> RuleSearch<'a> {
    /// The most rules that a search holds by default.
    pub const DEFAULT_LIMIT: usize = 5_000_000;

    /// A search for all rules with the [default support](Self::default_min_support), by lift.
    pub fn new() -> Self {
        Self::default()
    }

    /// The square root of the number of objects, rounded up. The greatest lifts belong to the
    /// rarest rules, so without a floor a list would start with coincidences.
    pub fn default_min_support(context: &Context) -> usize {
        (context.object_count() as f64).sqrt().ceil() as usize
    }

    /// Keeps only the rules that at least this many objects bear out, and at least one.
    pub fn min_support(mut self, objects: usize) -> Self {
        self.min_support = Some(objects);
        self
    }

    /// Keeps only the rules with at least this confidence.
    pub fn min_confidence(mut self, confidence: Share) -> Self {
        self.min_confidence = confidence;
        self
    }

    /// Keeps only the rules that conclude one of these attributes.
    pub fn conclusions(mut self, attributes: impl IntoIterator<Item = usize>) -> Self {
        self.conclusions = Some(attributes.into_iter().collect());
        self
    }

    /// Keeps only the premises of at most this many attributes.
    pub fn max_premise(mut self, attributes: usize) -> Self {
        self.max_premise = attributes;
        self
    }

    /// Whether to use the attributes that [only mean "missing"](Context::means_missing). By
    /// default only those among the [`conclusions`](Self::conclusions) are used.
    pub fn with_missing(mut self, is_used: bool) -> Self {
        self.with_missing = is_used;
        self
    }

    /// The order of the result.
    pub fn order(mut self, order: RuleOrder) -> Self {
        self.order = order;
        self
    }

    /// Keeps only the first rules of that order, and holds few more than those at any time.
    pub fn top(mut self, rules: usize) -> Self {
        self.top = rules;
        self
    }

    /// Refuses to hold more than this many rules. A limit above the default also raises the number
    /// of premises that may be examined, which is four times as many.
    pub fn limit(mut self, rules: usize) -> Self {
        self.limit = rules;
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
    /// [`Error::Limit`] for more rules or premises than the [`limit`](Self::limit) allows,
    /// [`Error::TooManyCells`] if a large context has too many frequent attributes,
    /// [`Error::Index`] for a conclusion that does not exist, and [`Error::Stopped`].
    pub fn find(&self, context: &Context) -> Result<Vec<AssociationRule>> {
        let supports = Vec::from_iter(context.columns().map(|column| column.len()));
        let scope = self.scope(context, &supports)?;
        let totals = Totals::default();
        let ranking = || Ranking::new(context, &supports, self.order, self.top);
        let start = || {
            let collector = Collector {
                search: self,
                scope: &scope,
                totals: &totals,
                ranking: ranking(),
            };
            (Walk::new(&scope), collector)
        };
        let is_first =
            |&&at: &&usize| supports[at] < context.object_count() && self.max_premise > 0;
        let best = (scope.order.par_iter().filter(is_first))
            .try_fold(start, |(mut walk, mut collector), &first| {
                walk.start_at(first, &mut collector)?;
                Ok((walk, collector))
            })
            .map(|part: Result<_>| part.map(|(_, collector)| collector.ranking))
            .try_reduce_with(|a, b| Ok(a.merge(b)))
            .transpose()?;
        let conclusions = scope.is_conclusion.iter().filter(|&&is| is).count();
        let tried = totals.premises.load(Relaxed) as f64 * conclusions as f64;
        Ok(best.map_or(Vec::new(), |best| best.into_rules(tried)))
    }

    fn scope<'c>(&self, context: &'c Context, supports: &[usize]) -> Result<Scope<'c>> {
        let min_support = self
            .min_support
            .unwrap_or(Self::default_min_support(context))
            .max(1);
        let mut is_asked = vec![false; supports.len()];
        for &attribute in self.conclusions.iter().flatten() {
            is_asked[Error::check_index("attribute", attribute, supports.len())?] = true;
        }
        let mut used = Vec::from_iter((0..supports.len()).filter(|&at| {
            supports[at] >= min_support
                && (self.with_missing || is_asked[at] || !context.means_missing(at))
        }));
        used.sort_by_key(|&at| supports[at]);
        let is_conclusion = |at: usize| is_asked[at] || self.conclusions.is_none();
        Ok(Scope::new(
            context,
            used,
            is_conclusion,
            min_support,
            self.max_premise,
        ))
    }
}

/// What all threads have found so far.
#[derive(Default)]
struct Totals {
    premises: AtomicUsize,
    rules: AtomicUsize,
}

/// The rules of one thread.
struct Collector<'a> {
    search: &'a RuleSearch<'a>,
    scope: &'a Scope<'a>,
    totals: &'a Totals,
    ranking: Ranking<'a>,
}

impl Visitor for Collector<'_> {
    fn visit(&mut self, premise: &[usize], covered: usize, with: &[Companion]) -> Result<()> {
        let (scope, needed) = (self.scope, self.search.min_confidence.ceil_of(covered));
        let is_rule = |&(attribute, support): &(usize, usize)| {
            let is_tied = |&at: &usize| are_tied_by_scaling(scope.context, at, attribute);
            support >= needed && scope.is_conclusion[attribute] && !premise.iter().any(is_tied)
        };
        let rules = with.iter().map(|one| (one.attribute, one.support));
        let added = self.ranking.add(premise, covered, rules.filter(is_rule));
        self.count(premise.len(), added)
    }
}

impl Collector<'_> {
    /// Counts a premise of this size with its rules, and checks the limits.
    fn count(&self, size: usize, rules: usize) -> Result<()> {
        let RuleSearch {
            limit,
            top,
            progress,
            ..
        } = *self.search;
        let most = limit
            .max(RuleSearch::DEFAULT_LIMIT)
            .saturating_mul(PREMISES_EACH);
        let premises = self.totals.premises.fetch_add(1, Relaxed);
        let rules = self.totals.rules.fetch_add(rules, Relaxed) + rules;
        if premises.is_multiple_of(1 << 12) {
            progress.report("premises", premises as u64, None)?;
        }
        // All subsets of a premise are premises, so one long premise shows that there are too many.
        let (name, limit) = if premises >= most || size > most.ilog2() as usize {
            ("premises", most)
        } else if rules.min(top) > limit {
            ("rules", limit)
        } else {
            return Ok(());
        };
        let advice = "raise the support floor, bound the premises' size, or raise the limit";
        Err(Error::Limit {
            name,
            limit,
            advice,
        })
    }
}

/// Whether two attributes are ranges of one column. Two plain values of a column are not: if they
/// ever come together, the column holds several tags for each object.
fn are_tied_by_scaling(context: &Context, first: usize, second: usize) -> bool {
    let (Some(first), Some(second)) = (context.origin(first), context.origin(second)) else {
        return false;
    };
    let is_plain = |one: &Origin| !one.negated && matches!(one.values, Values::One(_));
    !(is_plain(first) && is_plain(second)) && first.column == second.column
}
