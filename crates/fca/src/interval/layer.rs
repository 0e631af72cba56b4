//! The intents of one size that a search has examined.

use rayon::prelude::*;

use super::matches::Matches;
use crate::{Context, Interval};

/// Intents of one size, each with the size of its extent at every threshold.
///
/// The dropped intents stay, since they can come back when α or β moves.
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub(super) size: usize,
    /// `size` attributes for each intent, in the order in which the search added them.
    intents: Vec<u32>,
    /// For each intent, how many objects have at least 0, 1 … `size` of its attributes.
    supports: Vec<u32>,
    /// The intents that are concepts.
    pub(super) kept: Vec<usize>,
}

impl Layer {
    pub(super) fn new(size: usize) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    pub(super) fn len(&self) -> usize {
        self.supports.len() / (self.size + 1)
    }

    pub(super) fn intent(&self, at: usize) -> impl Iterator<Item = usize> {
        let attributes = self.intents[at * self.size..][..self.size].iter();
        attributes.map(|&attribute| attribute as usize)
    }

    /// How many objects have at least `count` attributes of an intent.
    pub(super) fn support(&self, at: usize, count: usize) -> usize {
        self.supports[at * (self.size + 1) + count] as usize
    }

    /// Adds one intent of this layer's size.
    pub(super) fn push(&mut self, context: &Context, intent: &[usize]) {
        let counts = Matches::new(context, intent).tabulate(&[]);
        self.push_counted(intent.iter().copied(), |count| counts[count].size);
    }

    /// Adds a classical concept. Only its full matches are known, so α and β must stay 1.
    pub(super) fn push_classical(&mut self, intent: &[usize], support: usize) {
        let size = self.size;
        self.kept.push(self.len());
        self.push_counted(intent.iter().copied(), |count| {
            if count == size { support } else { 0 }
        });
    }

    /// Adds `parent` with each of `further` in turn. One pass over the objects counts them all.
    pub(super) fn push_children(&mut self, context: &Context, parent: &[usize], further: &[usize]) {
        let table = Matches::new(context, parent).tabulate(further);
        for (at, &attribute) in further.iter().enumerate() {
            self.push_counted(parent.iter().copied().chain([attribute]), |count| {
                let stay = table.get(count).map_or(0, |row| row.size - row.having[at]);
                stay + count
                    .checked_sub(1)
                    .map_or(0, |below| table[below].having[at])
            });
        }
    }

    fn push_counted(
        &mut self,
        intent: impl Iterator<Item = usize>,
        with_exactly: impl Fn(usize) -> usize,
    ) {
        // Both fit, since no side of a context is longer than `Context::MAX_SIDE`.
        self.intents.extend(intent.map(|at| at as u32));
        let (start, mut sum) = (self.supports.len(), 0);
        self.supports.resize(start + self.size + 1, 0);
        for (count, support) in self.supports[start..].iter_mut().enumerate().rev() {
            sum += with_exactly(count);
            *support = sum as u32;
        }
    }

    pub(super) fn append(&mut self, other: Self) {
        self.intents.extend(other.intents);
        self.supports.extend(other.supports);
    }

    /// Keeps the intents that are not empty, have enough support, and are not made redundant by
    /// one of `conditions`.
    pub(super) fn select_concepts(
        &mut self,
        context: &Context,
        interval: Interval,
        min_support: usize,
        conditions: &[usize],
    ) {
        let [upper, lower] = interval.needed(self.size);
        let scratch = || {
            (
                interval.redundancy(context, self.size, conditions),
                Vec::new(),
            )
        };
        self.kept = (0..self.len())
            .into_par_iter()
            .filter(|&at| self.support(at, upper) > 0 && self.support(at, lower) >= min_support)
            .map_init(scratch, |(redundancy, intent), at| {
                intent.clear();
                intent.extend(self.intent(at));
                (!redundancy.holds_for(intent)).then_some(at)
            })
            .flatten_iter()
            .collect();
    }
}
