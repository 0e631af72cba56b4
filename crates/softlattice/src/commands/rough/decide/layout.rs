//! What the results of `decide` have in common.

use std::collections::BTreeMap;

use anyhow::Result;
use roughdec::{
    Attribute, Classifier, Degree, Outcomes, Region, Regions, ThreeWay, Unseen, Verdict,
};

use crate::commands::rough::options::{RegionSizes, report_thresholds};
use crate::commands::rough::table::{Loaded, report_cuts};
use crate::output::{Format, Report, Section, Value};

/// Facts go to standard error beside CSV, so a summary needs rows of its own there.
pub(super) fn summarise(report: &mut Report<'_>, sizes: &RegionSizes) -> Result<()> {
    if report.format() != Format::Csv {
        return Ok(());
    }
    let rows = sizes.named().map(|(name, size)| [name.into(), size.into()]);
    report.section(Section::new("regions", ["region", "objects"]), rows)
}

pub(super) fn report_three_way(report: &mut Report<'_>, three_way: &ThreeWay) -> Result<()> {
    if let Some(target) = three_way.target_value() {
        report.fact("target", target.to_string())?;
    }
    match three_way.max_error() {
        Some(max_error) => report.fact("max_error", max_error.get()),
        None => report_thresholds(report, three_way.thresholds()),
    }
}

/// Says how much a bound on the error leaves decided, if the thresholds come from one.
pub(super) fn report_bound(report: &mut Report<'_>, classifier: &Classifier) -> Result<()> {
    let Some(bound) = classifier.error_bound() else {
        return Ok(());
    };
    report.fact("max_error", bound.max_error.get())?;
    report.fact("coverage", bound.held_out.coverage())?;
    let mut regions = vec![(Region::Positive, "accepted")];
    // Without a target, a row is judged on its likeliest value, which is hardly ever rejected.
    if classifier.three_way().target_value().is_some() {
        regions.push((Region::Negative, "rejected"));
    }
    regions.retain(|&(region, _)| bound.held_out.of(region).size == 0);
    for (_, done) in regions {
        report.remark(format_args!(
            "No row is {done}: the {} rows that were tried do not show that any can be, within this error.",
            bound.held_out.object_count()
        ))?;
    }
    Ok(())
}

/// Reports the regions of a table's own rows, with their rates.
pub(super) fn report_outcomes(
    report: &mut Report<'_>,
    three_way: &ThreeWay,
    outcomes: &Outcomes,
) -> Result<RegionSizes> {
    let mut sizes = RegionSizes::default();
    for region in Region::ALL {
        sizes.add(region, outcomes.of(region).size);
    }
    sizes.report(report)?;
    let (lower, boundary) = (outcomes.positive.size, outcomes.boundary.size);
    if three_way.target_value().is_some() {
        let approximations = [("lower", lower), ("upper", lower + boundary)];
        report.fact("approximations", Value::record(approximations))?;
    }
    report.fact("false_acceptance", outcomes.false_acceptance())?;
    report.fact("false_rejection", outcomes.false_rejection())?;
    report.fact("deferral", outcomes.deferral())?;
    Ok(sizes)
}

pub(super) fn report_small_classes(report: &mut Report<'_>, share: Degree) -> Result<()> {
    report.fact("small_classes", share)?;
    if share == Degree::ZERO {
        return Ok(());
    }
    report.remark(format_args!(
        "Classes of under {} rows mostly repeat their own outcomes. With losses or costs, --evaluate shows how new rows fare.",
        Regions::LEAST_EVIDENCE
    ))
}

/// Describes a classifier, and the table that it was fitted on if that is at hand.
pub(super) fn report_classifier(
    report: &mut Report<'_>,
    classifier: &Classifier,
    loaded: Option<&Loaded>,
) -> Result<()> {
    match loaded {
        Some(loaded) => loaded.describe_for_model(report)?,
        // A model that reads numbers has its own cuts among them.
        None => report_cuts(
            report,
            classifier
                .attributes()
                .filter(|attribute| !attribute.has_numbers()),
        )?,
    }
    report_three_way(report, classifier.three_way())?;
    report_bound(report, classifier)?;
    let importance = classifier.importance();
    if importance.is_empty() {
        let names = classifier.attributes().map(Attribute::name);
        return report.fact("attribute_order", Value::list(names));
    }
    report.json(
        "attribute_order",
        &Vec::from_iter(importance.iter().map(|(name, _)| name)),
    )?;
    report_importance(report, &importance)
}

pub(super) fn report_importance(
    report: &mut Report<'_>,
    importance: &[(impl AsRef<str>, f64)],
) -> Result<()> {
    if importance.is_empty() {
        return Ok(());
    }
    let named = importance
        .iter()
        .map(|(name, change)| (name.as_ref(), rounded(*change)));
    report.fact("importance", Value::record(named))
}

/// The probability of each value of the decision, by its name.
pub(super) fn by_outcome(decision: &Attribute, probabilities: &[Degree]) -> Value<'static> {
    let outcomes = decision.values().iter().map(ToString::to_string);
    Value::record(outcomes.zip(probabilities.iter().copied()))
}

/// A change of probability, to the three places that its estimate deserves.
pub(super) fn rounded(change: f64) -> f64 {
    (change * 1000.0).round() / 1000.0 + 0.0
}

pub(super) fn report_unseen(
    report: &mut Report<'_>,
    unseen: &BTreeMap<String, Unseen>,
) -> Result<()> {
    if unseen.is_empty() {
        return Ok(());
    }
    let values = |unseen: &Unseen| Value::list(unseen.values.iter().map(ToString::to_string));
    report.fact(
        "unseen_values",
        Value::record(unseen.iter().map(|(name, unseen)| (name, values(unseen)))),
    )?;
    report.fact(
        "unseen_cells",
        Value::record(unseen.iter().map(|(name, unseen)| (name, unseen.objects))),
    )
}

/// The columns of objects and rules. Without a target, each names the value that it was judged on.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    names_decision: bool,
}

impl Layout {
    pub(super) fn of(three_way: &ThreeWay) -> Self {
        let names_decision = three_way.target_value().is_none();
        Self { names_decision }
    }

    pub(super) fn section(self, key: &'static str, subject: &str) -> Section {
        Section::new(key, self.headings(subject))
    }

    pub(super) fn headings(self, subject: &str) -> Vec<&str> {
        let decision = self.names_decision.then_some("decision");
        let figures = ["probability", "support", "region"];
        [subject]
            .into_iter()
            .chain(decision)
            .chain(figures)
            .collect()
    }

    pub(super) fn row<'v>(self, subject: Value<'v>, verdict: &Verdict<'_>) -> Vec<Value<'v>> {
        let decision = self
            .names_decision
            .then(|| verdict.decision.to_string().into());
        let figures = [
            verdict.probability.into(),
            verdict.support.into(),
            verdict.region.name().into(),
        ];
        [subject]
            .into_iter()
            .chain(decision)
            .chain(figures)
            .collect()
    }
}
