//! `decide --rules`: the rules that describe a table, or those that a classifier applies.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use roughdec::{Classifier, Requirement, Rule};

use super::layout::{Layout, report_bound, report_outcomes, report_three_way};
use crate::commands::rough::table::Loaded;
use crate::output::{Format, Report, Value};
use crate::session::Session;

/// The rules of a classifier, or an error if it has none.
pub(super) fn of(classifier: &Classifier) -> Result<Vec<Rule<'_>>> {
    (classifier.rules()).context("the model has no rules; fit it with --rules to get some")
}

/// Lists a classifier's rules, with their figures on the table that they come from if it is at hand.
pub(super) fn run(
    classifier: &Classifier,
    loaded: Option<&Loaded>,
    session: &mut Session<'_>,
) -> Result<()> {
    let (rules, three_way) = (of(classifier)?, classifier.three_way());
    let mut report = session.output.report()?;
    if let Some(loaded) = loaded {
        loaded.describe_for_model(&mut report)?;
    }
    // A report has one `cuts`, and the table's description has given it if the decision is cut.
    if loaded.is_none() || classifier.decision().cuts().is_none() {
        report_cut_points(&mut report, &rules)?;
    }
    report_three_way(&mut report, three_way)?;
    report_bound(&mut report, classifier)?;
    report.fact("classes", rules.len())?;
    if let Some(loaded) = loaded {
        let outcomes = classifier.evaluate(&loaded.table)?.outcomes();
        report_outcomes(&mut report, three_way, &outcomes)?;
        if let Some(losses) = three_way.losses() {
            report.fact("mean_loss", outcomes.mean_loss(losses))?;
        }
        report.json("small_classes", &Rule::small_classes(&rules).get())?;
        report.remark(
            "These figures are of the table's own rows; add --evaluate to see how new rows fare.",
        )?;
    }
    list(&mut report, Layout::of(three_way), &rules)?;
    report.finish()
}

/// The conditions show their cut points to people, so only JSON lists them.
fn report_cut_points(report: &mut Report<'_>, rules: &[Rule<'_>]) -> Result<()> {
    let mut cuts = BTreeMap::<&str, Vec<f64>>::new();
    for condition in rules.iter().flat_map(|rule| &rule.conditions) {
        if let Requirement::Number {
            up_to: Some(point), ..
        } = condition.value
        {
            let points = cuts.entry(condition.attribute).or_default();
            if let Err(place) = points.binary_search_by(|other| other.total_cmp(&point)) {
                points.insert(place, point);
            }
        }
    }
    if cuts.is_empty() {
        Ok(())
    } else {
        report.json("cuts", &cuts)
    }
}

/// The conditions are a phrase for people, and an object for programs.
pub(super) fn list(report: &mut Report<'_>, layout: Layout, rules: &[Rule<'_>]) -> Result<()> {
    let is_json = report.format() == Format::Json;
    let rows = rules.iter().map(|rule| {
        let phrases = rule
            .conditions
            .iter()
            .map(|has| (has.attribute, has.value.to_string()));
        let conditions = if is_json {
            Value::record(phrases)
        } else {
            rule.premise().into()
        };
        layout.row(conditions, &rule.verdict)
    });
    report.section(layout.section("rules", "conditions"), rows)
}
