//! The default rule: the least expected loss on the objects that match.

use super::histogram::Histogram;
use super::matches::overlaps;
use super::narrowing::narrow;
use super::rule::{Query, Rule, least, steps};
use crate::{Decision, Evidence, Losses, Reason, Region, Share, Stage, Suggestion, Thresholds};

/// From this many conditions on, a query with few exact matches is judged by two views. With fewer,
/// each condition is too large a part of the query to be outvoted.
const MANY_CONDITIONS: usize = 5;

pub(super) struct Bayes {
    losses: Losses,
    thresholds: Thresholds,
    min_support: usize,
}

impl Bayes {
    pub(super) fn new(losses: Losses, min_support: usize) -> Self {
        Self {
            losses,
            thresholds: losses.thresholds(),
            min_support: min_support.max(1),
        }
    }

    fn cheapest(&self, objects: Evidence) -> Region {
        (self.thresholds).region_of_share(objects.members as u64, objects.support as u64)
    }

    /// The cheapest action, if there are enough objects to trust it.
    fn trusted(&self, objects: Evidence) -> Region {
        match objects.support >= self.min_support {
            true => self.cheapest(objects),
            false => Region::Boundary,
        }
    }

    /// Defers each decision on the near matches, unless every way to drop a condition confirms it.
    fn confirm_by_dropping(&self, query: &Query<'_>, near: &mut Stage) {
        let histograms = Vec::from_iter(&query.histograms);
        let having = split(query, near.alpha, &histograms, &query.conditions);
        for (decision, having) in near.decisions.iter_mut().zip(having) {
            let (union, exact, action) = (decision.evidence, decision.exact, decision.action);
            let mut sets = having.iter().map(|&kept| union.minus(kept).plus(exact));
            let agrees = |objects| self.cheapest(objects) == action;
            (decision.action, decision.reason) = if sets.clone().any(|set| set.support == 0) {
                (Region::Boundary, Reason::TooFewObjects)
            } else if sets.all(agrees) && (exact.support == 0 || agrees(exact)) {
                (action, Reason::NearMatchesAgree)
            } else {
                (Region::Boundary, Reason::NearMatchesDiffer)
            };
        }
    }

    /// Defers each decision on the near matches, unless all nearer matches confirm it, and so do
    /// the objects that share the most telling conditions.
    fn confirm_by_narrowing(&self, query: &Query<'_>, near: &mut Stage) {
        let (context, size) = (query.context, query.conditions.len());
        let columns = Vec::from_iter(query.conditions.iter().map(|&at| context.column_bits(at)));
        for (decision, histogram) in near.decisions.iter_mut().zip(&query.histograms) {
            let action = decision.action;
            let agrees =
                |objects: Evidence| objects.support == 0 || self.cheapest(objects) == action;
            let mut nearer =
                (near.alpha.ceil_of(size)..=size).map(|count| histogram.at_least(count));
            (decision.action, decision.reason) = if !nearer.all(agrees) {
                (Region::Boundary, Reason::NearMatchesDiffer)
            } else if agrees(narrow(
                context,
                &columns,
                decision.attribute,
                self.min_support,
            )) {
                (action, Reason::ViewsAgree)
            } else {
                (Region::Boundary, Reason::ViewsDiffer)
            };
        }
    }

    /// Of the attributes that tell anything about `whole`, the one whose answer leaves the least
    /// loss. Ties go to the purer split, to one whose presence settles it, and to the first.
    fn best_split(
        &self,
        whole: Evidence,
        is_exact: bool,
        further: &[usize],
        parts: &[Evidence],
    ) -> Option<Suggestion> {
        let loss =
            |part: Evidence| part.support as f64 * part.mean_loss(self.losses, self.trusted(part));
        let impurity = |part: Evidence| {
            part.members as f64 * (part.support - part.members) as f64 / part.support as f64
        };
        let splits = further.iter().zip(parts).filter_map(|(&attribute, &with)| {
            let without = whole.minus(with);
            (with.probability()? != without.probability()?).then_some((attribute, with, without))
        });
        let cheapest = least(splits, |&(_, with, without)| loss(with) + loss(without));
        let purest = least(cheapest, |&(_, with, without)| {
            impurity(with) + impurity(without)
        });
        let (attribute, with, _) =
            purest.min_by_key(|&(_, with, _)| self.trusted(with) == Region::Boundary)?;
        Some(Suggestion {
            attribute,
            evidence: with,
            action: (is_exact && with.support >= self.min_support).then(|| self.trusted(with)),
        })
    }
}

impl Rule for Bayes {
    fn intent_size(&self, conditions: usize) -> usize {
        conditions
    }

    fn decide(&self, histogram: &Histogram, alpha: Share) -> Decision {
        let evidence = histogram.at_least(alpha.ceil_of(histogram.size()));
        Decision {
            attribute: histogram.attribute,
            action: self.cheapest(evidence),
            reason: match evidence.support {
                0 => Reason::TooFewObjects,
                _ => Reason::Cheapest,
            },
            evidence,
            exact: histogram.exact(),
            estimate: histogram.estimate,
            losses: evidence.probability().map(|p| self.losses.expected(p)),
            suggestion: None,
        }
    }

    fn merit(&self, decision: &Decision) -> f64 {
        decision.estimate
    }

    fn alphas(&self, query: &Query<'_>) -> Vec<Share> {
        steps(query.conditions.len()).collect()
    }

    fn search(&self, query: &Query<'_>) -> Vec<Stage> {
        let size = query.conditions.len();
        let fewest = match size {
            ..MANY_CONDITIONS => size.saturating_sub(1),
            _ => size.div_ceil(2),
        };
        // α falls a match at a time, until enough objects match.
        let mut trace = Vec::new();
        for alpha in steps(size).rev().take(size - fewest + 1) {
            let mut stage = self.stage(query, alpha);
            let is_enough = stage.decisions[0].evidence.support >= self.min_support;
            if !is_enough {
                for decision in &mut stage.decisions {
                    (decision.action, decision.reason) = (Region::Boundary, Reason::TooFewObjects);
                }
            } else if alpha < Share::ONE && size < MANY_CONDITIONS {
                self.confirm_by_dropping(query, &mut stage);
            } else if alpha < Share::ONE {
                self.confirm_by_narrowing(query, &mut stage);
            }
            trace.push(stage);
            if is_enough {
                break;
            }
        }
        trace
    }

    fn suggest(
        &self,
        query: &Query<'_>,
        alpha: Share,
        deferred: &[&Histogram],
        further: &[usize],
    ) -> Vec<Option<Suggestion>> {
        let wholes = deferred.iter().map(|one| self.decide(one, alpha).evidence);
        (wholes.zip(split(query, alpha, deferred, further)))
            .map(|(whole, parts)| self.best_split(whole, alpha == Share::ONE, further, &parts))
            .collect()
    }
}

/// For each decision and each of `attributes`, the objects of the upper extent that have it.
fn split(
    query: &Query<'_>,
    alpha: Share,
    decisions: &[&Histogram],
    attributes: &[usize],
) -> Vec<Vec<Evidence>> {
    let objects = (query.matches).at_least(alpha.ceil_of(query.conditions.len()));
    let supports = overlaps(query.context, &objects, attributes).having;
    let of_decision = |decision: &&Histogram| {
        let members = query.member_overlaps(&objects, decision.attribute, attributes);
        (supports.iter().zip(members.having))
            .map(|(&support, members)| Evidence { support, members })
            .collect()
    };
    decisions.iter().map(of_decision).collect()
}
