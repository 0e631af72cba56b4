//! What the two decision rules have in common.

use super::histogram::Histogram;
use super::matches::{Matches, Overlaps, overlaps};
use crate::bits::intersect;
use crate::{Context, Decision, Share, Stage, Suggestion};

/// Two losses that are this close, relative to their size, differ only by rounding.
pub(super) const ROUNDING: f64 = 1e-12;

/// A checked query, after its one pass over the objects.
pub(super) struct Query<'a> {
    pub(super) context: &'a Context,
    pub(super) conditions: Vec<usize>,
    pub(super) matches: Matches<'a>,
    pub(super) histograms: Vec<Histogram>,
}

impl Query<'_> {
    /// The overlaps of those among `objects` that have the attribute `decision`.
    pub(super) fn member_overlaps(
        &self,
        objects: &[u64],
        decision: usize,
        attributes: &[usize],
    ) -> Overlaps {
        let mut members = self.context.column_bits(decision).into_owned();
        intersect(&mut members, objects);
        overlaps(self.context, &members, attributes)
    }
}

/// What differs between the [decision rules](crate::DecisionRule).
pub(super) trait Rule {
    /// The number of attributes that α is a share of.
    fn intent_size(&self, conditions: usize) -> usize;

    /// The decision at a fixed α.
    fn decide(&self, histogram: &Histogram, alpha: Share) -> Decision;

    /// What orders the decisions of one action, from the greatest.
    fn merit(&self, decision: &Decision) -> f64;

    /// The α of a sweep, rising.
    fn alphas(&self, query: &Query<'_>) -> Vec<Share>;

    /// The stages that lead to the rule's own choice of α. There is at least one.
    fn search(&self, query: &Query<'_>) -> Vec<Stage>;

    /// For each deferred decision, the most helpful of the attributes `further`.
    fn suggest(
        &self,
        query: &Query<'_>,
        alpha: Share,
        deferred: &[&Histogram],
        further: &[usize],
    ) -> Vec<Option<Suggestion>>;

    fn stage(&self, query: &Query<'_>, alpha: Share) -> Stage {
        let histograms = query.histograms.iter();
        Stage {
            alpha,
            intent_size: self.intent_size(query.conditions.len()),
            decisions: histograms.map(|one| self.decide(one, alpha)).collect(),
        }
    }
}

/// The shares 0, 1/whole, 2/whole … 1.
pub(super) fn steps(whole: usize) -> impl DoubleEndedIterator<Item = Share> {
    let whole = whole.max(1) as u64;
    (0..=whole).filter_map(move |part| Share::new(part, whole).ok())
}

/// The items of least cost, in their order. Rounding breaks no tie.
pub(super) fn least<T>(
    items: impl Iterator<Item = T>,
    cost: impl Fn(&T) -> f64,
) -> impl Iterator<Item = T> {
    let costed: Vec<_> = items.map(|item| (cost(&item), item)).collect();
    let lowest = costed
        .iter()
        .map(|&(cost, _)| cost)
        .fold(f64::INFINITY, f64::min);
    let is_tied = move |cost: f64| cost <= lowest + ROUNDING * lowest.abs();
    (costed.into_iter()).filter_map(move |(cost, item)| is_tied(cost).then_some(item))
}
