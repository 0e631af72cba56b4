//! What the actions taken for some objects turned out to cost.

use super::choice::{Choice, Chooser};

/// The actions taken for some objects, set against their outcomes.
#[derive(Clone, Debug, PartialEq)]
pub struct Bill {
    pub(super) chooser: Chooser,
    /// For each action, the objects with each outcome.
    counts: Vec<Vec<u64>>,
}

impl Bill {
    pub(super) fn new(chooser: &Chooser) -> Self {
        Self {
            chooser: chooser.clone(),
            counts: vec![vec![0; chooser.outcome_count()]; chooser.costs.len()],
        }
    }

    pub(super) fn add(&mut self, action: usize, outcome: usize, objects: u64) {
        self.counts[action][outcome] += objects;
    }

    /// How many objects each action was taken for.
    pub fn sizes(&self) -> Vec<u64> {
        self.counts
            .iter()
            .map(|counts| counts.iter().sum())
            .collect()
    }

    /// What the actions cost, for each object.
    pub fn mean_cost(&self) -> f64 {
        let objects = self.sizes().iter().sum::<u64>().max(1) as f64;
        let cells = self
            .counts
            .iter()
            .flatten()
            .zip(self.chooser.costs.iter().flatten());
        cells
            .map(|(&count, cost)| count as f64 / objects * cost)
            .sum()
    }

    /// The cheapest way to treat all these objects alike. Attributes help only if they beat it.
    pub fn best_for_all(&self) -> Choice {
        let total = |outcome| {
            self.counts
                .iter()
                .map(|counts: &Vec<u64>| counts[outcome])
                .sum()
        };
        self.chooser.by_counts(&Vec::from_iter(
            (0..self.chooser.outcome_count()).map(total),
        ))
    }
}
