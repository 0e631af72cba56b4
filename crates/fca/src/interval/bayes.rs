//! The default rule: the least expected loss on the objects that match.

use super::histogram::Histogram;
use super::matches::overlaps;
use super::rule::{Query, Rule, least, steps};
use crate::{Decision, Evidence, Losses, Reason, Region, Share, Stage, Suggestion, Thresholds};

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

    /// Defers a decision on the near matches, unless every way to drop a condition confirms it.
    /// `having` holds, for each condition, the near matches that have it.
    fn confirm(&self, decision: &mut Decision, having: &[Evidence]) {
        let Decision {
            evidence: union,
            exact,
            action,
            ..
        } = *decision;
        let mut sets = having.iter().map(|&kept| union.minus(kept).plus(exact));
        let agrees = |objects| self.cheapest(objects) == action;
        (decision.action, decision.reason) =
            if union.support < self.min_support || sets.clone().any(|set| set.support == 0) {
                (Region::Boundary, Reason::TooFewObjects)
            } else if sets.all(agrees) && (exact.support == 0 || agrees(exact)) {
                (action, Reason::NearMatchesAgree)
            } else {
                (Region::Boundary, Reason::NearMatchesDiffer)
            };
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
            losses: evidence.probability().map(|p| self.losses.expected(p)),
            suggestion: None,
        }
    }

    fn alphas(&self, query: &Query<'_>) -> Vec<Share> {
        steps(query.conditions.len()).collect()
    }

    fn search(&self, query: &Query<'_>) -> Vec<Stage> {
        let mut exact = self.stage(query, Share::ONE);
        if query.histograms[0].exact().support >= self.min_support {
            return vec![exact];
        }
        for decision in &mut exact.decisions {
            (decision.action, decision.reason) = (Region::Boundary, Reason::TooFewObjects);
        }
        let size = query.conditions.len();
        let Ok(alpha) = Share::new(size.saturating_sub(1) as u64, size as u64) else {
            return vec![exact];
        };
        let mut near = self.stage(query, alpha);
        let histograms: Vec<_> = query.histograms.iter().collect();
        let having = split(query, alpha, &histograms, &query.conditions);
        for (decision, having) in near.decisions.iter_mut().zip(having) {
            self.confirm(decision, &having);
        }
        vec![exact, near]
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
