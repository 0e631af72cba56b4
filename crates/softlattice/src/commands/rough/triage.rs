//! `triage`: three-way decisions on rows of words.

use anyhow::{Context, Result, bail};
use indexmap::IndexSet;
use roughdec::{Criterion, Region, Scale, Share, Triage};

use super::cells::{explain, hand_over, typed};
use super::groups::{self, EstimatorName};
use super::options::{RegionSizes, ThresholdOptions, report_thresholds};
use super::table::attribute_columns;
use crate::commands::assignment::Assignments;
use crate::failure::usage;
use crate::input::{Source, Table, find_name};
use crate::output::{Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A table whose cells are terms
    file: Source,

    /// The terms, from the lowest to the highest, such as none,mild,severe
    #[arg(long, allow_hyphen_values = true)]
    terms: Scale,

    /// The columns to score [default: all but the id, the group, and --at-least columns without terms]
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    attributes: Vec<String>,

    /// The weights of attributes; one that is left out has weight 1
    #[arg(long, value_name = "COL=W")]
    weights: Vec<Assignments<f64>>,

    /// How a row's terms become its score [default: the one that --groups names, or else mean]
    #[arg(long)]
    estimator: Option<EstimatorName>,

    /// For --estimator inclusion: the degree μ, from 0 to 1, above which a term adds to the score
    #[arg(long, value_name = "M")]
    membership: Option<Share>,

    #[command(flatten)]
    thresholds: ThresholdOptions,

    /// The column that puts each row into a group
    #[arg(long, value_name = "COL", requires = "groups")]
    group: Option<String>,

    /// A table of each group's thresholds, with the columns group,estimator,alpha,beta,membership
    #[arg(
        long,
        value_name = "FILE",
        requires = "group",
        conflicts_with = "ThresholdOptions"
    )]
    groups: Option<Source>,

    /// Put rows with this value, or this term or a higher one, at least into this region
    #[arg(long, value_name = "COL=VALUE:REGION", value_parser = Override::parse)]
    at_least: Vec<Override>,

    /// Your names for the actions of the positive, boundary and negative regions
    #[arg(long, value_name = "A,B,C", value_parser = actions)]
    actions: Option<[String; 3]>,
}

#[derive(Clone)]
struct Override {
    column: String,
    value: String,
    lowest: Region,
}

impl Override {
    fn parse(text: &str) -> Result<Self> {
        let form = "expected a form such as travel=yes:boundary";
        let (condition, region) = text.rsplit_once(':').context(form)?;
        let (column, value) = condition.split_once('=').context(form)?;
        Ok(Self {
            column: column.trim().to_owned(),
            value: value.trim().to_owned(),
            lowest: region.parse()?,
        })
    }
}

fn actions(text: &str) -> Result<[String; 3]> {
    let names: Vec<String> = text.split(',').map(|name| name.trim().to_owned()).collect();
    names
        .try_into()
        .ok()
        .context("expected three names, such as test,isolate,release")
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let criterion = options
        .groups
        .is_none()
        .then(|| options.criterion())
        .transpose()?;
    let source = match options.at_least.is_empty() {
        true => options.file.clone(),
        false => options.file.rereadable()?,
    };
    let mut file = session.input.table(&source)?;
    let group = options
        .group
        .as_ref()
        .map(|name| file.column(name))
        .transpose()?;
    let scored = options.scored_columns(&file, group, &source, session)?;
    let header = file.columns().to_vec();
    let (scale, attributes) = (
        options.terms.clone(),
        scored.iter().map(|&column| &header[column]),
    );
    let (estimator, triage) = match (criterion, group.zip(options.groups.as_ref())) {
        (Some(criterion), _) => (
            Some(criterion.estimator.name()),
            Triage::new(scale, attributes, criterion)?,
        ),
        (None, by_group) => {
            let (group, groups) = by_group.context("--groups needs --group")?;
            let groups = session.input.settings_table(groups)?;
            let groups = groups::read(groups, options.estimator, options.membership)?;
            (
                groups.estimator_name(),
                Triage::by_group(scale, attributes, &header[group], groups)?,
            )
        }
    };
    let triage = options.adjust(triage, &file)?;
    let columns: Vec<usize> = triage
        .columns()
        .iter()
        .map(|name| file.column(name))
        .collect::<Result<_>>()?;
    let id = file.id_column();

    let mut report = session.output.report()?;
    if let Some(id) = id {
        report.fact("id", &header[id])?;
    }
    report.fact("attributes", Value::names(&header, scored))?;
    report.fact("estimator", estimator)?;
    if let Some(criterion) = criterion {
        report_thresholds(&mut report, criterion.thresholds)?;
    }
    let headings = ["name", "group", "score", "region", "action", "raised_by"];
    let mut objects = report.rows(Section::new("objects", options.shown(headings)))?;
    let mut sizes = RegionSizes::default();
    while let Some(row) = file.next_row()? {
        let assessment = hand_over(row, &columns, |cells| triage.assess(&cells.to_vec()))?;
        sizes.add(assessment.region, 1);
        if objects.wants_more() {
            objects.push(&options.shown([
                row.name(id).into(),
                assessment.group.map(ToString::to_string).into(),
                assessment.score.into(),
                assessment.region.name().into(),
                assessment.action.into(),
                assessment.raised_by.into(),
            ]))?;
        }
    }
    objects.finish()?;
    sizes.report(&mut report)?;
    report.finish()
}

impl Options {
    /// The one criterion for all rows, where there are no groups.
    fn criterion(&self) -> Result<Criterion> {
        let Some(three_way) = self.thresholds.three_way(Some(&self.terms))? else {
            return Err(usage(
                "thresholds belong to an estimator and a purpose, so there are no default ones; \
                 give --alpha and --beta, or --losses, or --group and --groups",
            ));
        };
        let estimator = self.estimator.unwrap_or_default();
        if estimator == EstimatorName::Mean && self.membership.is_some() {
            return Err(usage(
                "--membership is for --estimator inclusion; the mean has none",
            ));
        }
        let criterion = estimator.criterion(three_way.thresholds(), self.membership);
        criterion.ok_or_else(|| usage("--estimator inclusion needs --membership"))
    }

    /// A column whose override names no term holds plain values, and is not scored.
    fn scored_columns(
        &self,
        file: &Table,
        group: Option<usize>,
        source: &Source,
        session: &mut Session<'_>,
    ) -> Result<Vec<usize>> {
        let mut unscored = Vec::from_iter(group);
        for rule in &self.at_least {
            let column = file.column(&rule.column)?;
            let is_named = self
                .attributes
                .iter()
                .any(|name| file.optional_column(name) == Some(column));
            if !is_named && self.terms.term(&rule.value).is_err() {
                unscored.push(column);
                self.check_occurs(rule, column, session.input.table(source)?)?;
            }
        }
        attribute_columns(file, &self.attributes, &unscored)
    }

    /// Refuses an override whose value looks mistyped, since it would silently never apply. A
    /// column with one value throughout, such as `no`, is no sign of that.
    fn check_occurs(&self, rule: &Override, column: usize, mut file: Table) -> Result<()> {
        let wanted = typed(&rule.value.to_lowercase());
        let mut seen = IndexSet::new();
        while let Some(row) = file.next_row()? {
            let text = row.cell(column).text().to_lowercase();
            if typed(&text) == wanted {
                return Ok(());
            }
            if seen.len() < 100 && !row.cell(column).is_missing() {
                seen.insert(text);
            }
        }
        let holds_terms = seen.iter().all(|value| self.terms.term(value).is_ok());
        let found = match seen.len() {
            1.. if holds_terms && self.attributes.is_empty() => {
                find_name("term", &rule.value, self.terms.names())
            }
            2.. => find_name("value in the file", &rule.value, &Vec::from_iter(seen)),
            _ => return Ok(()),
        };
        found
            .map(drop)
            .with_context(|| format!("--at-least {}={}", rule.column, rule.value))
    }

    /// Adds the weights, the overrides and the names of the actions.
    fn adjust(&self, mut triage: Triage, file: &Table) -> Result<Triage> {
        let mut weighted = IndexSet::new();
        for (name, weight) in Assignments::all(&self.weights) {
            let column = file.column(name)?;
            if !weighted.insert(column) {
                bail!("--weights gives `{name}` twice");
            }
            triage = triage
                .weight(&file.columns()[column], *weight)
                .context("--weights")?;
        }
        for rule in &self.at_least {
            let column = &file.columns()[file.column(&rule.column)?];
            triage = triage
                .at_least(column, typed(&rule.value), rule.lowest)
                .map_err(explain)
                .context("--at-least")?;
        }
        Ok(match &self.actions {
            Some(names) => triage.actions(names.clone()),
            None => triage,
        })
    }

    /// Of name, group, score, region, action and override, those that the options bring into play.
    fn shown<T>(&self, all: [T; 6]) -> Vec<T> {
        let (group, action, raised) = (
            self.group.is_some(),
            self.actions.is_some(),
            !self.at_least.is_empty(),
        );
        let wanted = all
            .into_iter()
            .zip([true, group, true, true, action, raised]);
        wanted
            .filter_map(|(item, is_shown)| is_shown.then_some(item))
            .collect()
    }
}
