//! `implications`.

use anyhow::Result;
use fca::{Basis, Context, Implication, Share};

use super::load::ContextFile;
use super::support::Floor;
use crate::output::{Format, Report, Section, Value};
use crate::session::Session;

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
            findings.note(&mut session.output);
            return session.output.line(exact.len() + rules.len());
        }

        let mut report = session.output.report()?;
        findings.report(&mut report)?;
        write_implications(&mut report, &context, exact.iter().chain(&rules))?;
        report.finish()
    }
}

/// A premise that no object has implies every other attribute, which only JSON spells out.
pub(super) fn write_implications<'a>(
    report: &mut Report<'_>,
    context: &Context,
    implications: impl Iterator<Item = &'a Implication>,
) -> Result<()> {
    let is_whole = report.format() == Format::Json;
    let names = |side: &[usize]| Value::names(context.attributes(), side.iter().copied());
    let rows = implications.map(|one| {
        let conclusion = match one.support == 0 && one.conclusion.len() > 1 && !is_whole {
            true => "(all other attributes)".into(),
            false => names(&one.conclusion),
        };
        [
            names(&one.premise),
            conclusion,
            one.support.into(),
            one.confidence.into(),
        ]
    });
    let columns = ["premise", "conclusion", "support", "confidence"];
    report.section(Section::new("implications", columns), rows)
}
