//! Turning the scores of any model into probabilities.
//!
//! Few objects bear only two parameters, so they get Platt's sigmoid.
//! More get isotonic regression, which fits any rising or falling
//! shape. Either way, no probability is 0 or 1.

mod isotonic;
mod sigmoid;

use fuzzy_core::column::{Fault, Refusal};

use self::sigmoid::{MARGIN, Sigmoid, place};
use crate::error::check_length;
use crate::estimate::Estimate;
use crate::table::Reading;
use crate::{DecisionTable, Error, Result, Tally};

/// From this many objects on, isotonic regression is the better fit.
const ISOTONIC_FROM: u64 = 1_000;

/// The probability of being a member at each score.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Calibration {
    curve: Curve,
    /// The objects that had a score, and the members among them.
    objects: u64,
    members: u64,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
enum Curve {
    Sigmoid(Sigmoid),
    /// Straight lines between rising scores, each with its probability and its support.
    Knots(Vec<(f64, f64, u64)>),
}

impl Calibration {
    /// `table` must be [for learning](DecisionTable::for_learning), with the scores as its attribute.
    /// The members have the value `only`, or else the second of two.
    pub(crate) fn fit(table: &DecisionTable, only: Option<usize>) -> Result<Self> {
        check_length(
            "attribute, which holds the scores",
            1,
            table.attribute_count(),
        )?;
        let needs = |part| Error::Empty {
            whole: "a calibration",
            part,
        };
        let second = (table.decision().values().len() == 2).then_some(1);
        let target = only
            .or(second)
            .ok_or_else(|| needs("target among more than two outcomes"))?;
        let column = &table.conditions()[0];
        let Some(ranks) = &column.ranks else {
            let mut values = column.attribute.values().iter();
            let value = values
                .find_map(|value| value.text())
                .ok_or_else(|| needs("number"))?
                .to_owned();
            return Err(
                Refusal::new(column.attribute.name(), None, Fault::NotANumber { value }).into(),
            );
        };
        let scores = ranks.numbers.values().iter();
        let mut scores: Vec<(f64, Tally)> =
            scores.map(|&score| (score, Tally::default())).collect();
        let mut all = Tally::default();
        for (row, decision) in table.decisions().codes.iter().enumerate() {
            if let Some((_, tally)) = scores.get_mut(ranks.codes.at(row) as usize) {
                let objects = Tally::of(decision as usize == target, table.count(row));
                *tally += objects;
                all += objects;
            }
        }
        scores.retain(|(_, tally)| tally.size > 0);
        let curve = match all.size {
            0 => return Err(needs("score")),
            1..ISOTONIC_FROM => Curve::Sigmoid(Sigmoid::fit(&scores, all)),
            _ => Curve::Knots(isotonic::knots(scores, all)),
        };
        Ok(Self {
            curve,
            objects: all.size,
            members: all.members,
        })
    }

    /// The estimate at a score, of one decision value or of both. A row without a score has the base
    /// rate, which rests on no object.
    pub(crate) fn estimate(&self, reading: Reading, value_count: usize) -> Estimate {
        let (probability, support) = match (reading, &self.curve) {
            (Reading::Number(score), Curve::Sigmoid(sigmoid)) if !score.is_nan() => {
                (sigmoid.probability(score), self.objects)
            }
            (Reading::Number(score), Curve::Knots(knots)) if !score.is_nan() => {
                let next = knots.partition_point(|knot| knot.0 < score);
                let (low, high) = (
                    knots[next.saturating_sub(1)],
                    knots[next.min(knots.len() - 1)],
                );
                let along = if low.0 < high.0 {
                    place(score, low.0, high.0)
                } else {
                    1.0
                };
                (
                    low.1 + along * (high.1 - low.1),
                    if along < 0.5 { low.2 } else { high.2 },
                )
            }
            _ => (self.members as f64 / self.objects as f64, 0),
        };
        let probability = probability.clamp(MARGIN, 1.0 - MARGIN);
        Estimate {
            probabilities: [1.0 - probability, probability][2 - value_count..].to_vec(),
            support,
            is_unknown: support == 0,
        }
    }

    /// Whether every score has a probability.
    #[cfg(feature = "serde")]
    pub(crate) fn is_sound(&self) -> bool {
        self.members.max(1) <= self.objects
            && match &self.curve {
                Curve::Sigmoid(sigmoid) => sigmoid.is_sound(),
                Curve::Knots(knots) => {
                    let is_probability = |knot: &(f64, f64, u64)| (0.0..=1.0).contains(&knot.1);
                    !knots.is_empty()
                        && knots.is_sorted_by(|a, b| a.0 <= b.0)
                        && knots.iter().all(is_probability)
                }
            }
    }
}
