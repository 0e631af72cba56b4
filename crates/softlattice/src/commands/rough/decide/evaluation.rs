//! `decide --evaluate` and `--test`: how a classifier does on rows that it has not seen.

use anyhow::Result;
use roughdec::{Classifier, CurvePoint, Evaluation, HoldOut, Outcomes, Share, ThreeWay};

use super::layout::{report_classifier, report_three_way};
use crate::Session;
use crate::commands::rough::cells::explain;
use crate::commands::rough::table::{Loaded, count};
use crate::failure::usage;
use crate::input::Source;
use crate::output::{Axis, Figure, Format, Panel, Pen, Report, Section, Value};

#[derive(clap::Args)]
pub(super) struct EvaluationOptions {
    /// Fit on some of the rows and decide the others; `-o FILE.svg` draws coverage against error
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

pub(super) fn hold_out(
    options: &EvaluationOptions,
    three_way: &ThreeWay,
    loaded: &Loaded,
    session: &mut Session<'_>,
) -> Result<()> {
    if [Share::ZERO, Share::ONE].contains(&options.hold_out) {
        return Err(usage(
            "--hold-out must leave rows both to fit on and to decide",
        ));
    }
    let evaluation = HoldOut::new(options.hold_out)
        .splits(options.splits)
        .seed(options.seed)
        .progress(session.meter.progress())
        .evaluate(three_way, &loaded.table)
        .map_err(explain)?;
    show(&evaluation, three_way, session, |report| {
        loaded.describe(report)?;
        report_three_way(report, three_way)?;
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
    show(
        &classifier.evaluate(&table)?,
        classifier.three_way(),
        session,
        |report| {
            report_classifier(report, classifier, loaded)?;
            report.fact("held_out", table.object_count())
        },
    )
}

fn show(
    evaluation: &Evaluation,
    three_way: &ThreeWay,
    session: &mut Session<'_>,
    describe: impl FnOnce(&mut Report<'_>) -> Result<()>,
) -> Result<()> {
    let (losses, curve) = (three_way.losses(), evaluation.curve());
    let mut decisions = vec![("three-way", evaluation.outcomes())];
    decisions.extend(losses.map(|losses| ("best two-way", evaluation.two_way(losses))));
    if session.output.document().is_some() {
        session.output.save(draw(&curve, &decisions))?;
    }

    let mut report = session.output.report()?;
    describe(&mut report)?;
    let figures = |outcomes: &Outcomes| -> [Value<'_>; 3] {
        let mean_loss = losses.map(|losses| outcomes.mean_loss(losses));
        [
            outcomes.coverage().into(),
            outcomes.error().into(),
            mean_loss.into(),
        ]
    };
    let columns =
        |leading: &[&'static str]| [leading, &["coverage", "error", "mean_loss"]].concat();
    let rows = decisions
        .iter()
        .map(|(name, outcomes)| [&[(*name).into()], &figures(outcomes)[..]].concat());
    report.section(Section::new("evaluation", columns(&["decision"])), rows)?;
    if report.format() == Format::Json {
        let rows = curve.iter().map(
            |CurvePoint {
                 thresholds,
                 outcomes,
             }| {
                let pair = [thresholds.alpha(), thresholds.beta()].map(|share| share.get().into());
                [&pair, &figures(outcomes)[..]].concat()
            },
        );
        report.section(Section::new("curve", columns(&["alpha", "beta"])), rows)?;
    }
    report.finish()
}

fn draw(curve: &[CurvePoint], decisions: &[(&str, Outcomes)]) -> Figure {
    let point = |outcomes: &Outcomes| (100.0 * outcomes.coverage(), 100.0 * outcomes.error());
    // Where nothing is decided, there is no error to speak of.
    let deciding = curve
        .iter()
        .map(|step| point(&step.outcomes))
        .filter(|&(coverage, _)| coverage > 0.0);
    let line: Vec<(f64, f64)> = deciding.collect();
    let marks = decisions.iter().map(|(_, outcomes)| point(outcomes));
    let (coverages, errors): (Vec<f64>, Vec<f64>) = line.iter().copied().chain(marks).unzip();
    let least_coverage = coverages.into_iter().fold(95.0, f64::min);
    let most_error = errors.into_iter().fold(1.0, f64::max);

    let x = Axis::around(
        "Coverage: rows accepted or rejected (%)",
        [least_coverage, 100.0],
    );
    let y = Axis::around("Error among them (%)", [0.0, most_error]);
    let mut panel = Panel::new(
        "Coverage against error on held-out rows",
        x,
        y,
        [520.0, 320.0],
    );
    panel.line(Pen::series(0), line.iter().copied());
    panel.dots(Pen::series(0).width(5.0), line);
    panel.legend(Pen::series(0), "as the thresholds move");
    // The later dot is smaller, so that both show where they coincide.
    for (index, ((name, outcomes), width)) in decisions.iter().zip([14.0, 8.0]).enumerate() {
        panel.dots(Pen::series(index + 1).width(width), [point(outcomes)]);
        panel.legend(Pen::series(index + 1).width(6.0), *name);
    }
    Figure::default().row([panel])
}
