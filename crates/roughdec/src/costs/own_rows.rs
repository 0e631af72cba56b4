//! The cheapest action for each class of a table.

use fuzzy_core::Degree;

use super::bill::Bill;
use super::choice::{Choice, Chooser, Costs};
use crate::outcomes::rate;
use crate::{DecisionTable, Regions, Result};

/// The cheapest action for every row of a table, by the shares of the outcomes in its class. Like
/// [`Regions`], these are facts about the table's own rows.
#[derive(Clone, Debug)]
pub struct ClassChoices {
    chooser: Chooser,
    class_of_row: Vec<u32>,
    /// For each class, the objects with each outcome.
    counts: Vec<Vec<u64>>,
}

impl Costs {
    /// Chooses for the table's own rows. Those whose decision is missing count nowhere.
    ///
    /// # Errors
    ///
    /// Those of [`DecisionTable::check`] and of [`for_decision`](Self::for_decision).
    pub fn own_rows(&self, table: &DecisionTable) -> Result<ClassChoices> {
        table.check()?;
        let (chooser, labels) = (self.for_decision(table.decision())?, table.labels());
        let mut counts = vec![vec![0; chooser.outcome_count()]; labels.count];
        for (row, outcome) in table.decisions().codes.iter().enumerate() {
            if let Some(count) = counts[labels.of_row[row] as usize].get_mut(outcome as usize) {
                *count += table.count(row);
            }
        }
        Ok(ClassChoices {
            chooser,
            class_of_row: labels.of_row,
            counts,
        })
    }
}

impl ClassChoices {
    /// For each row, the choice, the share of each outcome in its class, and the size of that class.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (Choice, Vec<Degree>, u64)> {
        self.class_of_row.iter().map(|&class| {
            let counts = &self.counts[class as usize];
            let size = counts.iter().sum();
            let shares = counts
                .iter()
                .map(|&count| Degree::saturating(rate(count, size)));
            (self.chooser.by_counts(counts), shares.collect(), size)
        })
    }

    /// What these choices cost on the rows that they were made from.
    pub fn bill(&self) -> Bill {
        self.bill_by(|counts| self.chooser.by_counts(counts).action)
    }

    /// What they cost for each object, where those of [small](Regions::LEAST_EVIDENCE) classes count
    /// as getting the action that is [best for all](Bill::best_for_all).
    pub fn mean_cost(&self) -> f64 {
        let for_all = self.bill().best_for_all().action;
        let action = |counts: &[u64]| match counts.iter().sum::<u64>() < Regions::LEAST_EVIDENCE {
            true => for_all,
            false => self.chooser.by_counts(counts).action,
        };
        self.bill_by(action).mean_cost()
    }

    fn bill_by(&self, action: impl Fn(&[u64]) -> usize) -> Bill {
        let mut bill = Bill::new(&self.chooser);
        for counts in &self.counts {
            let action = action(counts);
            (counts.iter().enumerate())
                .for_each(|(outcome, &count)| bill.add(action, outcome, count));
        }
        bill
    }
}
