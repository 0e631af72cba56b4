//! `implications`.

use anyhow::Result;
use fca::{Basis, Share};

use super::load::ContextFile;
use super::support::Floor;
use crate::Session;
use crate::output::{Section, Value};

#[derive(clap::Args)]
pub(crate) struct Implications {
    #[command(flatten)]
    context: ContextFile,

    /// Keep only rules that at least N objects bear out, or P% of them
    #[arg(long, value_name = "N|P%", default_value = "0")]
    min_support: Floor,

    /// Below 1, add the rules that hold for at least this share of their objects
    #[arg(long, value_name = "SHARE", default_value = "1")]
    min_confidence: Share,

    /// Print only how many there are
    #[arg(long)]
    count: bool,
}

impl Implications {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        let (context, findings) = self.context.crisp(session)?;
        let basis = Basis::new()
            .min_support(self.min_support.objects(context.object_count()))
            .min_confidence(self.min_confidence)
            .limit(session.limit.unwrap_or(Basis::DEFAULT_LIMIT))
            .progress(session.meter.progress());
        // The rules come first, since they are the quicker to be refused.
        let rules = match self.min_confidence < Share::ONE {
            true => basis.luxenburger(&context)?,
            false => Vec::new(),
        };
        let exact = basis.canonical(&context)?;
        if self.count {
            findings.note(&mut session.output)?;
            return session.output.line(exact.len() + rules.len());
        }

        let mut report = session.output.report()?;
        findings.report(&mut report)?;
        let rows = exact.iter().chain(&rules).map(|rule| {
            [
                Value::names(context.attributes(), rule.premise.iter().copied()),
                Value::names(context.attributes(), rule.conclusion.iter().copied()),
                rule.support.into(),
                rule.confidence.into(),
            ]
        });
        let columns = ["premise", "conclusion", "support", "confidence"];
        report.section(Section::new("implications", columns), rows)?;
        report.finish()
    }
}
