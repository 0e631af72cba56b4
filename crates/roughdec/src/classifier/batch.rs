//! Deciding many new rows, and saying why.

use std::collections::BTreeMap;
use std::mem::take;

use fuzzy_core::Degree;
use fuzzy_core::column::CodeCache;
use rayon::prelude::*;

use super::fitted::Classifier;
use super::unseen::Unseen;
use crate::estimate::{Estimate, Readings};
use crate::table::Reading;
use crate::{Cell, Error, Result, Value, Verdict};

/// A row's explanation has at most this many attributes.
const MOST_INFLUENCES: usize = 3;

/// Collects new rows and decides them together, on all threads. That is many times as fast as
/// [`Classifier::predict`], and gives the same verdicts.
///
/// ```
/// use roughdec::{Batch, DecisionTable, Schema, ThreeWay};
///
/// let rows = (20..80).map(|age| [age, age % 7, i32::from(age >= 65)]);
/// let table = DecisionTable::from_rows(&Schema::new(["age", "weekday"], "retired")?, rows)?;
/// let classifier = ThreeWay::from_losses("0,2,6,8,2,0".parse()?).target(1).fit(&table)?;
///
/// let mut batch = Batch::new(&classifier).explained()?;
/// batch.add(&[75, 3])?;
/// let why = batch.decide()[0].influences[0];
/// assert!(why.attribute == "age" && why.change > 0.5);
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<'c> {
    classifier: &'c Classifier,
    rows: Readings,
    caches: Vec<CodeCache>,
    explains: bool,
    unseen: BTreeMap<String, Unseen>,
}

/// All that a classifier says of one new row.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Prediction<'c> {
    /// The decision on the row.
    pub verdict: Verdict<'c>,
    /// The probability of each decision value. It is empty for a model that was fitted to one of
    /// several values.
    pub probabilities: Vec<Degree>,
    /// In an [explained](Batch::explained) batch, the three attributes that moved the verdict's
    /// probability most, the strongest first.
    pub influences: Vec<Influence<'c>>,
}

/// What one attribute does to a row's probability.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Influence<'c> {
    /// The attribute's name.
    pub attribute: &'c str,
    /// The row's probability, less what it would be if the attribute's value were not known.
    pub change: f64,
}

impl<'c> Batch<'c> {
    /// A batch of no rows.
    pub fn new(classifier: &'c Classifier) -> Self {
        Self {
            classifier,
            rows: Readings::default(),
            caches: vec![CodeCache::default(); classifier.order.len()],
            explains: false,
            unseen: BTreeMap::new(),
        }
    }

    /// Gives each prediction its [influences](Prediction::influences).
    ///
    /// # Errors
    ///
    /// [`Error::Unexplained`] for any model but the default one.
    pub fn explained(mut self) -> Result<Self> {
        self.classifier.model.ensemble().ok_or(Error::Unexplained)?;
        self.explains = true;
        Ok(self)
    }

    /// Adds a row, which has a cell for each of the fitted table's attributes.
    ///
    /// # Errors
    ///
    /// Those of [`Classifier::predict`]. A row that fails leaves no trace.
    pub fn add(&mut self, cells: &[impl Cell]) -> Result<()> {
        let classifier = self.classifier;
        let row = classifier.read(cells, &mut self.caches)?;
        for (attribute, (&reading, &column)) in row.iter().zip(&classifier.order).enumerate() {
            if classifier.is_unseen(attribute, reading) {
                let value = Value::as_written(&cells[column]);
                Unseen::count(&mut self.unseen, &classifier.names[column], value, 1);
            }
        }
        self.rows.push(row);
        Ok(())
    }

    /// Whether more rows would only take more memory. A stream should be [decided](Self::decide)
    /// at this point.
    pub fn is_full(&self) -> bool {
        self.rows.len() >= self.classifier.batch_size()
    }

    /// Decides the rows that have been added, in their order, and empties the batch.
    pub fn decide(&mut self) -> Vec<Prediction<'c>> {
        let (classifier, rows) = (self.classifier, take(&mut self.rows));
        let knows_all = classifier.require_all_values().is_ok();
        let prediction = |(row, estimate): (usize, Estimate)| Prediction {
            verdict: classifier.verdict(&estimate),
            influences: self.influences(rows.row(row), &estimate),
            probabilities: match knows_all {
                true => estimate
                    .probabilities
                    .into_iter()
                    .map(Degree::saturating)
                    .collect(),
                false => Vec::new(),
            },
        };
        classifier
            .estimates(&rows)
            .into_par_iter()
            .enumerate()
            .map(prediction)
            .collect()
    }

    /// By attribute, the values that no training row had, among all rows that were ever added.
    pub fn unseen(&self) -> &BTreeMap<String, Unseen> {
        &self.unseen
    }

    fn influences(&self, row: &[Reading], estimate: &Estimate) -> Vec<Influence<'c>> {
        let classifier = self.classifier;
        let Some(ensemble) = classifier.model.ensemble().filter(|_| self.explains) else {
            return Vec::new();
        };
        let changes = ensemble.influences(row, classifier.in_question(estimate).1);
        let mut influences: Vec<Influence<'c>> = (classifier.attributes().zip(changes))
            .filter(|&(_, change)| change != 0.0)
            .map(|(attribute, change)| Influence {
                attribute: attribute.name(),
                change,
            })
            .collect();
        influences.sort_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
        influences.truncate(MOST_INFLUENCES);
        influences
    }
}
