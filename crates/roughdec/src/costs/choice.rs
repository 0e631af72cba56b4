//! Taking the action of least expected cost.

use fuzzy_core::Degree;

use crate::error::{check_length, check_once};
use crate::{Attribute, Cell, Error, Result, Value};

/// What each action costs under each outcome. Deferring is an action like any other, and the six
/// [`Losses`](crate::Losses) are the case of three actions and two outcomes.
///
/// ```
/// use roughdec::{Costs, DecisionTable, Schema};
///
/// let costs = Costs::new(["dry", "rain"], [("walk", [0.0, 10.0]), ("drive", [3.0, 3.0])])?;
/// let days = (0..100).map(|day| ["grey", if day < 60 { "dry" } else { "rain" }]);
/// let table = DecisionTable::from_rows(&Schema::new(["sky"], "weather")?, days)?;
///
/// // It will most likely stay dry, but walking costs 4 on average.
/// let classifier = costs.fit(&table)?;
/// let chooser = costs.for_classifier(&classifier)?;
/// let choice = chooser.choose(&classifier.probabilities(&["grey"])?)?;
/// assert_eq!(costs.actions()[choice.action], "drive");
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Costs {
    outcomes: Vec<Value>,
    actions: Vec<String>,
    /// For each action, its cost under each outcome.
    costs: Vec<Vec<f64>>,
}

impl Costs {
    /// Takes each action's name with its cost under each of `outcomes`. A gain is a negative cost.
    ///
    /// # Errors
    ///
    /// If there is no action, if an action or an outcome occurs twice, or if an action lacks a
    /// finite cost for each outcome.
    pub fn new(
        outcomes: impl IntoIterator<Item = impl Cell>,
        actions: impl IntoIterator<Item = (impl Into<String>, impl IntoIterator<Item = f64>)>,
    ) -> Result<Self> {
        let outcomes: Vec<Value> = outcomes
            .into_iter()
            .map(|cell| Value::as_written(&cell))
            .collect();
        let owned = actions
            .into_iter()
            .map(|(name, costs)| (name.into(), Vec::from_iter(costs)));
        let (actions, costs): (Vec<String>, Vec<Vec<f64>>) = owned.unzip();
        if actions.is_empty() {
            return Err(Error::Empty {
                whole: "a table of costs",
                part: "action",
            });
        }
        check_once("outcomes", &outcomes)?;
        check_once("actions", &actions)?;
        for (row, costs) in (0..).zip(&costs) {
            check_length("costs", outcomes.len(), costs.len())
                .map_err(|error| error.in_row(row))?;
            if let Some(&cost) = costs.iter().find(|cost| !cost.is_finite()) {
                return Err(Error::out_of_range("cost", cost, "finite").in_row(row));
            }
        }
        Ok(Self {
            outcomes,
            actions,
            costs,
        })
    }

    /// The names of the actions.
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// Matches the outcomes with the values of a decision, as a target would be. An outcome that the
    /// decision does not have is taken never to occur.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`] if a value of the decision has no costs, and [`Error::Ambiguous`] if it has
    /// them twice.
    pub fn for_decision(&self, decision: &Attribute) -> Result<Chooser> {
        let values = decision
            .values()
            .strip_suffix(&[Value::Missing])
            .unwrap_or(decision.values());
        let mut columns = vec![None; decision.values().len()];
        for (column, outcome) in self.outcomes.iter().enumerate() {
            let earlier = decision
                .find_typed(outcome)
                .and_then(|value| columns[value].replace(column));
            if let Some(earlier) = earlier {
                let (first, second) = (self.outcomes[earlier].to_string(), outcome.to_string());
                return Err(Error::Ambiguous {
                    kind: "outcomes",
                    first,
                    second,
                });
            }
        }
        let column = |(value, column): (&Value, Option<usize>)| {
            column.ok_or_else(|| Error::unknown("outcomes that have costs", value, &self.outcomes))
        };
        let columns: Vec<usize> = values
            .iter()
            .zip(columns)
            .map(column)
            .collect::<Result<_>>()?;
        let in_order = |costs: &Vec<f64>| columns.iter().map(|&column| costs[column]).collect();
        Ok(Chooser {
            costs: self.costs.iter().map(in_order).collect(),
        })
    }
}

/// [`Costs`] whose outcomes are the values of one decision, in their order.
#[derive(Clone, Debug, PartialEq)]
pub struct Chooser {
    pub(super) costs: Vec<Vec<f64>>,
}

/// The cheapest action for one object.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Choice {
    /// Its index among the [actions](Costs::actions).
    pub action: usize,
    /// The expected cost of every action.
    pub expected_costs: Vec<f64>,
}

impl Chooser {
    /// The action of least expected cost, and the earlier one in a tie.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is a probability for each value of the decision.
    pub fn choose(&self, probabilities: &[Degree]) -> Result<Choice> {
        check_length("probabilities", self.outcome_count(), probabilities.len())?;
        Ok(self.cheapest(probabilities.iter().map(|p| p.get())))
    }

    pub(super) fn outcome_count(&self) -> usize {
        self.costs[0].len()
    }

    /// The choice where the outcomes have these counts.
    pub(super) fn by_counts(&self, counts: &[u64]) -> Choice {
        let size = counts.iter().sum::<u64>().max(1) as f64;
        self.cheapest(counts.iter().map(|&count| count as f64 / size))
    }

    pub(super) fn cheapest(&self, probabilities: impl Iterator<Item = f64> + Clone) -> Choice {
        let expected = |costs: &Vec<f64>| {
            costs
                .iter()
                .zip(probabilities.clone())
                .map(|(cost, p)| cost * p)
                .sum()
        };
        let expected_costs: Vec<f64> = self.costs.iter().map(expected).collect();
        // Rounding must not break a tie.
        let cheaper = |best: usize, action: usize| {
            let (least, cost) = (expected_costs[best], expected_costs[action]);
            if cost < least - 1e-12 * least.abs() {
                action
            } else {
                best
            }
        };
        let action = (0..expected_costs.len()).fold(0, cheaper);
        Choice {
            action,
            expected_costs,
        }
    }
}
