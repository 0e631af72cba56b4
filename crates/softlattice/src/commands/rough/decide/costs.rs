//! `decide --costs`: the cheapest of any number of actions.

use anyhow::{Context, Result, bail};
use roughdec::{Attribute, Batch, Bill, Choice, Classifier, Costs, Degree, ThreeWay};

use super::layout::{by_outcome, report_importance, report_small_classes, report_unseen};
use super::predict::NewRows;
use crate::commands::rough::cells::typed;
use crate::commands::rough::table::Loaded;
use crate::input::Source;
use crate::output::{Format, Report, Section, Value};
use crate::session::Session;

/// Reads a table with a row for each action: its name, and its cost under each outcome.
pub(super) fn read(source: &Source, session: &mut Session<'_>) -> Result<Costs> {
    let mut file = session.input.settings_table(source)?;
    let names = file.optional_column("action").unwrap_or(0);
    let columns: Vec<usize> = (0..file.columns().len())
        .filter(|&column| column != names)
        .collect();
    if columns.is_empty() {
        bail!("{source}: expected a column of actions, and then one of costs for each outcome");
    }
    let mut actions = Vec::new();
    while let Some(row) = file.next_row()? {
        let name = row.cell(names);
        if name.text().is_empty() {
            return Err(name.expected("the name of an action"));
        }
        let costs: Result<Vec<f64>> = columns
            .iter()
            .map(|&column| row.cell(column).number())
            .collect();
        actions.push((name.text().to_owned(), costs?));
    }
    let outcomes = columns.iter().map(|&column| typed(&file.columns()[column]));
    Costs::new(outcomes, actions).with_context(|| source.to_string())
}

pub(super) fn own_rows(
    costs: &Costs,
    loaded: &Loaded,
    lists: bool,
    session: &mut Session<'_>,
) -> Result<()> {
    let table = &loaded.table;
    let (choices, regions) = (costs.own_rows(table)?, ThreeWay::default().regions(table)?);
    let mut report = session.output.report()?;
    loaded.describe(&mut report)?;
    report.fact("classes", regions.class_count())?;
    report.fact("mean_cost", choices.mean_cost())?;
    report_small_classes(&mut report, regions.small_classes())?;
    let columns = Columns::new(costs, table.decision(), &report);
    if lists {
        let rows = choices
            .rows()
            .enumerate()
            .filter(|&(row, _)| table.has_outcome(row));
        let rows = rows.map(|(row, (choice, shares, size))| {
            columns.row(loaded.names.of(row), &choice, &shares, size)
        });
        report.section(columns.section(), rows)?;
    }
    columns.report_sizes(&mut report, &choices.bill().sizes(), lists)?;
    report.finish()
}

pub(super) fn predict(
    costs: &Costs,
    classifier: &Classifier,
    source: &Source,
    loaded: Option<&Loaded>,
    lists: bool,
    session: &mut Session<'_>,
) -> Result<()> {
    let chooser = costs.for_classifier(classifier)?;
    let (rows, mut batch) = (
        NewRows::open(classifier, source, session)?,
        Batch::new(classifier),
    );
    let mut report = session.output.report()?;
    loaded.map_or(Ok(()), |loaded| loaded.describe_for_model(&mut report))?;
    report_importance(&mut report, &classifier.importance())?;
    let columns = Columns::new(costs, classifier.decision(), &report);
    let mut objects = lists.then(|| report.rows(columns.section())).transpose()?;
    let mut sizes = vec![0; costs.actions().len()];
    rows.decide(&mut batch, |name, prediction| {
        let (probabilities, support) = (&prediction.probabilities, prediction.verdict.support);
        let choice = chooser.choose(probabilities)?;
        sizes[choice.action] += 1;
        match objects.as_mut().filter(|objects| objects.wants_more()) {
            Some(objects) => {
                objects.push(&columns.row(name.into(), &choice, probabilities, support))
            }
            None => Ok(()),
        }
    })?;
    objects.map_or(Ok(()), |objects| objects.finish())?;
    report_unseen(&mut report, batch.unseen())?;
    columns.report_sizes(&mut report, &sizes, lists)?;
    report.finish()
}

/// Shows what the actions cost on held-out rows, beside taking each action for all of them.
pub(super) fn show(
    costs: &Costs,
    bill: &Bill,
    loaded: Option<&Loaded>,
    session: &mut Session<'_>,
) -> Result<()> {
    let mut report = session.output.report()?;
    loaded.map_or(Ok(()), |loaded| loaded.describe_for_model(&mut report))?;
    report.fact(
        "actions",
        Value::record(costs.actions().iter().zip(bill.sizes())),
    )?;
    let always = costs
        .actions()
        .iter()
        .map(|action| format!("always {action}"));
    let rows = [("cheapest action".to_owned(), bill.mean_cost())].into_iter();
    let rows = rows.chain(always.zip(bill.best_for_all().expected_costs));
    report.section(
        Section::new("evaluation", ["decision", "mean_cost"]),
        rows.map(|(name, cost)| [name.into(), cost.into()]),
    )?;
    report.finish()
}

/// The columns of an object. JSON has the figures behind its action too.
struct Columns<'a> {
    actions: &'a [String],
    decision: &'a Attribute,
    is_json: bool,
}

impl<'a> Columns<'a> {
    fn new(costs: &'a Costs, decision: &'a Attribute, report: &Report<'_>) -> Self {
        let (actions, is_json) = (costs.actions(), report.format() == Format::Json);
        Self {
            actions,
            decision,
            is_json,
        }
    }

    fn section(&self) -> Section {
        let more = ["expected_costs", "probabilities"]
            .into_iter()
            .filter(|_| self.is_json);
        Section::new(
            "objects",
            ["name", "action", "expected_cost", "support"]
                .into_iter()
                .chain(more),
        )
    }

    fn row(
        &self,
        name: Value<'a>,
        choice: &Choice,
        probabilities: &[Degree],
        support: u64,
    ) -> Vec<Value<'a>> {
        let (action, costs) = (choice.action, &choice.expected_costs);
        let mut row = vec![
            name,
            self.actions[action].as_str().into(),
            costs[action].into(),
            support.into(),
        ];
        if self.is_json {
            row.push(Value::record(
                self.actions.iter().zip(costs.iter().copied()),
            ));
            row.push(by_outcome(self.decision, probabilities));
        }
        row
    }

    /// Facts go to standard error beside CSV, so without objects the sizes are its rows.
    fn report_sizes(
        &self,
        report: &mut Report<'_>,
        sizes: &[u64],
        has_objects: bool,
    ) -> Result<()> {
        let sizes = self.actions.iter().zip(sizes.iter().copied());
        if has_objects || report.format() != Format::Csv {
            return report.fact("actions", Value::record(sizes));
        }
        let rows = sizes.map(|(action, size)| [action.as_str().into(), size.into()]);
        report.section(Section::new("actions", ["action", "objects"]), rows)
    }
}
