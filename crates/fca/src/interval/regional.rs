//! The paper's rule: each action's loss is a mean over its own region.

use super::histogram::Histogram;
use super::matches::overlaps;
use super::rule::{Query, ROUNDING, Rule, least, steps};
use crate::{Decision, Evidence, ExpectedLosses, Losses, Reason, Region, Share, Stage, Suggestion};

pub(super) struct Regional {
    losses: Losses,
    beta: Share,
}

impl Regional {
    pub(super) fn new(losses: Losses, beta: Share) -> Self {
        Self { losses, beta }
    }

    /// The decision of the concept that has these two extents.
    fn of_concept(&self, histogram: &Histogram, [upper, lower]: [Evidence; 2]) -> Decision {
        let outside = histogram.at_least(0).minus(upper);
        let accept = lower.mean_loss(self.losses, Region::Positive);
        let defer = upper.minus(lower).mean_loss(self.losses, Region::Boundary);
        let reject = outside.mean_loss(self.losses, Region::Negative);
        let (action, reason) = if (accept - reject).abs() <= ROUNDING * accept.abs() {
            (Region::Boundary, Reason::Tie)
        } else if accept < reject {
            (Region::Positive, Reason::Cheapest)
        } else {
            (Region::Negative, Reason::Cheapest)
        };
        Decision {
            attribute: histogram.attribute,
            action,
            reason,
            evidence: upper,
            exact: histogram.exact(),
            estimate: histogram.estimate,
            losses: Some(ExpectedLosses {
                accept,
                defer,
                reject,
            }),
            suggestion: None,
        }
    }
}

impl Rule for Regional {
    fn intent_size(&self, conditions: usize) -> usize {
        conditions + 1
    }

    fn decide(&self, histogram: &Histogram, alpha: Share) -> Decision {
        let needed = [alpha, self.beta].map(|share| share.ceil_of(histogram.size() + 1));
        let extents = needed.map(|count| histogram.at_least_with_decision(count));
        self.of_concept(histogram, extents)
    }

    fn merit(&self, decision: &Decision) -> f64 {
        decision.gain()
    }

    fn alphas(&self, query: &Query<'_>) -> Vec<Share> {
        let below = steps(query.context.attribute_count()).filter(|&alpha| alpha < self.beta);
        below.chain([self.beta]).collect()
    }

    fn search(&self, query: &Query<'_>) -> Vec<Stage> {
        let mut trace = Vec::new();
        for alpha in self.alphas(query) {
            if alpha.get() < 0.5 && alpha < self.beta {
                continue;
            }
            let stage = self.stage(query, alpha);
            let is_clear = (stage.decisions.iter()).any(|one| one.action != Region::Boundary);
            trace.push(stage);
            if is_clear {
                break;
            }
        }
        trace
    }

    /// The subconcept in which accepting and rejecting differ most. Ties go to the first.
    fn suggest(
        &self,
        query: &Query<'_>,
        alpha: Share,
        deferred: &[&Histogram],
        further: &[usize],
    ) -> Vec<Option<Suggestion>> {
        let needed = [alpha, self.beta].map(|share| share.ceil_of(query.conditions.len() + 2));
        let of_decision = |histogram: &&Histogram| {
            let grown = needed.map(|count| grown_extents(query, histogram, count, further));
            let subconcepts = further.iter().enumerate().map(|(at, &attribute)| {
                (
                    attribute,
                    self.of_concept(histogram, [grown[0][at], grown[1][at]]),
                )
            });
            let clear = subconcepts.filter(|(_, decision)| decision.action != Region::Boundary);
            let (attribute, decision) =
                least(clear, |(_, decision)| -decision.gain().abs()).next()?;
            Some(Suggestion {
                attribute,
                evidence: decision.evidence,
                action: Some(decision.action),
            })
        };
        deferred.iter().map(of_decision).collect()
    }
}

/// For each of `further`, the objects that have `needed` of the conditions, the decision attribute
/// and that attribute. It brings in the members that were two conditions short, and the others
/// that were one short.
fn grown_extents(
    query: &Query<'_>,
    histogram: &Histogram,
    needed: usize,
    further: &[usize],
) -> Vec<Evidence> {
    // A count below 0 wraps to one that no object has.
    let [one_short, two_short] = [1, 2].map(|by| query.matches.exactly(needed.wrapping_sub(by)));
    let all = overlaps(query.context, &one_short, further).having;
    let [already_in, members] = [one_short, two_short].map(|objects| {
        query
            .member_overlaps(&objects, histogram.attribute, further)
            .having
    });
    let extent = |at: usize| {
        histogram.at_least_with_decision(needed).plus(Evidence {
            support: members[at] + all[at] - already_in[at],
            members: members[at],
        })
    };
    (0..further.len()).map(extent).collect()
}
