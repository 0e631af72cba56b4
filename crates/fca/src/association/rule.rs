//! One association rule, and the orders in which rules are listed.

use std::fmt;
use std::ops::Deref;

use crate::Implication;

/// How often a search of pure noise may call any of its rules significant.
const FALSE_ALARMS: f64 = 0.05;

/// "Objects that have the premise tend to have the conclusion", which is one attribute.
///
/// It reads as an [`Implication`], which has the two sides, the support and the confidence.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct AssociationRule {
    /// The rule with its support and confidence.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub implication: Implication,
    /// The confidence over the conclusion's share of all objects. At 1 the premise tells nothing.
    pub lift: f64,
    /// Whether the lift is further above 1 than chance explains, given how many rules were tried.
    /// Among independent attributes, at most one search in twenty finds any such rule.
    pub significant: bool,
}

impl AssociationRule {
    /// What each of `tried` rules must reach, so that their chances sum to [`FALSE_ALARMS`].
    pub(super) fn bar(tried: f64) -> f64 {
        (tried / FALSE_ALARMS).ln()
    }

    /// A rule that is significant if n·D reaches `bar`. If the conclusion is independent of a
    /// premise with n objects, a confidence this high has a chance of at most exp(−n·D), where D
    /// is its Kullback–Leibler divergence from the base rate (Hoeffding, 1963).
    pub(super) fn new(implication: Implication, lift: f64, bar: f64) -> Self {
        let (share, base) = (implication.confidence, implication.confidence / lift);
        let term = |p: f64, q: f64| if p > 0.0 { p * (p / q).ln() } else { 0.0 };
        let divergence = term(share, base) + term(1.0 - share, 1.0 - base);
        let objects = implication.support as f64 / share;
        let significant = lift > 1.0 && objects * divergence >= bar;
        Self {
            implication,
            lift,
            significant,
        }
    }
}

impl Deref for AssociationRule {
    type Target = Implication;

    fn deref(&self) -> &Implication {
        &self.implication
    }
}

impl fmt::Display for AssociationRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.implication.fmt(f)
    }
}

/// The measure by which rules are listed, from the greatest. Ties go to the greater support, the
/// shorter premise, and then the earlier attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleOrder {
    /// How much likelier the premise makes the conclusion.
    #[default]
    Lift,
    /// How often the rule is right.
    Confidence,
    /// How many objects bear it out.
    Support,
}
