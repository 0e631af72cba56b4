//! `decide --evaluate` and `--test`: how a classifier does on rows that it has not seen.

use anyhow::{Context, Result};
use roughdec::{Classifier, Evaluation, HoldOut, Outcomes, Share, ThreeWay};

use super::layout::{report_classifier, report_importance, report_three_way, report_unseen};
use super::picture;
use crate::commands::rough::cells::explain;
use crate::commands::rough::table::{Loaded, count};
use crate::failure::usage;
use crate::input::Source;
use crate::output::{Format, Report, Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(super) struct EvaluationOptions {
    /// Fit on some of the rows and decide the others; `-o FILE.svg` draws errors and calibration
    #[arg(long)]
    pub(super) evaluate: bool,

    /// The share of the rows to hold out
    #[arg(
        long,
        value_name = "SHARE",
        default_value = "30%",
        requires = "evaluate"
    )]
    hold_out: Share,

    /// How many random splits to average over
    #[arg(long, value_name = "N", default_value_t = HoldOut::DEFAULT_SPLITS, requires = "evaluate")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    splits: u64,

    /// The seed of the splits
    #[arg(long, value_name = "N", default_value_t = 0, requires = "evaluate")]
    seed: u64,

    /// Evaluate on the rows of this file, which has decisions too
    #[arg(long, value_name = "FILE", conflicts_with_all = ["hold_out", "splits", "seed"])]
    pub(super) test: Option<Source>,
}

impl EvaluationOptions {
    pub(super) fn splits<'s>(&self, session: &'s Session<'_>) -> Result<HoldOut<'s>> {
        if [Share::ZERO, Share::ONE].contains(&self.hold_out) {
            return Err(usage(
                "--hold-out must leave rows both to fit on and to decide",
            ));
        }
        let splits = HoldOut::new(self.hold_out)
            .splits(self.splits)
            .seed(self.seed);
        Ok(splits.progress(session.meter.progress()))
    }
}

pub(super) fn hold_out(
    options: &EvaluationOptions,
    three_way: &ThreeWay,
    loaded: &Loaded,
    session: &mut Session<'_>,
) -> Result<()> {
    let evaluation = (options.splits(session)?)
        .evaluate(three_way, &loaded.table)
        .map_err(explain)?;
    show(&evaluation, three_way, session, |report| {
        loaded.describe_for_model(report)?;
        report_three_way(report, three_way)?;
        report_importance(report, evaluation.importance())?;
        report.fact("splits", options.splits)?;
        report.fact(
            "held_out",
            evaluation.outcomes().object_count() / options.splits,
        )
    })
}

pub(super) fn test(
    classifier: &Classifier,
    source: &Source,
    loaded: Option<&Loaded>,
    session: &mut Session<'_>,
) -> Result<()> {
    let table = count(session.input.companion_table(source)?, &classifier.schema())?;
    let evaluation = classifier
        .evaluate(&table)
        .with_context(|| source.to_string())?;
    show(&evaluation, classifier.three_way(), session, |report| {
        report_classifier(report, classifier, loaded)?;
        if let rows @ 1.. = table.missing_outcomes() {
            report.fact("test_rows_without_outcome", rows)?;
        }
        report.fact("held_out", evaluation.outcomes().object_count())
    })
}

fn show(
    evaluation: &Evaluation,
    three_way: &ThreeWay,
    session: &mut Session<'_>,
    describe: impl FnOnce(&mut Report<'_>) -> Result<()>,
) -> Result<()> {
    let losses = three_way.losses();
    let mut decisions = vec![("three-way", evaluation.outcomes())];
    decisions.extend(losses.map(|losses| ("best two-way", evaluation.two_way(losses))));
    if session.output.document().is_some() {
        session.output.save(picture::draw(evaluation, &decisions))?;
    }
    decisions.push(("always defer", evaluation.always_deferring()));
    decisions.push(("base rate", evaluation.by_base_rate()));

    let mut report = session.output.report()?;
    describe(&mut report)?;
    report.fact("base_rate", evaluation.base_rate())?;
    report_unseen(&mut report, evaluation.unseen())?;
    let section = |key, leading: &[&str]| {
        Section::new(key, [leading, &["coverage", "error", "mean_loss"]].concat())
    };
    let row = |mut cells: Vec<Value<'static>>, outcomes: &Outcomes| {
        let mean_loss = losses.map(|losses| outcomes.mean_loss(losses));
        cells.extend([
            outcomes.coverage().into(),
            outcomes.error().into(),
            mean_loss.into(),
        ]);
        cells
    };
    let rows = decisions
        .iter()
        .map(|(name, outcomes)| row(vec![(*name).into()], outcomes));
    report.section(section("evaluation", &["decision"]), rows)?;
    if report.format() == Format::Json {
        let rows = evaluation.curve().into_iter().map(|point| {
            let (alpha, beta) = (
                point.thresholds.alpha().get(),
                point.thresholds.beta().get(),
            );
            row(vec![alpha.into(), beta.into()], &point.outcomes)
        });
        report.section(section("curve", &["alpha", "beta"]), rows)?;
        let bands = evaluation.calibration().into_iter();
        report.section(
            Section::new("calibration", ["probability", "share", "objects"]),
            bands.map(|band| {
                [
                    band.probability.into(),
                    band.tally.share().into(),
                    band.tally.size.into(),
                ]
            }),
        )?;
    }
    report.finish()
}
