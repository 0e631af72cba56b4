//! The packed table of collected concepts.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Concept, Found};
use crate::Context;
use crate::context::sets::{Set, Sets};

/// Intents with their supports.
pub(crate) struct Store {
    context: Context,
    supports: Vec<u32>,
    intents: Sets,
}

impl Store {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            supports: Vec::new(),
            intents: Sets::new(context.attribute_count()),
        }
    }

    pub(super) fn push(&mut self, concept: &Found) {
        self.supports.push(concept.support() as u32);
        self.intents.push(concept.unordered_intent());
    }

    pub(crate) fn len(&self) -> usize {
        self.supports.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.intents.bytes()
    }

    pub(crate) fn context(&self) -> &Context {
        &self.context
    }

    pub(crate) fn support(&self, index: usize) -> usize {
        self.supports[index] as usize
    }

    pub(crate) fn intent(&self, index: usize) -> Set<'_> {
        self.intents.get(index)
    }

    /// The concepts in the canonical order.
    pub(super) fn sorted(self) -> Self {
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.sort_unstable_by(|&a, &b| {
            let by_support = self.supports[b].cmp(&self.supports[a]);
            by_support.then_with(|| self.intent(a).iter().cmp(self.intent(b).iter()))
        });
        let mut sorted = Self::new(&self.context);
        for index in order {
            sorted.supports.push(self.supports[index]);
            sorted.intents.push(self.intent(index).iter());
        }
        sorted
    }

    /// Where a concept stands in a sorted store, or would stand.
    pub(crate) fn position(&self, support: usize, intent: &[usize]) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            let order = Reverse(self.support(middle))
                .cmp(&Reverse(support))
                .then_with(|| self.intent(middle).iter().cmp(intent.iter().copied()));
            if order.is_lt() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    pub(crate) fn concepts(self: &Arc<Self>) -> Vec<Concept> {
        (0..self.len())
            .map(|index| Concept {
                store: Arc::clone(self),
                index,
            })
            .collect()
    }
}
