//! Fitting a classifier, by whichever method.

use fuzzy_core::{Progress, Share, Thresholds};

use super::fitted::Classifier;
use super::model::Model;
use crate::bound::{self, ErrorBound};
use crate::ensemble::Ensemble;
use crate::scores::Calibration;
use crate::tree::Tree;
use crate::{Attribute, DecisionTable, Method, Result, ThreeWay};

impl ThreeWay {
    /// Learns to decide new rows from those of `table` that have a decision. The result depends
    /// neither on their order nor on the number of threads.
    ///
    /// With a target among more than two decision values, only that one is learnt.
    ///
    /// # Errors
    ///
    /// - [`Error::Certainty`](crate::Error::Certainty) under Pawlak's thresholds.
    /// - [`Error::Value`](crate::Error::Value) for a bound on the error of 0, or of 1/2 or more.
    /// - [`Error::UnknownDecision`](crate::Error::UnknownDecision) if the decision lacks the target.
    /// - [`Error::Empty`](crate::Error::Empty) if no row has a decision.
    /// - With [`Method::Scores`], if the table has other attributes than one of numbers.
    /// - Those of [`DecisionTable::check`].
    pub fn fit(&self, table: &DecisionTable) -> Result<Classifier> {
        self.fit_with_progress(table, Progress::default())
    }

    /// [`fit`](Self::fit), with a callback that follows the work and can stop it.
    ///
    /// # Errors
    ///
    /// Those of `fit`, and [`Error::Stopped`](crate::Error::Stopped).
    pub fn fit_with_progress(
        &self,
        table: &DecisionTable,
        progress: Progress<'_>,
    ) -> Result<Classifier> {
        let table = table.for_learning()?;
        let target = self.target_in(table.decision())?;
        match self.max_error {
            Some(max_error) => self.fit_within(max_error, &table, target, progress),
            None => {
                self.refuse_certainty()?;
                self.learn(&table, target, progress)
            }
        }
    }

    /// Finds the thresholds on objects that the model has not seen, so they hold for that very model.
    fn fit_within(
        &self,
        max_error: Share,
        table: &DecisionTable,
        target: Option<usize>,
        progress: Progress<'_>,
    ) -> Result<Classifier> {
        let held_out_share = bound::held_out_share(max_error, table.object_count())?;
        // Scores come from a model that has seen none of the rows, and calibration keeps their order.
        let (known, held_out) = match self.method {
            Method::Scores => (table.clone(), table.clone()),
            _ => table.split(held_out_share, 0),
        };
        let mut classifier = self.learn(&known.for_learning()?, target, progress)?;
        let evaluation = classifier.evaluate(&held_out)?;
        let decidable = evaluation
            .tallies
            .iter()
            .filter(|((_, is_known), _)| *is_known);
        let objects: Vec<_> = decidable.map(|(&(p, _), &tally)| (p, tally)).collect();
        let thresholds = bound::thresholds(&objects, max_error.get())?;
        classifier.three_way.thresholds = thresholds;
        let held_out = evaluation.outcomes_at(thresholds);
        classifier.bound = Some(ErrorBound {
            max_error,
            held_out,
        });
        Ok(classifier)
    }

    fn learn(
        &self,
        table: &DecisionTable,
        target: Option<usize>,
        progress: Progress<'_>,
    ) -> Result<Classifier> {
        let only = match table.decision().values().len() {
            1 => Some(0),
            2 => None,
            _ => target,
        };
        let (model, order) = match self.method {
            Method::Ensemble => {
                let (ensemble, order) = Ensemble::fit(table, only, progress)?;
                (Model::Ensemble(ensemble), order)
            }
            Method::Rules => {
                let thresholds = Some(self.thresholds).filter(|&own| own != Thresholds::PAWLAK);
                let (tree, order) = Tree::fit(table, only, target, thresholds);
                (Model::Rules(tree), order)
            }
            Method::Scores => (Model::Scores(Calibration::fit(table, only)?), vec![0]),
        };
        let attribute = |&index: &usize| Attribute::clone(&table.conditions()[index].attribute);
        Ok(Classifier {
            three_way: self.settled(),
            target,
            names: table
                .attributes()
                .map(|attribute| attribute.name().to_owned())
                .collect(),
            attributes: order.iter().map(attribute).collect(),
            order,
            decision: table.decision().clone(),
            only,
            model,
            bound: None,
        })
    }
}
