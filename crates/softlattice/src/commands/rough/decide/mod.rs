//! `decide`: the regions of a table, their rules, and decisions on new rows.

mod evaluation;
mod layout;
mod model;
mod own_rows;
mod picture;
mod predict;

use std::path::PathBuf;

use anyhow::Result;
use roughdec::{Classifier, ThreeWay};

use self::evaluation::EvaluationOptions;
use self::own_rows::Listing;
use self::predict::Detail;
use super::cells::{explain, typed};
use super::options::ThresholdOptions;
use super::table::{Keep, Loaded, TableOptions};
use crate::Session;
use crate::failure::usage;
use crate::input::Source;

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

    /// Name the attributes that moved each new row's probability most, and by how much
    #[arg(long, requires = "predict", conflicts_with = "summary")]
    explain: bool,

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
                options.fit(&options.aimed(three_way, None), &loaded, session)?,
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
        NewRows::Predict(source) => predict::run(
            options.detail(),
            &classifier,
            source,
            loaded.as_ref(),
            session,
        ),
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
    let listing = match (options.rules, options.summary) {
        (true, _) => Listing::Rules,
        (_, true) => Listing::Summary,
        _ => Listing::Objects,
    };
    let keep = match listing {
        Listing::Objects if !holds_out => Keep::Objects,
        Listing::Summary if !holds_out && options.save.is_none() => Keep::Classes,
        _ => Keep::Counts,
    };
    let loaded = options.table.load(file, keep, session)?;
    if options.save.is_some() {
        options.fit(three_way, &loaded, session)?;
    }
    match holds_out {
        true => evaluation::hold_out(&options.evaluation, three_way, &loaded, session),
        false => own_rows::run(listing, three_way, &loaded, session),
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

    fn detail(&self) -> Detail {
        match (self.summary, self.explain) {
            (true, _) => Detail::Nothing,
            (_, true) => Detail::Explanation,
            _ => Detail::Verdict,
        }
    }

    /// Fits a classifier, and saves it if that is asked for.
    fn fit(
        &self,
        three_way: &ThreeWay,
        loaded: &Loaded,
        session: &mut Session<'_>,
    ) -> Result<Classifier> {
        let classifier = three_way
            .fit_with_progress(&loaded.table, session.meter.progress())
            .map_err(explain)?;
        if let Some(path) = &self.save {
            model::save(&classifier, path, session)?;
        }
        Ok(classifier)
    }
}
