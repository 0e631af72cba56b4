//! What a [`Recommender`](crate::Recommender) answers.

use std::fmt;

use crate::{Degree, ExpectedLosses, Losses, Region, Share};

/// The answer to one query.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Recommendation {
    /// The α at which the decisions were taken.
    pub alpha: Share,
    /// One decision for each decision attribute: those accepted, those deferred and those
    /// rejected, each by falling [`estimate`](Decision::estimate), or under the regional rule by
    /// falling [`gain`](Decision::gain). Ties keep the order they were asked in.
    pub decisions: Vec<Decision>,
    /// Every α that was tried, in order. The last is [`alpha`](Self::alpha).
    pub trace: Vec<Stage>,
}

/// The decisions at one α.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Stage {
    /// The share of the intent that an object must have.
    pub alpha: Share,
    /// The number of attributes that α is a share of: the conditions, and under the regional rule
    /// the decision attribute too.
    pub intent_size: usize,
    /// The decisions, in the order in which they were asked for, and without suggestions.
    pub decisions: Vec<Decision>,
}

/// What to do about one decision attribute, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Decision {
    /// The decision attribute.
    pub attribute: usize,
    /// Accept, defer or reject: see [`Region::action`].
    pub action: Region,
    /// Why.
    pub reason: Reason,
    /// The objects that the decision rests on: the upper extent at its α.
    pub evidence: Evidence,
    /// The objects that have every condition.
    pub exact: Evidence,
    /// The chance of the attribute, for ranking. It starts at the share among all objects, and the
    /// objects with at least 1, 2, 3 … of the conditions each move it, the more the more they are.
    pub estimate: f64,
    /// What each action costs. The Bayes rule has no losses where no object matches.
    pub losses: Option<ExpectedLosses>,
    /// For a deferral, the further attribute that would help most, if any would.
    pub suggestion: Option<Suggestion>,
}

impl Decision {
    /// How much less accepting costs than rejecting.
    pub fn gain(&self) -> f64 {
        self.losses.map_or(0.0, |cost| cost.reject - cost.accept)
    }
}

/// Why an action was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Reason {
    /// The action has the least expected loss.
    Cheapest,
    /// Few objects have every condition, but all that lack one condition lead to this action.
    NearMatchesAgree,
    /// Few objects have every condition, and the near matches lead to different actions.
    NearMatchesDiffer,
    /// Few objects have all of many conditions, but the nearest matches lead to this action, and
    /// so do the objects that share the most telling conditions.
    ViewsAgree,
    /// The nearest matches lead to one action, and the most telling conditions to another.
    ViewsDiffer,
    /// Too few objects match.
    TooFewObjects,
    /// Under the regional rule, accepting and rejecting cost the same.
    Tie,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cheapest => "it costs least",
            Self::NearMatchesAgree => "few exact matches, but the near ones agree",
            Self::NearMatchesDiffer => "few exact matches, and the near ones differ",
            Self::ViewsAgree => "the nearest matches and the most telling conditions agree",
            Self::ViewsDiffer => "the nearest matches and the most telling conditions differ",
            Self::TooFewObjects => "too few objects match",
            Self::Tie => "accepting and rejecting cost the same",
        })
    }
}

/// A further attribute to look for, and what finding it would mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Suggestion {
    /// The attribute.
    pub attribute: usize,
    /// Under the Bayes rule, the objects of the deferral that have the attribute. Under the
    /// regional rule, the upper extent of the subconcept.
    pub evidence: Evidence,
    /// What the rule would say with the attribute as a further condition, where these objects
    /// settle that.
    pub action: Option<Region>,
}

/// A set of objects, as far as a decision is concerned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Evidence {
    /// How many objects there are.
    pub support: usize,
    /// How many of them have the decision attribute.
    pub members: usize,
}

impl Evidence {
    /// The share of the objects that have the decision attribute, if there are any objects.
    pub fn probability(self) -> Option<Degree> {
        (self.support > 0).then(|| Degree::saturating(self.members as f64 / self.support as f64))
    }

    /// The mean cost of putting these objects into `region`, and 0 if there are none.
    pub(super) fn mean_loss(self, losses: Losses, region: Region) -> f64 {
        (self.probability()).map_or(0.0, |probability| losses.expected_in(region, probability))
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            support: self.support + other.support,
            members: self.members + other.members,
        }
    }

    /// What is left without a subset.
    pub(super) fn minus(self, subset: Self) -> Self {
        Self {
            support: self.support - subset.support,
            members: self.members - subset.members,
        }
    }
}
