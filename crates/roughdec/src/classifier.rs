//! Deciding new rows, by backing off to fewer attributes.

use std::ops::Range;

use fuzzy_core::{Degree, Progress, Region, Thresholds};

use crate::entropy::Scorer;
use crate::error::check_length;
use crate::{Attribute, Cell, DecisionTable, Error, Result, Schema, ThreeWay, Verdict};

/// How many objects the estimate of a coarser class counts for, within a finer one.
const PRIOR_WEIGHT: f64 = 2.0;

/// A three-way classifier, made by [`ThreeWay::fit`].
///
/// On all its attributes a real table has classes of one row, and most new rows match none. So the
/// attributes are put in order of least conditional entropy until they decide the table. A new row
/// follows that order for as long as its description has been seen. Its probability starts at the
/// base rate, and each class on the way moves it: p ← (members + 2p) / (size + 2). A row whose
/// first value is already unseen is deferred, with support 0.
///
/// Such an estimate never quite reaches 0 or 1. So under Pawlak's thresholds, which ask for just
/// that, the probability is the plain share in the last class that was seen.
///
/// With the `serde` feature it can be stored. The stored form carries a format version.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "stored::Model", into = "stored::Model")
)]
pub struct Classifier {
    pub(crate) three_way: ThreeWay,
    target: Option<usize>,
    /// The names of all attributes, used or not.
    names: Vec<String>,
    order: Vec<usize>,
    /// The counts on the attributes in `order`, sorted by decision and then by those attributes.
    /// The objects with one decision and one description are therefore a range of rows.
    pub(crate) table: DecisionTable,
    /// The rows of each decision value.
    blocks: Vec<Range<usize>>,
    /// The number of objects before each row, and then of all.
    before: Vec<u64>,
}

impl ThreeWay {
    /// Learns to decide new rows from those of `table`. The result does not depend on their order.
    pub fn fit(&self, table: &DecisionTable) -> Result<Classifier> {
        table.check()?;
        let counted = table.clone().without_numbers().distinct();
        let labels: Vec<u32> = counted.decisions().codes.iter().collect();
        let order = Scorer::new(&counted, &labels).greedy_order(Progress::default())?;
        let names = table
            .attributes()
            .map(|attribute| attribute.name().to_owned());
        let used = counted.select_indices(&order)?.distinct();
        Classifier::new(self, names.collect(), order, used)
    }
}

/// What the classes along a new row's way say about each decision value.
pub(crate) struct Estimate {
    pub(crate) probabilities: Vec<f64>,
    pub(crate) support: u64,
}

impl Classifier {
    fn new(
        three_way: &ThreeWay,
        names: Vec<String>,
        order: Vec<usize>,
        table: DecisionTable,
    ) -> Result<Self> {
        let (rows, decisions) = (table.row_count(), table.decisions());
        if rows == 0 {
            return Err(Error::Empty {
                whole: "a classifier",
                part: "object to learn from",
            });
        }
        let block = |value| decisions.codes.equal_range(0..rows, value as u32);
        let mut before = vec![0];
        (0..rows).for_each(|row| before.push(before[row] + table.count(row)));
        Ok(Self {
            target: three_way.target_in(table.decision())?,
            three_way: three_way.clone(),
            names,
            order,
            blocks: (0..decisions.value_count()).map(block).collect(),
            before,
            table,
        })
    }

    /// The same counts under other thresholds, losses or target. Nothing is learnt again.
    pub fn with_three_way(self, three_way: &ThreeWay) -> Result<Self> {
        Self::new(three_way, self.names, self.order, self.table)
    }

    /// The thresholds and the target.
    pub fn three_way(&self) -> &ThreeWay {
        &self.three_way
    }

    /// The names of the cells that a new row has, which are the fitted table's attributes.
    pub fn attribute_names(&self) -> &[String] {
        &self.names
    }

    /// The indices of the attributes that are consulted, in order. No other cell is read.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The attributes that are consulted, in order.
    pub fn attributes(&self) -> impl ExactSizeIterator<Item = &Attribute> {
        self.table.attributes()
    }

    /// The decision column.
    pub fn decision(&self) -> &Attribute {
        self.table.decision()
    }

    /// The schema of a table to [evaluate](Self::evaluate) on: the attributes that are consulted,
    /// with their cut points, and the decision.
    pub fn schema(&self) -> Schema {
        self.table.schema()
    }

    /// Decides a new row, which has a cell for each of the fitted table's attributes.
    pub fn predict(&self, cells: &[impl Cell]) -> Result<Verdict<'_>> {
        let estimate = self.estimate(self.read(cells)?);
        let (value, probability) = self.in_question(&estimate);
        Ok(Verdict {
            decision: &self.decision().values()[value],
            probability,
            support: estimate.support,
            region: match estimate.support {
                0 => Region::Boundary,
                _ => self.three_way.thresholds.region(probability),
            },
        })
    }

    /// The probability of each of the [decision](Self::decision)'s values for a new row.
    pub fn probabilities(&self, cells: &[impl Cell]) -> Result<Vec<Degree>> {
        let estimate = self.estimate(self.read(cells)?);
        Ok(estimate
            .probabilities
            .into_iter()
            .map(Degree::saturating)
            .collect())
    }

    /// The codes of a new row's cells, in the order in which they are consulted.
    fn read(&self, cells: &[impl Cell]) -> Result<Vec<Option<usize>>> {
        check_length("cells", self.names.len(), cells.len())?;
        let read = |(attribute, &column): (&Attribute, &usize)| attribute.read(&cells[column]);
        self.attributes().zip(&self.order).map(read).collect()
    }

    pub(crate) fn estimate(&self, codes: impl IntoIterator<Item = Option<usize>>) -> Estimate {
        let is_plain = self.three_way.thresholds == Thresholds::PAWLAK;
        let prior_weight = if is_plain { 0.0 } else { PRIOR_WEIGHT };
        let objects = |rows: &Range<usize>| self.before[rows.end] - self.before[rows.start];
        let total = objects(&(0..self.table.row_count()));
        let mut blocks = self.blocks.clone();
        let mut estimate = Estimate {
            probabilities: blocks
                .iter()
                .map(|rows| objects(rows) as f64 / total as f64)
                .collect(),
            support: if self.order.is_empty() { total } else { 0 },
        };
        for (column, code) in self.table.conditions().iter().zip(codes) {
            let Some(code) = code else { break };
            for rows in &mut blocks {
                *rows = column.codes.equal_range(rows.clone(), code as u32);
            }
            let size: u64 = blocks.iter().map(objects).sum();
            if size == 0 {
                break;
            }
            for (p, rows) in estimate.probabilities.iter_mut().zip(&blocks) {
                *p = (objects(rows) as f64 + prior_weight * *p) / (size as f64 + prior_weight);
            }
            estimate.support = size;
        }
        estimate
    }

    /// The index of the target or else of the likeliest value, with its probability.
    pub(crate) fn in_question(&self, estimate: &Estimate) -> (usize, Degree) {
        let p = &estimate.probabilities;
        let likelier = |best: usize, value: usize| if p[value] > p[best] { value } else { best };
        let value = self
            .target
            .unwrap_or_else(|| (0..p.len()).fold(0, likelier));
        (value, Degree::saturating(p[value]))
    }
}

#[cfg(feature = "serde")]
mod stored {
    use fuzzy_core::{Losses, Thresholds};

    use super::{Attribute, Classifier, Error, Result, ThreeWay};
    use crate::Value;
    use crate::table::{StoredTable, Version, check_distinct, position};

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct Model {
        version: Version,
        decide_by: DecideBy,
        target: Target,
        attributes: Vec<String>,
        table: StoredTable,
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum DecideBy {
        Thresholds(Thresholds),
        Losses(Losses),
    }

    /// An option would store no target and a missing target alike.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Target {
        Likeliest,
        Value(Value),
    }

    impl From<Classifier> for Model {
        fn from(model: Classifier) -> Self {
            let ThreeWay {
                thresholds,
                losses,
                target,
            } = model.three_way;
            Self {
                version: Version,
                decide_by: losses.map_or(DecideBy::Thresholds(thresholds), DecideBy::Losses),
                target: target.map_or(Target::Likeliest, Target::Value),
                attributes: model.names,
                table: StoredTable::of_table(&model.table),
            }
        }
    }

    impl TryFrom<Model> for Classifier {
        type Error = Error;

        fn try_from(model: Model) -> Result<Self> {
            let mut three_way = match model.decide_by {
                DecideBy::Thresholds(thresholds) => ThreeWay::new(thresholds),
                DecideBy::Losses(losses) => ThreeWay::from_losses(losses),
            };
            if let Target::Value(value) = model.target {
                three_way = three_way.target(value);
            }
            check_distinct(&model.attributes)?;
            let table = model.table.open()?.finish().without_numbers();
            let find = |used: &Attribute| position("attributes", &model.attributes, used.name());
            let order = table.attributes().map(find).collect::<Result<_>>()?;
            Self::new(&three_way, model.attributes, order, table)
        }
    }
}
