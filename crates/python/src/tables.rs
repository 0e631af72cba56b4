//! Decision tables, whole or counted in parts, and what their own rows say.

use std::ops::Range;

use pyo3::prelude::*;
use roughdec::{
    DecisionTable, Grouping, Reducts, Region, Rule, SchemaAccumulator, TableAccumulator,
    TableBuilder, Thresholds,
};

use crate::arguments::{Groupings, Stakes};
use crate::columns::{Columns, Frame, Given, columns};
use crate::failure::{Failure, Result};
use crate::work::run;

/// Enough that a column's dictionary stays in the cache, and few enough to stop soon.
const ROWS_AT_ONCE: usize = 1 << 16;

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Schema(roughdec::Schema);

#[pymethods]
impl Schema {
    #[new]
    fn new(attributes: Vec<String>, decision: String, groupings: Groupings) -> Result<Self> {
        let mut schema = roughdec::Schema::new(&attributes, &decision)?.case(groupings.case()?);
        for name in attributes.iter().chain([&decision]) {
            if let Some(grouping) = groupings.of(name)? {
                schema = schema.grouping(name, grouping)?;
            }
        }
        Ok(Self(schema))
    }

    fn survey(&self) -> Survey {
        Survey(SchemaAccumulator::new(&self.0))
    }

    /// Empty counts, with the cut points that `survey` found.
    fn counts(&self, survey: &Survey) -> Result<Counts> {
        let (settled, mut schema) = (survey.0.clone().finish()?, self.0.clone());
        for (name, grouping) in settled.names().iter().zip(settled.groupings()) {
            if let Grouping::Cuts(_) = grouping {
                schema = schema.grouping(name, grouping.clone())?;
            }
        }
        Ok(Counts(TableAccumulator::new(&schema)))
    }

    fn table(&self, py: Python<'_>, columns: Vec<Given<'_>>) -> Result<Table> {
        let mut builder = TableBuilder::new(&self.0);
        add_rows(py, &columns, |frame, rows| {
            builder.add_columns(frame.columns(rows))
        })?;
        run(py, |_| Table::checked(builder.finish()))
    }
}

fn add_rows(
    py: Python<'_>,
    columns: &[Given<'_>],
    mut add: impl FnMut(&Frame<'_>, Range<usize>) -> roughdec::Result<()> + Send,
) -> Result<()> {
    let frame = Frame::new(columns)?;
    run(py, |progress| {
        (0..frame.row_count)
            .step_by(ROWS_AT_ONCE)
            .try_for_each(|start| {
                progress.report("rows", start as u64, Some(frame.row_count as u64))?;
                Ok(add(
                    &frame,
                    start..frame.row_count.min(start + ROWS_AT_ONCE),
                )?)
            })
    })
}

#[pyclass(module = "softlattice._core")]
pub(crate) struct Survey(SchemaAccumulator);

#[pymethods]
impl Survey {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    fn add(&mut self, py: Python<'_>, columns: Vec<Given<'_>>) -> Result<()> {
        add_rows(py, &columns, |frame, mut rows| {
            rows.try_for_each(|row| self.0.add(frame.row(row)))
        })
    }

    fn merge(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.merge(&other.0)?)
    }
}

#[pyclass(module = "softlattice._core")]
pub(crate) struct Counts(TableAccumulator);

#[pymethods]
impl Counts {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    fn add(&mut self, py: Python<'_>, columns: Vec<Given<'_>>) -> Result<()> {
        add_rows(py, &columns, |frame, rows| {
            self.0.add_columns(frame.columns(rows))
        })
    }

    fn merge(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.merge(&other.0)?)
    }

    fn finish(&self, py: Python<'_>) -> Result<Table> {
        run(py, |_| Table::checked(self.0.clone().finish()))
    }
}

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Table(pub(crate) DecisionTable);

type Figures<T> = Vec<(&'static str, T)>;

impl Table {
    fn checked(table: DecisionTable) -> Result<Self> {
        table.check()?;
        Ok(Self(table))
    }
}

#[pymethods]
impl Table {
    fn regions<'py>(&self, py: Python<'py>, stakes: Stakes) -> Result<Columns<'py>> {
        let three_way = stakes.three_way(Some(Thresholds::PAWLAK))?;
        let verdicts = run(py, |_| {
            Ok(Vec::from_iter(three_way.regions(&self.0)?.verdicts()))
        })?;
        Ok(columns!(py, verdicts, |verdict| {
            "decision" => verdict.decision.to_string(),
            "probability" => verdict.probability.get(),
            "support" => verdict.support,
            "region" => verdict.region.name(),
        }))
    }

    /// The size of each region, and some rates.
    fn summary(&self, py: Python<'_>, stakes: Stakes) -> Result<(Figures<u64>, Figures<f64>)> {
        let three_way = stakes.three_way(Some(Thresholds::PAWLAK))?;
        run(py, |_| {
            let regions = three_way.regions(&self.0)?;
            let outcomes = regions.outcomes();
            let sizes = Region::ALL.map(|region| (region.name(), outcomes.of(region).size));
            let mut rates = vec![
                ("false_acceptance", outcomes.false_acceptance()),
                ("false_rejection", outcomes.false_rejection()),
                ("small_classes", regions.small_classes().get()),
            ];
            rates.extend(
                three_way
                    .losses()
                    .map(|losses| ("mean_loss", regions.mean_loss(losses))),
            );
            Ok((sizes.into(), rates))
        })
    }

    fn rules<'py>(&self, py: Python<'py>, stakes: Stakes) -> Result<Columns<'py>> {
        let three_way = stakes.three_way(Some(Thresholds::PAWLAK))?;
        list_rules(py, &run(py, |_| Ok(three_way.rules(&self.0)?))?)
    }

    fn dependency(&self, py: Python<'_>) -> Result<f64> {
        run(py, |_| Ok(self.0.dependency().get()))
    }

    fn reducts(&self, py: Python<'_>, all: bool, limit: Option<usize>) -> Result<Vec<Vec<usize>>> {
        run(py, |progress| {
            let reducts = limit
                .into_iter()
                .fold(Reducts::default(), Reducts::limit)
                .progress(progress);
            let found = if all {
                reducts.all(&self.0)
            } else {
                reducts.greedy(&self.0).map(|one| vec![one])
            };
            found.map_err(Failure::from)
        })
    }
}

pub(crate) fn list_rules<'py>(py: Python<'py>, rules: &[Rule<'_>]) -> Result<Columns<'py>> {
    Ok(columns!(py, rules, |rule| {
        "conditions" => rule.premise(),
        "decision" => rule.verdict.decision.to_string(),
        "probability" => rule.verdict.probability.get(),
        "support" => rule.verdict.support,
        "region" => rule.verdict.region.name(),
    }))
}
