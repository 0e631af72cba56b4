//! What the results of `decide` have in common.

use anyhow::Result;
use roughdec::{Classifier, ThreeWay, Verdict};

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
    report_thresholds(report, three_way.thresholds())
}

/// Describes a classifier, and the table that it was fitted on if that is at hand.
pub(super) fn report_classifier(
    report: &mut Report<'_>,
    classifier: &Classifier,
    loaded: Option<&Loaded>,
) -> Result<()> {
    match loaded {
        Some(loaded) => loaded.describe(report)?,
        None => report_cuts(report, classifier.attributes())?,
    }
    report_three_way(report, classifier.three_way())?;
    let names = classifier.attribute_names();
    report.fact(
        "attribute_order",
        Value::names(names, classifier.order().iter().copied()),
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
        let decision = self.names_decision.then_some("decision");
        Section::new(
            key,
            [subject]
                .into_iter()
                .chain(decision)
                .chain(["probability", "support", "region"]),
        )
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
