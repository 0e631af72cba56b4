//! `recommend`.

use anyhow::Result;
use fca::{Context, DecisionRule, Interval, Losses, Recommender, Share};

use super::answer::Answer;
use super::{attributes, chart};
use crate::Session;
use crate::commands::contexts::ContextFile;

#[derive(clap::Args)]
pub(crate) struct Recommend {
    #[command(flatten)]
    context: ContextFile,

    /// The attributes to decide about; a scaled column stands for each of its values
    #[arg(long, value_name = "NAMES", required = true)]
    decisions: Vec<String>,

    /// The attributes that the new object is known to have
    #[arg(long, value_name = "NAMES")]
    has: Vec<String>,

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
        let (context, findings) = self.context.crisp(session)?;
        let names = context.attributes();
        let decisions = attributes::decisions(&context, &self.decisions)?;
        let conditions = attributes::named(&context, &self.has)?;

        let (rule, rule_name) = match self.rule {
            Rule::Bayes => (DecisionRule::Bayes, "bayes"),
            Rule::Regional => (DecisionRule::Regional, "regional"),
        };
        let mut recommender = Recommender::new(decisions.clone(), self.losses)
            .rule(rule)
            .beta(self.beta)
            .min_support(self.min_support);
        if let Some(alpha) = self.alpha {
            recommender = recommender.alpha(alpha);
        }
        let recommendation = recommender.recommend(&context, &conditions)?;
        let wants_sweep = self.sweep || session.output.document().is_some();
        let sweep = wants_sweep.then(|| recommender.sweep(&context, &conditions));
        let sweep = sweep.transpose()?.unwrap_or_default();
        if session.output.document().is_some() {
            (session.output).save(chart::losses(names, &sweep, &recommendation))?;
        }

        let mut report = session.output.report()?;
        findings.report(&mut report)?;
        report.fact("rule", rule_name)?;
        match self.rule {
            Rule::Regional => report.remark("This rule can accept what no matching object has.")?,
            Rule::Bayes if self.beta < Share::ONE => report.remark("This rule does not use β.")?,
            Rule::Bayes => {}
        }
        let answer = Answer {
            names,
            rule,
            recommendation: &recommendation,
            redundant: self.redundant(&context, &conditions, &decisions, recommendation.alpha)?,
            sweep: self.sweep.then_some(&sweep[..]),
        };
        answer.write(&mut report)?;
        report.finish()
    }

    /// The decisions whose concept the regional rule's decision space drops.
    fn redundant(
        &self,
        context: &Context,
        conditions: &[usize],
        decisions: &[usize],
        alpha: Share,
    ) -> Result<Vec<usize>> {
        if self.rule != Rule::Regional {
            return Ok(Vec::new());
        }
        let (interval, mut redundant) = (Interval::new(alpha, self.beta)?, Vec::new());
        let is_condition = |attribute: &usize| !decisions.contains(attribute);
        let further: Vec<_> = (0..context.attribute_count())
            .filter(is_condition)
            .collect();
        for &decision in decisions {
            if interval.is_redundant(context, &[conditions, &[decision]].concat(), &further)? {
                redundant.push(decision);
            }
        }
        Ok(redundant)
    }
}
