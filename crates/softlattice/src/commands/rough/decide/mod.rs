//! `decide`: the regions of a table, their rules, and decisions on new rows.

mod costs;
mod evaluation;
mod layout;
mod model;
mod own_rows;
mod picture;
mod predict;
mod rules;

use std::path::PathBuf;

use anyhow::{Context, Result};
use roughdec::{Classifier, Costs, Method, Share, ThreeWay, Thresholds};

use self::evaluation::EvaluationOptions;
use self::own_rows::Listing;
use self::predict::Detail;
use super::cells::{explain, typed};
use super::options::ThresholdOptions;
use super::table::{Keep, Loaded, TableOptions, count};
use crate::failure::usage;
use crate::input::Source;
use crate::session::Session;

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

    /// In place of losses: decide as many rows as keeps the error of each region within this share
    #[arg(long, value_name = "SHARE", conflicts_with_all = ["ThresholdOptions", "model"])]
    max_error: Option<Share>,

    /// In place of losses: a table with a row for each action and a column for each outcome
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["ThresholdOptions", "max_error", "target", "rules", "scores", "explain"])]
    costs: Option<Source>,

    /// Decide by this column of another model's scores, once they are calibrated
    #[arg(long, value_name = "COL", conflicts_with_all = ["attributes", "rules", "model"])]
    scores: Option<String>,

    /// Give the size of each region, but not its objects
    #[arg(long)]
    summary: bool,

    /// Decide by a few readable rules, and list them unless there are rows to decide or evaluate
    #[arg(long)]
    rules: bool,

    /// Decide the rows of this file, in place of the table's own
    #[arg(long, value_name = "FILE", conflicts_with = "EvaluationOptions")]
    predict: Option<Source>,

    /// Name the attributes that moved each new row's probability most, and by how much
    #[arg(long, requires = "predict", conflicts_with_all = ["summary", "rules", "scores"])]
    explain: bool,

    /// Save the classifier to a .json file, for --model
    #[arg(long, value_name = "FILE", value_parser = model::path)]
    save: Option<PathBuf>,

    /// Use a saved classifier in place of a table, with --predict, --test or --rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "TableOptions", "save"])]
    model: Option<Source>,

    #[command(flatten, next_help_heading = "Evaluation")]
    evaluation: EvaluationOptions,
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let draws = session.output.document().is_some();
    let (predict, test) = (options.predict.as_ref(), options.evaluation.test.as_ref());
    if draws && (predict.is_some() || options.costs.is_some() || options.lists_rules()) {
        return Err(usage(
            "the picture is of an evaluation of thresholds, so it goes with --evaluate or --test",
        ));
    }
    if options.model.is_some() && predict.or(test).is_none() && !options.lists_rules() {
        return Err(usage(
            "--model needs rows to decide: give --predict FILE or --test FILE",
        ));
    }
    if let Some(source) = &options.costs {
        return by_costs(options, &costs::read(source, session)?, session);
    }

    let given = options.three_way()?;
    let holds_out = test.is_none() && (draws || options.evaluation.evaluate);
    let (classifier, loaded, own) = match (&options.file, &options.model) {
        (Some(file), _) => {
            let three_way = options.aimed(given, None);
            if holds_out || (predict.or(test).is_none() && !options.needs_model(&three_way)) {
                return without_new_rows(options, file, &three_way, holds_out, session);
            }
            // With no other rows to decide, the model decides the file's own.
            let own = (predict.or(test).is_none() && !options.rules)
                .then(|| file.rereadable())
                .transpose()?;
            let loaded = options.load(own.as_ref().unwrap_or(file), Keep::Counts, session)?;
            (
                options.fit(&three_way, &loaded, session)?,
                Some(loaded),
                own,
            )
        }
        (None, model) => {
            let saved = model::open(model.as_ref().context("give a table or --model")?, session)?;
            if options.rules {
                rules::of(&saved)?;
            }
            let three_way = options.aimed(given, Some(saved.three_way()));
            (
                saved.with_three_way(&three_way).map_err(explain)?,
                None,
                None,
            )
        }
    };
    match (predict.or(own.as_ref()), test) {
        (Some(source), _) => predict::run(
            options.detail(),
            &classifier,
            source,
            loaded.as_ref(),
            session,
        ),
        (_, Some(source)) => evaluation::test(&classifier, source, loaded.as_ref(), session),
        _ => rules::run(&classifier, loaded.as_ref(), session),
    }
}

/// The classes of the table's own rows, or an evaluation on some of them.
fn without_new_rows(
    options: &Options,
    file: &Source,
    three_way: &ThreeWay,
    holds_out: bool,
    session: &mut Session<'_>,
) -> Result<()> {
    let loaded = options.load(file, options.keep(holds_out), session)?;
    if options.save.is_some() {
        options.fit(three_way, &loaded, session)?;
    }
    let listing = match (options.rules, options.summary) {
        (true, _) => Listing::Rules,
        (_, true) => Listing::Summary,
        _ => Listing::Objects,
    };
    match holds_out {
        true => evaluation::hold_out(&options.evaluation, three_way, &loaded, session),
        false => own_rows::run(listing, three_way, &loaded, session),
    }
}

fn by_costs(options: &Options, costs: &Costs, session: &mut Session<'_>) -> Result<()> {
    let (predict, test) = (options.predict.as_ref(), options.evaluation.test.as_ref());
    let (has_new_rows, lists) = (predict.or(test).is_some(), !options.summary);
    let keep = options.keep(has_new_rows || options.evaluation.evaluate);
    let loaded = options
        .file
        .as_ref()
        .map(|file| options.load(file, keep, session))
        .transpose()?;
    let classifier = match (&loaded, &options.model) {
        (Some(loaded), _) if has_new_rows || options.save.is_some() => {
            Some(options.saved(costs.fit(&loaded.table)?, session)?)
        }
        (_, model) => model
            .as_ref()
            .map(|source| model::open(source, session))
            .transpose()?,
    };
    match (classifier, predict, test, loaded.as_ref()) {
        (Some(classifier), Some(source), _, loaded) => {
            costs::predict(costs, &classifier, source, loaded, lists, session)
        }
        (Some(classifier), _, Some(source), loaded) => {
            let table = count(session.input.companion_table(source)?, &classifier.schema())?;
            let bill = costs
                .evaluate(&classifier, &table)
                .with_context(|| source.to_string())?;
            costs::show(costs, &bill, loaded, session)
        }
        (.., Some(loaded)) if options.evaluation.evaluate => {
            let bill = costs.hold_out(options.evaluation.splits(session)?, &loaded.table)?;
            costs::show(costs, &bill, Some(loaded), session)
        }
        (.., loaded) => costs::own_rows(costs, loaded.context("give a table")?, lists, session),
    }
}

impl Options {
    /// The thresholds that are given, or the bound from which they follow.
    fn three_way(&self) -> Result<Option<ThreeWay>> {
        Ok((self.thresholds.three_way(None)?).or(self.max_error.map(ThreeWay::within_error)))
    }

    /// Whether the table's classes alone cannot give the result.
    fn needs_model(&self, three_way: &ThreeWay) -> bool {
        let prunes = self.rules && three_way.thresholds() != Thresholds::PAWLAK;
        prunes || self.scores.is_some() || self.max_error.is_some()
    }

    fn lists_rules(&self) -> bool {
        let EvaluationOptions { evaluate, test, .. } = &self.evaluation;
        self.rules && self.predict.is_none() && test.is_none() && !evaluate
    }

    fn keep(&self, is_for_model: bool) -> Keep {
        match (is_for_model, self.summary || self.rules) {
            (false, false) => Keep::Objects,
            (false, true) if self.save.is_none() => Keep::Classes,
            _ => Keep::Counts,
        }
    }

    fn load(&self, file: &Source, keep: Keep, session: &mut Session<'_>) -> Result<Loaded> {
        match &self.scores {
            Some(column) => self
                .table
                .load_only(std::slice::from_ref(column), file, keep, session),
            None => self.table.load(file, keep, session),
        }
    }

    /// The thresholds and the target that are given, and otherwise those of a saved classifier.
    fn aimed(&self, given: Option<ThreeWay>, saved: Option<&ThreeWay>) -> ThreeWay {
        let three_way =
            given
                .or(saved.cloned())
                .unwrap_or_default()
                .method(match (self.rules, &self.scores) {
                    (true, _) => Method::Rules,
                    (_, Some(_)) => Method::Scores,
                    _ => Method::default(),
                });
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
        self.saved(classifier, session)
    }

    fn saved(&self, classifier: Classifier, session: &mut Session<'_>) -> Result<Classifier> {
        if let Some(path) = &self.save {
            model::save(&classifier, path, session)?;
        }
        Ok(classifier)
    }
}
