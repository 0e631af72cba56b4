//! A fitted model, with what it takes to read new rows and to decide them.

use std::ops::Range;

use fuzzy_core::column::CodeCache;
use fuzzy_core::{Degree, Region};

use super::model::Model;
use crate::ensemble::Ensemble;
use crate::error::check_length;
use crate::estimate::{Estimate, Readings, likeliest};
use crate::table::Reading;
use crate::{Attribute, Cell, Error, ErrorBound, Grouping, Result, Schema, ThreeWay, Verdict};

/// A three-way classifier, made by [`ThreeWay::fit`].
///
/// By the default [method](crate::Method), its probabilities come from logistic regression and
/// boosted trees, which are weighed against each other on held-out rows. There is nothing to tune.
/// It holds none of the rows that it was fitted to, and with the `serde` feature it can be stored.
///
/// ```
/// use roughdec::{DecisionTable, Region, Schema, ThreeWay};
///
/// let rows = (20..80).map(|age| [age, i32::from(age >= 65)]);
/// let table = DecisionTable::from_rows(&Schema::new(["age"], "retired")?, rows)?;
/// let classifier = ThreeWay::from_losses("0,2,6,8,2,0".parse()?).target(1).fit(&table)?;
/// assert_eq!(classifier.predict(&[40])?.region, Region::Negative);
/// assert_eq!(classifier.predict(&[75])?.region, Region::Positive);
/// # Ok::<(), roughdec::Error>(())
/// ```
///
/// For many rows, and for the reasons behind a verdict, use a [`Batch`](crate::Batch).
#[derive(Clone, Debug, PartialEq)]
pub struct Classifier {
    pub(crate) three_way: ThreeWay,
    /// The index of its target among the decision's values.
    pub(crate) target: Option<usize>,
    /// The names of all attributes, consulted or not.
    pub(super) names: Vec<String>,
    /// The index in `names` of each of the `attributes`.
    pub(super) order: Vec<usize>,
    pub(super) attributes: Vec<Attribute>,
    pub(super) decision: Attribute,
    /// The one decision value that the model knows about, unless it knows about all.
    pub(super) only: Option<usize>,
    pub(super) model: Model,
    pub(super) bound: Option<ErrorBound>,
}

impl Classifier {
    /// The same model under other thresholds, losses or target. Nothing is learnt again.
    ///
    /// # Errors
    ///
    /// [`Error::OtherTarget`] if the model was fitted to another of several decision values,
    /// [`Error::UnknownDecision`] if there is no such value, and [`Error::Certainty`] for a change
    /// to Pawlak's thresholds. [`Error::NeedsFit`] for a bound on the error.
    pub fn with_three_way(mut self, three_way: &ThreeWay) -> Result<Self> {
        if three_way.max_error.is_some() {
            return Err(Error::NeedsFit);
        }
        if !self.model.is_exact() && three_way.thresholds != self.three_way.thresholds {
            three_way.refuse_certainty()?;
        }
        let target = three_way.target_in(&self.decision)?;
        if (target, three_way.thresholds) != (self.target, self.three_way.thresholds) {
            self.bound = None;
        }
        self.target = target;
        if self.target != self.only {
            self.require_all_values()?;
        }
        self.three_way = three_way.settled();
        Ok(self)
    }

    /// The thresholds and the target.
    pub fn three_way(&self) -> &ThreeWay {
        &self.three_way
    }

    /// The bound on the error that the thresholds were found for, if they were.
    pub fn error_bound(&self) -> Option<&ErrorBound> {
        self.bound.as_ref()
    }

    /// The names of the cells that a new row has, which are the fitted table's attributes.
    pub fn attribute_names(&self) -> &[String] {
        &self.names
    }

    /// The indices of the attributes that are consulted. No other cell is read.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The attributes that are consulted, in that order.
    pub fn attributes(&self) -> impl ExactSizeIterator<Item = &Attribute> {
        self.attributes.iter()
    }

    /// The decision column.
    pub fn decision(&self) -> &Attribute {
        &self.decision
    }

    /// The consulted attributes by falling importance: how far an object's probability moves on
    /// average when it gets another object's value of the attribute. Members and other objects
    /// count alike in that average. Only the default model has importances.
    pub fn importance(&self) -> Vec<(&str, f64)> {
        let importance = self.model.ensemble().map_or(&[][..], Ensemble::importance);
        let names = self.attributes().map(Attribute::name);
        let mut ranked: Vec<_> = names.zip(importance.iter().copied()).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }

    /// The schema of a table to [evaluate](Self::evaluate) on: the attributes that are consulted,
    /// and the decision.
    pub fn schema(&self) -> Schema {
        let grouping = |attribute: &Attribute| match attribute.has_numbers() {
            true => Grouping::Automatic,
            false => attribute.settled_grouping(),
        };
        let attributes = self
            .attributes()
            .map(|attribute| (attribute.name(), grouping(attribute)));
        Schema::of(attributes.chain([(self.decision.name(), self.decision.settled_grouping())]))
    }

    /// Decides a new row, which has a cell for each of the fitted table's attributes.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] for another number of cells, and [`Error::Cell`] for a word among
    /// measurements.
    pub fn predict(&self, cells: &[impl Cell]) -> Result<Verdict<'_>> {
        Ok(self.verdict(&self.estimate(cells)?))
    }

    /// The probability of each of the [decision](Self::decision)'s values for a new row.
    ///
    /// # Errors
    ///
    /// Those of [`predict`](Self::predict), and [`Error::OtherTarget`] if the model was fitted to
    /// one of several values.
    pub fn probabilities(&self, cells: &[impl Cell]) -> Result<Vec<Degree>> {
        self.require_all_values()?;
        let probabilities = self.estimate(cells)?.probabilities;
        Ok(probabilities.into_iter().map(Degree::saturating).collect())
    }

    pub(crate) fn require_all_values(&self) -> Result<()> {
        match (self.only, self.decision.values()) {
            (Some(only), values @ [_, _, ..]) => Err(Error::OtherTarget {
                fitted: values[only].to_string(),
            }),
            _ => Ok(()),
        }
    }

    /// The decision values that an estimate has probabilities for.
    pub(super) fn estimated_values(&self) -> Range<usize> {
        self.only
            .map_or(0..self.decision.values().len(), |only| only..only + 1)
    }

    /// How many rows to decide at a time: enough for the threads, in a few megabytes.
    pub(crate) fn batch_size(&self) -> usize {
        let probabilities = self.estimated_values().len();
        ((1 << 20) / (self.attributes.len() + probabilities)).clamp(256, 8192)
    }

    /// The readings of a row. With a cache for each attribute, a category is looked up only once.
    pub(super) fn read(
        &self,
        cells: &[impl Cell],
        caches: &mut [CodeCache],
    ) -> Result<Vec<Reading>> {
        check_length("cells", self.names.len(), cells.len())?;
        let mut row = Vec::with_capacity(self.order.len());
        for (attribute, &column) in self.attributes().zip(&self.order) {
            let cell = &cells[column];
            let is_word = !attribute.has_numbers() && cell.spelling().is_some();
            let cache = caches.get_mut(row.len()).filter(|_| is_word);
            if let Some(code) = cache.as_ref().and_then(|cache| cache.code(cell)) {
                row.push(Reading::Category(code as usize));
                continue;
            }
            let reading = attribute.reading(cell);
            let reading = reading.map_err(|error| error.in_column(column, attribute.name()))?;
            if let (Some(cache), Reading::Category(code)) = (cache, reading) {
                cache.remember(cell, code as u32);
            }
            row.push(reading);
        }
        Ok(row)
    }

    fn estimate(&self, cells: &[impl Cell]) -> Result<Estimate> {
        let mut rows = Readings::default();
        rows.push(self.read(cells, &mut [])?);
        Ok(self.estimates(&rows).swap_remove(0))
    }

    pub(crate) fn estimates(&self, rows: &Readings) -> Vec<Estimate> {
        self.model
            .estimates(rows, self.estimated_values(), self.three_way.thresholds)
    }

    pub(crate) fn is_unseen(&self, attribute: usize, reading: Reading) -> bool {
        self.model.is_unseen(attribute, reading)
    }

    /// The index of the target or else of the likeliest value, and where its probability stands.
    pub(crate) fn in_question(&self, estimate: &Estimate) -> (usize, usize) {
        let place = match self.only {
            Some(_) => 0,
            None => self
                .target
                .unwrap_or_else(|| likeliest(&estimate.probabilities)),
        };
        (self.only.unwrap_or(place), place)
    }

    pub(crate) fn verdict(&self, estimate: &Estimate) -> Verdict<'_> {
        let (value, place) = self.in_question(estimate);
        let probability = Degree::saturating(estimate.probabilities[place]);
        Verdict {
            decision: &self.decision.values()[value],
            probability,
            support: estimate.support,
            region: match estimate.is_unknown {
                true => Region::Boundary,
                false => self.three_way.thresholds.region(probability),
            },
        }
    }
}
