//! `recommend`.

use std::num::NonZeroUsize;

use anyhow::Result;
use fca::{Context, DecisionRule, Interval, Losses, Recommender, Share};

use super::answer::{Answer, BATCH_COLUMNS};
use super::chart;
use crate::commands::attributes;
use crate::commands::contexts::{ContextFile, Findings};
use crate::failure::usage;
use crate::input::Source;
use crate::output::{Format, Report, Section, Value};
use crate::session::Session;

/// `--predict` holds about this many decisions at a time.
const DECISIONS_AT_ONCE: usize = 1 << 18;

#[derive(clap::Args)]
pub(crate) struct Recommend {
    #[command(flatten)]
    context: ContextFile,

    /// The attributes to decide about; a scaled column stands for each of its values [default: all others]
    #[arg(long, value_name = "NAMES")]
    decisions: Vec<String>,

    /// The attributes that the new object is known to have; age=30 finds its interval
    #[arg(long, value_name = "NAMES")]
    has: Vec<String>,

    /// Answer for each object of FILE, which has the same form as the context's file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["has", "sweep"])]
    predict: Option<Source>,

    /// Keep only the first N decisions for each object
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,

    /// The cost of accepting, deferring and rejecting: for a member, then for a non-member
    #[arg(long, value_name = "PP,BP,NP,PN,BN,NN", allow_hyphen_values = true)]
    losses: Losses,

    /// The share of the attributes that an object must have to count [default: the rule's choice]
    #[arg(long, value_name = "SHARE")]
    alpha: Option<Share>,

    /// The share that puts an object into the regional rule's positive region
    #[arg(long, value_name = "SHARE", default_value = "1")]
    beta: Share,

    /// How counts of objects become an action
    #[arg(long, default_value = "bayes")]
    rule: Rule,

    /// How many objects the Bayes rule wants before it accepts or rejects, unless α is given
    #[arg(long, value_name = "N", default_value_t = Recommender::DEFAULT_MIN_SUPPORT)]
    min_support: usize,

    /// Also list the losses at every α
    #[arg(long)]
    sweep: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rule {
    /// The least expected loss on the objects that match
    Bayes,
    /// The paper's rule, which is unsafe: at β = 1 it never rejects
    Regional,
}

impl Recommend {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        Interval::new(self.alpha.unwrap_or(Share::ZERO), self.beta)?;
        if self.predict.is_some() && session.output.document().is_some() {
            return Err(usage(
                "a picture shows one query, so it needs --has, not --predict",
            ));
        }
        let (context, findings) = self.context.crisp(session)?;
        let mut recommender = match self.decisions.is_empty() {
            true => Recommender::for_other_attributes(self.losses),
            false => Recommender::new(
                attributes::or_columns(&context, &self.decisions)?,
                self.losses,
            ),
        };
        recommender = (recommender.rule(self.rule()).beta(self.beta))
            .min_support(self.min_support)
            .top(self.top.map_or(usize::MAX, usize::from));
        if let Some(alpha) = self.alpha {
            recommender = recommender.alpha(alpha);
        }
        match &self.predict {
            Some(file) => self.answer_all(session, &context, &findings, &recommender, file),
            None => self.answer_one(session, &context, &findings, &recommender),
        }
    }

    fn rule(&self) -> DecisionRule {
        match self.rule {
            Rule::Bayes => DecisionRule::Bayes,
            Rule::Regional => DecisionRule::Regional,
        }
    }

    fn introduce(&self, findings: &Findings, report: &mut Report<'_>) -> Result<()> {
        findings.report(report)?;
        if self.rule == Rule::Regional {
            report.fact("rule", "regional")?;
            return report.remark("This rule can accept what no matching object has.");
        }
        report.fact("rule", "bayes")?;
        match self.beta < Share::ONE {
            true => report.remark("This rule does not use β."),
            false => Ok(()),
        }
    }

    fn answer_one(
        &self,
        session: &mut Session<'_>,
        context: &Context,
        findings: &Findings,
        recommender: &Recommender<'_>,
    ) -> Result<()> {
        let (names, conditions) = (context.attributes(), attributes::named(context, &self.has)?);
        let recommendation = recommender.recommend(context, &conditions)?;
        let wants_sweep = self.sweep || session.output.document().is_some();
        let sweep = wants_sweep.then(|| recommender.sweep(context, &conditions));
        let mut sweep = sweep.transpose()?.unwrap_or_default();
        let kept = Vec::from_iter(recommendation.decisions.iter().map(|one| one.attribute));
        if self.top.is_some() {
            for stage in &mut sweep {
                stage.decisions.retain(|one| kept.contains(&one.attribute));
            }
        }
        if session.output.document().is_some() {
            (session.output).save(chart::losses(names, &sweep, &recommendation))?;
        }

        let mut report = session.output.report()?;
        self.introduce(findings, &mut report)?;
        // Say what a value became, where that is not what was typed.
        let typed = self.has.join(",").to_lowercase();
        let is_as_typed = |&at: &usize| typed.contains(&names[at].to_lowercase());
        if !conditions.iter().all(is_as_typed) {
            report.fact(
                "conditions",
                Value::names(names, conditions.iter().copied()),
            )?;
        }
        let answer = Answer {
            names,
            rule: self.rule(),
            recommendation: &recommendation,
            redundant: self.redundant(context, &conditions, &kept, recommendation.alpha)?,
            sweep: self.sweep.then_some(&sweep[..]),
            is_ranking: self.decisions.is_empty(),
        };
        answer.write(&mut report)?;
        report.finish()
    }

    fn answer_all(
        &self,
        session: &mut Session<'_>,
        context: &Context,
        findings: &Findings,
        recommender: &Recommender<'_>,
        file: &Source,
    ) -> Result<()> {
        let queries = self.context.queries(session, context, file)?;
        let mut report = session.output.report()?;
        self.introduce(findings, &mut report)?;
        if !queries.unknown.is_empty() {
            report.fact("unknown_and_ignored", Value::list(&queries.unknown))?;
        }
        let format = report.format();
        let columns = match format {
            Format::Json => &["name", "decisions"][..],
            _ => &BATCH_COLUMNS,
        };
        let mut rows = report.rows(Section::new("queries", columns.iter().copied()))?;
        let batch = (DECISIONS_AT_ONCE / context.attribute_count().max(1)).max(16);
        for (names, records) in queries
            .names
            .chunks(batch)
            .zip(queries.records.chunks(batch))
        {
            if !rows.wants_more() {
                break;
            }
            let conditions = Vec::from_iter(
                records
                    .iter()
                    .map(|record| recommender.conditions_among(context, record)),
            );
            for (name, recommendation) in names
                .iter()
                .zip(recommender.recommend_all(context, &conditions)?)
            {
                let answer = Answer {
                    names: context.attributes(),
                    rule: self.rule(),
                    recommendation: &recommendation,
                    redundant: None,
                    sweep: None,
                    is_ranking: true,
                };
                answer.write_as_rows(name, format, &mut rows)?;
            }
        }
        rows.finish()?;
        report.finish()
    }

    /// The decisions whose concept the regional rule's decision space drops.
    fn redundant(
        &self,
        context: &Context,
        conditions: &[usize],
        decisions: &[usize],
        alpha: Share,
    ) -> Result<Option<Vec<usize>>> {
        if self.rule != Rule::Regional {
            return Ok(None);
        }
        let (interval, mut redundant) = (Interval::new(alpha, self.beta)?, Vec::new());
        let asked = attributes::or_columns(context, &self.decisions)?;
        let is_condition = |at: &usize| !self.decisions.is_empty() && !asked.contains(at);
        let further: Vec<_> = (0..context.attribute_count())
            .filter(is_condition)
            .collect();
        for &decision in decisions {
            if interval.is_redundant(context, &[conditions, &[decision]].concat(), &further)? {
                redundant.push(decision);
            }
        }
        Ok(Some(redundant))
    }
}
