//! The best rules so far, held compactly. Sorting and freeing whole rules, which own their lists,
//! would take longer than finding them.

use std::cmp::{Ordering, Reverse};

use rayon::prelude::*;

use super::rule::{AssociationRule, RuleOrder};
use crate::{Context, Implication};

/// A rule whose premise stands in [`Ranking::premises`].
#[derive(Clone, Copy)]
struct Entry {
    /// The measure that rules are listed by. Floats that are not negative sort as their bits do.
    measure: u64,
    start: usize,
    support: u32,
    size: u32,
    conclusion: u32,
    /// How many objects have the premise.
    covered: u32,
}

impl Entry {
    fn premise<'a>(&self, premises: &'a [u32]) -> &'a [u32] {
        &premises[self.start..][..self.size as usize]
    }

    fn key(&self) -> (Reverse<u64>, Reverse<u32>, u32) {
        (Reverse(self.measure), Reverse(self.support), self.size)
    }

    fn compare(&self, other: &Self, premises: &[u32]) -> Ordering {
        let sides = |one: &Self| (one.premise(premises), one.conclusion);
        (self.key().cmp(&other.key())).then_with(|| sides(self).cmp(&sides(other)))
    }
}

pub(super) struct Ranking<'a> {
    context: &'a Context,
    /// How many objects each attribute has.
    supports: &'a [usize],
    order: RuleOrder,
    top: usize,
    entries: Vec<Entry>,
    premises: Vec<u32>,
}

impl<'a> Ranking<'a> {
    pub(super) fn new(
        context: &'a Context,
        supports: &'a [usize],
        order: RuleOrder,
        top: usize,
    ) -> Self {
        Self {
            context,
            supports,
            order,
            top,
            entries: Vec::new(),
            premises: Vec::new(),
        }
    }

    /// Adds the rules from a premise of `covered` objects, each as its conclusion and support.
    /// Returns how many they are. No side of a context is too long for a `u32`.
    pub(super) fn add(
        &mut self,
        premise: &[usize],
        covered: usize,
        rules: impl Iterator<Item = (usize, usize)>,
    ) -> usize {
        let (start, before) = (self.premises.len(), self.entries.len());
        for (conclusion, support) in rules {
            let mut entry = Entry {
                measure: 0,
                start,
                support: support as u32,
                size: premise.len() as u32,
                conclusion: conclusion as u32,
                covered: covered as u32,
            };
            entry.measure = match self.order {
                RuleOrder::Lift => self.lift(&entry).to_bits(),
                RuleOrder::Confidence => (support as f64 / covered as f64).to_bits(),
                RuleOrder::Support => 0,
            };
            self.entries.push(entry);
        }
        let added = self.entries.len() - before;
        if added > 0 {
            self.premises.extend(premise.iter().map(|&at| at as u32));
            self.premises[start..].sort_unstable();
        }
        if self.entries.len() / 2 > self.top {
            self.keep_top();
        }
        added
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        let shift = self.premises.len();
        let shifted = |entry: Entry| Entry {
            start: entry.start + shift,
            ..entry
        };
        self.entries.extend(other.entries.into_iter().map(shifted));
        self.premises.extend(other.premises);
        self.keep_top();
        self
    }

    /// The rules in order, as some of the `tried` ones.
    pub(super) fn into_rules(mut self, tried: f64) -> Vec<AssociationRule> {
        self.keep_top();
        self.entries
            .par_sort_unstable_by(|a, b| a.compare(b, &self.premises));
        let bar = AssociationRule::bar(tried);
        let rule = |entry: &Entry| {
            let implication = Implication {
                premise: entry
                    .premise(&self.premises)
                    .iter()
                    .map(|&at| at as usize)
                    .collect(),
                conclusion: vec![entry.conclusion as usize],
                support: entry.support as usize,
                confidence: f64::from(entry.support) / f64::from(entry.covered),
                context: Some(self.context.clone()),
            };
            AssociationRule::new(implication, self.lift(entry), bar)
        };
        self.entries.iter().map(rule).collect()
    }

    /// It takes one division, so that equal lifts are equal floats.
    fn lift(&self, entry: &Entry) -> f64 {
        (f64::from(entry.support) * self.context.object_count() as f64)
            / (f64::from(entry.covered) * self.supports[entry.conclusion as usize] as f64)
    }

    fn keep_top(&mut self) {
        if self.entries.len() <= self.top {
            return;
        }
        let premises = std::mem::take(&mut self.premises);
        self.entries
            .select_nth_unstable_by(self.top, |a, b| a.compare(b, &premises));
        self.entries.truncate(self.top);
        for entry in &mut self.entries {
            let start = self.premises.len();
            self.premises.extend(entry.premise(&premises));
            entry.start = start;
        }
    }
}
