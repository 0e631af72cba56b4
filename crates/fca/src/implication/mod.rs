//! Implications between attributes, and association rules.

mod basis;
mod columns;
mod found;
mod search;
mod set;
#[cfg(test)]
mod tests;
mod waiting;
mod words;

use std::cmp::{Ordering, Reverse};

pub use self::basis::Basis;
pub use self::set::Implications;
use crate::{Context, Result};

/// "Objects that have the premise have the conclusion", with how well a context bears that out.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Implication {
    /// Attributes, in increasing order.
    pub premise: Vec<usize>,
    /// Attributes outside the premise, in increasing order.
    pub conclusion: Vec<usize>,
    /// How many objects have both the premise and the conclusion.
    pub support: usize,
    /// The share of the objects with the premise that have the conclusion, and 1 if there are none.
    pub confidence: f64,
}

impl Implication {
    /// An implication that is stated, not measured: its support is 0 and its confidence 1.
    pub fn new(
        premise: impl IntoIterator<Item = usize>,
        conclusion: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut implication = Self {
            premise: premise.into_iter().collect(),
            conclusion: conclusion.into_iter().collect(),
            support: 0,
            confidence: 1.0,
        };
        implication.tidy();
        implication
    }

    /// The same implication with the support and confidence that it has in `context`.
    pub fn measured(&self, context: &Context) -> Result<Self> {
        let covered = context.extent_of(self.premise.iter().copied())?.len();
        let support = covered - self.counterexamples(context)?.len();
        let confidence = match covered {
            0 => 1.0,
            _ => support as f64 / covered as f64,
        };
        Ok(Self {
            support,
            confidence,
            ..self.clone()
        })
    }

    /// The objects that have the premise and lack some of the conclusion. The implication holds in
    /// `context` if there are none.
    pub fn counterexamples(&self, context: &Context) -> Result<Vec<usize>> {
        let mut objects = context.extent_of(self.premise.iter().copied())?;
        let concluding = context.extent_of(self.conclusion.iter().copied())?;
        objects.retain(|object| concluding.binary_search(object).is_err());
        Ok(objects)
    }

    fn tidy(&mut self) {
        for side in [&mut self.premise, &mut self.conclusion] {
            side.sort_unstable();
            side.dedup();
        }
        let premise = &self.premise;
        (self.conclusion).retain(|attribute| premise.binary_search(attribute).is_err());
    }

    fn listing_order(&self, other: &Self) -> Ordering {
        let rank = |each: &Self| (Reverse(each.support), each.premise.len());
        (rank(self).cmp(&rank(other)))
            .then_with(|| self.premise.cmp(&other.premise))
            .then_with(|| self.conclusion.cmp(&other.conclusion))
    }
}
