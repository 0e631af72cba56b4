//! `rules`.

use anyhow::Result;
use fca::{RuleOrder, RuleSearch, Share};

use super::load::ContextFile;
use super::support::Floor;
use crate::commands::attributes;
use crate::output::{Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Rules {
    #[command(flatten)]
    context: ContextFile,

    /// Keep only rules that conclude one of these; a scaled column stands for each of its values
    #[arg(long, value_name = "NAMES")]
    conclusion: Vec<String>,

    /// Keep only rules that at least N objects bear out, or P% of them [default: the square root of their number]
    #[arg(long, value_name = "N|P%")]
    min_support: Option<Floor>,

    /// Keep only rules that hold for at least this share of their objects
    #[arg(long, value_name = "SHARE", default_value = "0")]
    min_confidence: Share,

    /// Keep only premises of at most N attributes
    #[arg(long, value_name = "N")]
    max_premise: Option<usize>,

    /// Also use the attributes that only mean "missing"
    #[arg(long)]
    with_missing: bool,

    /// What to list the rules by, from the greatest
    #[arg(long, value_name = "MEASURE", default_value = "lift")]
    sort: Sort,

    /// Keep only the first N rules
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    Lift,
    Confidence,
    Support,
}

impl Rules {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        let (context, findings) = self.context.crisp(session)?;
        let min_support = match self.min_support {
            Some(floor) => floor.objects(context.object_count()),
            None => RuleSearch::default_min_support(&context),
        };
        let mut search = RuleSearch::new()
            .min_support(min_support)
            .min_confidence(self.min_confidence)
            .max_premise(self.max_premise.unwrap_or(usize::MAX))
            .with_missing(self.with_missing)
            .order(match self.sort {
                Sort::Lift => RuleOrder::Lift,
                Sort::Confidence => RuleOrder::Confidence,
                Sort::Support => RuleOrder::Support,
            })
            .top(self.top.unwrap_or(usize::MAX))
            .limit(session.limit.unwrap_or(RuleSearch::DEFAULT_LIMIT))
            .progress(session.meter.progress());
        if !self.conclusion.is_empty() {
            search = search.conclusions(attributes::or_columns(&context, &self.conclusion)?);
        }
        let rules = search.find(&context).map_err(|error| match error {
            fca::Error::Limit { .. } => anyhow::Error::new(error).context(
                "the search is too wide (see --min-support, --max-premise and --conclusion)",
            ),
            _ => error.into(),
        })?;

        let mut report = session.output.report()?;
        findings.report(&mut report)?;
        report.fact("min_support", min_support)?;
        let significant = rules.iter().filter(|rule| rule.significant).count();
        report.remark(format!(
            "rules: {}, with more lift than chance explains: {significant}",
            rules.len()
        ))?;
        let rows = rules.iter().map(|rule| {
            [
                Value::names(context.attributes(), rule.premise.iter().copied()),
                Value::names(context.attributes(), rule.conclusion.iter().copied()),
                rule.support.into(),
                rule.confidence.into(),
                rule.lift.into(),
                rule.significant.into(),
            ]
        });
        let columns = [
            "premise",
            "conclusion",
            "support",
            "confidence",
            "lift",
            "significant",
        ];
        report.section(Section::new("rules", columns), rows)?;
        report.finish()
    }
}
