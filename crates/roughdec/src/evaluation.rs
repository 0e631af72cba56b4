//! Trying a classifier on rows that it has not seen.

use std::collections::BTreeMap;

use fuzzy_core::{Degree, Losses, Progress, Region, Share, Thresholds};

use crate::table::{Column, position};
use crate::{Attribute, Classifier, DecisionTable, Error, Outcomes, Result, Tally, ThreeWay};

/// A classifier's probabilities for some objects, set against their true decisions.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    three_way: ThreeWay,
    /// The objects at each probability, and whether their first value had been seen.
    tallies: BTreeMap<(Degree, bool), Tally>,
}

/// The outcomes at one pair of thresholds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct CurvePoint {
    /// The thresholds.
    pub thresholds: Thresholds,
    /// What they decide.
    pub outcomes: Outcomes,
}

impl Classifier {
    /// Decides the rows of another table, and compares with their decisions. Attributes are matched
    /// by name, and must have the same cut points: read the rows with this classifier's
    /// [schema](Self::schema).
    pub fn evaluate(&self, table: &DecisionTable) -> Result<Evaluation> {
        let names: Vec<&str> = table.attributes().map(Attribute::name).collect();
        let mut columns = Vec::new();
        for attribute in self.attributes() {
            let index = position("attributes", &names, attribute.name())?;
            let column = &table.conditions()[index];
            columns.push((column, translation(column, index, attribute)?));
        }
        let decisions = translation(table.decisions(), names.len(), self.decision())?;
        let mut tallies = BTreeMap::<_, Tally>::new();
        for row in 0..table.row_count() {
            let codes = columns
                .iter()
                .map(|(column, ours)| ours[column.codes.at(row) as usize]);
            let estimate = self.estimate(codes);
            let (value, probability) = self.in_question(&estimate);
            let is_member = decisions[table.decisions().codes.at(row) as usize] == Some(value);
            *tallies
                .entry((probability, estimate.support > 0))
                .or_default() += Tally::of(is_member, table.count(row));
        }
        let three_way = self.three_way.clone();
        Ok(Evaluation { three_way, tallies })
    }
}

/// The index in `ours` of each value of another table's column.
fn translation(theirs: &Column, column: usize, ours: &Attribute) -> Result<Vec<Option<usize>>> {
    if theirs.attribute.cuts() != ours.cuts() {
        let name = ours.name().to_owned();
        return Err(Error::SchemaMismatch { column, name });
    }
    Ok(theirs
        .attribute
        .values()
        .iter()
        .map(|value| ours.find(value))
        .collect())
}

impl Evaluation {
    /// The outcomes at the classifier's own thresholds.
    pub fn outcomes(&self) -> Outcomes {
        self.outcomes_at(self.three_way.thresholds)
    }

    /// The outcomes that other thresholds would give.
    pub fn outcomes_at(&self, thresholds: Thresholds) -> Outcomes {
        self.decide(|probability, is_seen| match is_seen {
            true => thresholds.region(probability),
            false => Region::Boundary,
        })
    }

    /// The outcomes of the best decision that may not defer: for each object, the cheaper of
    /// accepting and rejecting at these losses. An unseen object goes by the base rate.
    pub fn two_way(&self, losses: Losses) -> Outcomes {
        let thresholds = losses.two_way_thresholds();
        self.decide(|probability, _| thresholds.region(probability))
    }

    /// The outcomes as the thresholds move apart: from one two-way threshold, through the
    /// classifier's own pair, to α = 1 and β = 0. Coverage never rises along the way.
    pub fn curve(&self) -> Vec<CurvePoint> {
        const STEPS: u32 = 20;
        let own = self.three_way.thresholds;
        let (alpha, beta) = (own.alpha().get(), own.beta().get());
        let gamma = match self.three_way.losses {
            Some(losses) => losses.two_way_thresholds().alpha().get(),
            None => alpha.midpoint(beta),
        };
        let leg = |from: [f64; 2], to: [f64; 2]| {
            (0..STEPS).filter_map(move |step| {
                let along = |side: usize| {
                    from[side] + (to[side] - from[side]) * f64::from(step) / f64::from(STEPS)
                };
                Thresholds::new(along(0), along(1)).ok()
            })
        };
        let mut path: Vec<Thresholds> = leg([gamma, gamma], [alpha, beta]).collect();
        path.push(own);
        path.extend(leg([alpha, beta], [1.0, 0.0]).skip(1));
        path.push(Thresholds::PAWLAK);
        path.dedup();
        let point = |thresholds| CurvePoint {
            thresholds,
            outcomes: self.outcomes_at(thresholds),
        };
        path.into_iter().map(point).collect()
    }

    fn decide(&self, region: impl Fn(Degree, bool) -> Region) -> Outcomes {
        let tallies = self.tallies.iter();
        tallies
            .map(|(&(probability, is_seen), &tally)| (region(probability, is_seen), tally))
            .collect()
    }
}

/// Repeated evaluation on held-out rows: fit on some of a table's objects, and decide the others.
/// The splits are pooled, so coverage and mean loss are their averages.
#[derive(Clone, Copy, Debug)]
pub struct HoldOut<'p> {
    share: Share,
    splits: u64,
    seed: u64,
    progress: Progress<'p>,
}

impl<'p> HoldOut<'p> {
    /// The number of splits, unless told otherwise.
    pub const DEFAULT_SPLITS: u64 = 10;

    /// Holds out this share of the objects each time.
    pub fn new(share: Share) -> Self {
        Self {
            share,
            splits: Self::DEFAULT_SPLITS,
            seed: 0,
            progress: Progress::default(),
        }
    }

    /// Sets the number of random splits.
    pub fn splits(mut self, splits: u64) -> Self {
        self.splits = splits;
        self
    }

    /// Sets the seed from which the splits are drawn. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Follows the work, and can stop it.
    pub fn progress(mut self, progress: Progress<'p>) -> Self {
        self.progress = progress;
        self
    }

    /// Fits and evaluates once for each split. All splits use the table's cut points.
    pub fn evaluate(&self, three_way: &ThreeWay, table: &DecisionTable) -> Result<Evaluation> {
        let mut seeds = fastrand::Rng::with_seed(self.seed);
        let mut tallies = BTreeMap::<_, Tally>::new();
        for done in 0..self.splits {
            self.progress.report("splits", done, Some(self.splits))?;
            let (known, held_out) = table.split(self.share, seeds.u64(..));
            for (key, tally) in three_way.fit(&known)?.evaluate(&held_out)?.tallies {
                *tallies.entry(key).or_default() += tally;
            }
        }
        if tallies.is_empty() {
            return Err(Error::Empty {
                whole: "an evaluation",
                part: "held-out object",
            });
        }
        let three_way = three_way.clone();
        Ok(Evaluation { three_way, tallies })
    }
}
