//! The options that set a three-way decision's thresholds.

use anyhow::Result;
use roughdec::{Losses, Region, Scale, Share, Term, ThreeWay, Thresholds, ValueError};

use super::cells::explain;
use crate::failure::usage;
use crate::output::{Report, Value};

#[derive(clap::Args)]
pub(super) struct ThresholdOptions {
    /// Accept from this probability upwards
    #[arg(
        long,
        value_name = "SHARE",
        requires = "beta",
        conflicts_with = "losses"
    )]
    alpha: Option<Share>,

    /// Reject from this probability downwards
    #[arg(
        long,
        value_name = "SHARE",
        requires = "alpha",
        conflicts_with = "losses"
    )]
    beta: Option<Share>,

    /// What accepting, deferring and rejecting cost: for a member, and then for a non-member
    #[arg(long, value_name = "PP,BP,NP,PN,BN,NN", allow_hyphen_values = true)]
    losses: Option<String>,

    /// The words in which --losses is given, from the cheapest up
    #[arg(long, value_name = "TERMS", requires = "losses")]
    loss_terms: Option<Scale>,
}

impl ThresholdOptions {
    /// The decision that the options describe, if any is given. Losses may be words of `terms`.
    pub(super) fn three_way(&self, terms: Option<&Scale>) -> Result<Option<ThreeWay>> {
        if let Some(text) = &self.losses {
            let losses = match (text.parse(), &self.loss_terms, terms) {
                (_, Some(scale), _) | (Err(ValueError::Syntax { .. }), _, Some(scale)) => {
                    linguistic_losses(text, scale)
                }
                (numbers, ..) => numbers,
            };
            let losses =
                losses.map_err(|error| usage(format!("--losses: {}", explain(error.into()))))?;
            return Ok(Some(ThreeWay::from_losses(losses)));
        }
        let thresholds = self
            .alpha
            .zip(self.beta)
            .map(|(alpha, beta)| Thresholds::from_shares(alpha, beta));
        Ok(thresholds.transpose().map_err(usage)?.map(ThreeWay::new))
    }
}

fn linguistic_losses(text: &str, scale: &Scale) -> Result<Losses, ValueError> {
    let terms: Vec<Term> = text
        .split(',')
        .map(|name| scale.term(name))
        .collect::<Result<_, _>>()?;
    Losses::from_terms(terms.try_into().map_err(|_| ValueError::Syntax {
        text: text.to_owned(),
        expected: "six losses PP,BP,NP,PN,BN,NN",
    })?)
}

pub(super) fn report_thresholds(report: &mut Report<'_>, thresholds: Thresholds) -> Result<()> {
    report.fact("alpha", thresholds.alpha().get())?;
    report.fact("beta", thresholds.beta().get())
}

/// How many objects each region has.
#[derive(Default)]
pub(super) struct RegionSizes([u64; 3]);

impl RegionSizes {
    pub(super) fn add(&mut self, region: Region, objects: u64) {
        self.0[region as usize] += objects;
    }

    pub(super) fn named(&self) -> [(&'static str, u64); 3] {
        Region::ALL.map(|region| (region.name(), self.0[region as usize]))
    }

    pub(super) fn report(&self, report: &mut Report<'_>) -> Result<()> {
        report.fact("regions", Value::record(self.named()))
    }
}
