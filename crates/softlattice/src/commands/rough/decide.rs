//! `decide`: the regions of a table, their rules, and decisions on new rows.

use std::path::PathBuf;

use anyhow::Result;
use roughdec::{Classifier, Outcomes, Region, Rule, Tally, ThreeWay, Verdict};

use super::cells::{explain, hand_over, typed};
use super::evaluation::{self, EvaluationOptions};
use super::model;
use super::options::{ThresholdOptions, report_regions, report_thresholds};
use super::table::{Keep, Loaded, TableOptions, report_cuts};
use crate::Session;
use crate::failure::usage;
use crate::input::Source;
use crate::output::{Format, Report, Section, Value};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A table with a column of known decisions
    #[arg(required_unless_present = "model")]
    file: Option<Source>,

    #[command(flatten)]
    table: TableOptions,

    /// The decision value to accept or reject [default: each object's likeliest]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    target: Option<String>,

    #[command(flatten)]
    thresholds: ThresholdOptions,

    /// Give the size of each region, but not its objects
    #[arg(long)]
    summary: bool,

    /// List rules in place of the objects
    #[arg(long, conflicts_with_all = ["predict", "summary", "EvaluationOptions"])]
    rules: bool,

    /// Decide the rows of this file, in place of the table's own
    #[arg(long, value_name = "FILE", conflicts_with = "EvaluationOptions")]
    predict: Option<Source>,

    /// Save the classifier to a .json file, for --model
    #[arg(long, value_name = "FILE", value_parser = model::path)]
    save: Option<PathBuf>,

    /// Use a saved classifier in place of a table, with --predict or --test
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "TableOptions", "save", "rules"])]
    model: Option<Source>,

    #[command(flatten, next_help_heading = "Evaluation")]
    evaluation: EvaluationOptions,
}

/// Rows from another file, for a classifier to decide.
enum NewRows<'a> {
    Predict(&'a Source),
    Test(&'a Source),
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let three_way = options.thresholds.three_way(None)?;
    let draws = session.output.document().is_some();
    if draws && (options.rules || options.predict.is_some()) {
        return Err(usage(
            "the picture is of an evaluation, so it goes with --evaluate or --test",
        ));
    }
    let new_rows = (options.predict.as_ref().map(NewRows::Predict)).or(options
        .evaluation
        .test
        .as_ref()
        .map(NewRows::Test));

    let (classifier, loaded, new_rows) = match (&options.file, &options.model, new_rows) {
        (Some(file), _, Some(new_rows)) => {
            let loaded = options.table.load(file, Keep::Counts, session)?;
            (
                options.fit(&options.aimed(three_way, None), &loaded)?,
                Some(loaded),
                new_rows,
            )
        }
        (Some(file), _, None) => {
            let holds_out = draws || options.evaluation.evaluate;
            return own_rows(
                options,
                file,
                &options.aimed(three_way, None),
                holds_out,
                session,
            );
        }
        (None, Some(source), Some(new_rows)) => {
            let saved = model::open(source, session)?;
            let three_way = options.aimed(three_way, Some(saved.three_way()));
            (
                saved.with_three_way(&three_way).map_err(explain)?,
                None,
                new_rows,
            )
        }
        (None, ..) => {
            return Err(usage(
                "--model needs rows to decide: give --predict FILE or --test FILE",
            ));
        }
    };
    match new_rows {
        NewRows::Predict(source) => predict(options, &classifier, source, loaded.as_ref(), session),
        NewRows::Test(source) => evaluation::test(&classifier, source, loaded.as_ref(), session),
    }
}

fn own_rows(
    options: &Options,
    file: &Source,
    three_way: &ThreeWay,
    holds_out: bool,
    session: &mut Session<'_>,
) -> Result<()> {
    let keep = match options.summary || options.rules || holds_out {
        true => Keep::Counts,
        false => Keep::Objects,
    };
    let loaded = options.table.load(file, keep, session)?;
    if options.save.is_some() {
        options.fit(three_way, &loaded)?;
    }
    match holds_out {
        true => evaluation::hold_out(&options.evaluation, three_way, &loaded, session),
        false => regions(options, three_way, &loaded, session),
    }
}

impl Options {
    /// The thresholds and the target that are given, and otherwise those of a saved classifier.
    fn aimed(&self, given: Option<ThreeWay>, saved: Option<&ThreeWay>) -> ThreeWay {
        let three_way = given.or(saved.cloned()).unwrap_or_default();
        let saved_target = saved.and_then(ThreeWay::target_value).cloned();
        match self.target.as_deref().map(typed).or(saved_target) {
            Some(target) => three_way.target(target),
            None => three_way,
        }
    }

    /// Fits a classifier, and saves it if that is asked for.
    fn fit(&self, three_way: &ThreeWay, loaded: &Loaded) -> Result<Classifier> {
        let classifier = three_way.fit(&loaded.table).map_err(explain)?;
        if let Some(path) = &self.save {
            model::save(&classifier, path)?;
        }
        Ok(classifier)
    }
}

fn regions(
    options: &Options,
    three_way: &ThreeWay,
    loaded: &Loaded,
    session: &mut Session<'_>,
) -> Result<()> {
    let regions = three_way.regions(&loaded.table).map_err(explain)?;
    let outcomes = regions.outcomes();
    let mut report = session.output.report()?;
    loaded.describe(&mut report)?;
    report_three_way(&mut report, three_way)?;
    report.fact("classes", regions.class_count())?;
    report_regions(&mut report, &outcomes)?;
    let (lower, boundary) = (outcomes.positive.size, outcomes.boundary.size);
    if three_way.target_value().is_some() {
        report.fact(
            "approximations",
            Value::record([("lower", lower), ("upper", lower + boundary)]),
        )?;
    }
    let rates = [
        ("false_acceptance", outcomes.false_acceptance()),
        ("false_rejection", outcomes.false_rejection()),
        ("deferral", outcomes.deferral()),
    ];
    for (key, rate) in rates {
        report.fact(key, rate)?;
    }
    if let Some(losses) = three_way.losses() {
        report.fact("mean_loss", outcomes.mean_loss(losses))?;
    }

    let layout = Layout::of(three_way);
    if options.rules {
        let rules = three_way.rules(&loaded.table)?;
        let is_json = report.format() == Format::Json;
        let rows = rules
            .iter()
            .map(|rule| layout.row(conditions(rule, is_json), &rule.verdict));
        report.section(layout.section("rules", "conditions"), rows)?;
    } else if options.summary {
        summarise(&mut report, &outcomes)?;
    } else {
        let verdicts = regions.verdicts().enumerate();
        let rows = verdicts.map(|(row, verdict)| layout.row(loaded.names.of(row), &verdict));
        report.section(layout.section("objects", "name"), rows)?;
    }
    report.finish()
}

/// Decides rows as they stream by, so the size of each region comes last.
fn predict(
    options: &Options,
    classifier: &Classifier,
    source: &Source,
    loaded: Option<&Loaded>,
    session: &mut Session<'_>,
) -> Result<()> {
    let mut file = session.input.companion_table(source)?;
    // Cells that the classifier does not consult are never read, so any column stands in for them.
    let mut columns = vec![0; classifier.attribute_names().len()];
    for &index in classifier.order() {
        columns[index] = file.column(&classifier.attribute_names()[index])?;
    }
    let id = file.id_column();
    let mut report = session.output.report()?;
    report_classifier(&mut report, classifier, loaded)?;

    let layout = Layout::of(classifier.three_way());
    let section = layout.section("objects", "name");
    let mut objects = (!options.summary)
        .then(|| report.rows(section))
        .transpose()?;
    let mut outcomes = Outcomes::default();
    while let Some(row) = file.next_row()? {
        let verdict = hand_over(row, &columns, |cells| classifier.predict(&cells.to_vec()))?;
        outcomes.add(
            verdict.region,
            Tally {
                members: 0,
                size: 1,
            },
        );
        if let Some(objects) = objects.as_mut().filter(|objects| objects.wants_more()) {
            objects.push(&layout.row(row.name(id).into(), &verdict))?;
        }
    }
    objects.map_or(Ok(()), |objects| objects.finish())?;
    report_regions(&mut report, &outcomes)?;
    if options.summary {
        summarise(&mut report, &outcomes)?;
    }
    report.finish()
}

/// Facts go to standard error beside CSV, so a summary needs rows of its own there.
fn summarise(report: &mut Report<'_>, outcomes: &Outcomes) -> Result<()> {
    if report.format() != Format::Csv {
        return Ok(());
    }
    let row = |region: Region| [region.name().into(), outcomes.of(region).size.into()];
    report.section(
        Section::new("regions", ["region", "objects"]),
        Region::ALL.map(row),
    )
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
struct Layout {
    names_decision: bool,
}

impl Layout {
    fn of(three_way: &ThreeWay) -> Self {
        let names_decision = three_way.target_value().is_none();
        Self { names_decision }
    }

    fn section(self, key: &'static str, subject: &str) -> Section {
        let decision = self.names_decision.then_some("decision");
        Section::new(
            key,
            [subject]
                .into_iter()
                .chain(decision)
                .chain(["probability", "support", "region"]),
        )
    }

    fn row<'v>(self, subject: Value<'v>, verdict: &Verdict<'_>) -> Vec<Value<'v>> {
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

/// A phrase for people, and an object for programs.
fn conditions<'t>(rule: &Rule<'t>, is_json: bool) -> Value<'t> {
    match is_json {
        true => Value::record(
            rule.conditions
                .iter()
                .map(|has| (has.attribute, has.value.to_string())),
        ),
        false => rule.premise().into(),
    }
}
