//! Costs, with the probabilities of a classifier.

use fuzzy_core::{Share, Thresholds};

use super::bill::Bill;
use super::choice::{Chooser, Costs};
use crate::{Classifier, DecisionTable, HoldOut, Result, ThreeWay};

impl Costs {
    /// Fits a classifier to all outcomes. Its own verdicts take the likeliest if that is likelier
    /// than not; for the actions, use [`for_classifier`](Self::for_classifier).
    ///
    /// # Errors
    ///
    /// Those of [`for_decision`](Self::for_decision) and of [`ThreeWay::fit`].
    pub fn fit(&self, table: &DecisionTable) -> Result<Classifier> {
        self.for_decision(table.decision())?;
        ThreeWay::new(Thresholds::two_way(Share::new(1, 2)?)).fit(table)
    }

    /// What chooses by the [probabilities](Classifier::probabilities) of a classifier.
    ///
    /// # Errors
    ///
    /// [`Error::OtherTarget`](crate::Error::OtherTarget) if it was fitted to one of several
    /// outcomes, and those of [`for_decision`](Self::for_decision).
    pub fn for_classifier(&self, classifier: &Classifier) -> Result<Chooser> {
        classifier.require_all_values()?;
        self.for_decision(classifier.decision())
    }

    /// Chooses for the rows of another table, and sets the actions against their outcomes.
    ///
    /// # Errors
    ///
    /// Those of [`for_classifier`](Self::for_classifier) and of [`Classifier::evaluate`], and
    /// [`Error::ForeignDecisions`](crate::Error::ForeignDecisions) for any outcome that the
    /// classifier has never met.
    pub fn evaluate(&self, classifier: &Classifier, table: &DecisionTable) -> Result<Bill> {
        let mut bill = Bill::new(&self.for_classifier(classifier)?);
        add(&mut bill, classifier, table).map(|()| bill)
    }

    /// Fits and chooses once for each split of `hold_out`, and pools the bills.
    ///
    /// # Errors
    ///
    /// Those of [`fit`](Self::fit) and of [`HoldOut::evaluate`].
    pub fn hold_out(&self, hold_out: HoldOut<'_>, table: &DecisionTable) -> Result<Bill> {
        let mut bill = Bill::new(&self.for_decision(table.decision())?);
        hold_out.each_split(table, |known, held_out| {
            add(&mut bill, &self.fit(known)?, held_out)
        })?;
        Ok(bill)
    }
}

fn add(bill: &mut Bill, classifier: &Classifier, table: &DecisionTable) -> Result<()> {
    let (_, unseen) = classifier.each_estimate(table, |estimate, outcome, objects| {
        let action = bill
            .chooser
            .cheapest(estimate.probabilities.iter().copied())
            .action;
        if let Some(outcome) = outcome {
            bill.add(action, outcome, objects);
        }
    })?;
    let decision = classifier.decision();
    unseen
        .get(decision.name())
        .map_or(Ok(()), |unseen| Err(unseen.foreign_to(decision)))
}
