//! `factors`.

use anyhow::Result;
use fca::{FactorSearch, Share};

use super::load::ContextFile;
use crate::output::{Section, Value, readable};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Factors {
    #[command(flatten)]
    context: ContextFile,

    /// Stop once this share of the crosses is covered
    #[arg(long, value_name = "SHARE", default_value = "1")]
    coverage: Share,
}

impl Factors {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        let (context, findings) = self.context.crisp(session)?;
        let cover = FactorSearch::new()
            .coverage(self.coverage)
            .limit(session.limit.unwrap_or(FactorSearch::DEFAULT_LIMIT))
            .progress(session.meter.progress())
            .find(&context)?;

        let mut report = session.output.report()?;
        findings.report(&mut report)?;
        let covered: usize = cover.factors.iter().map(|factor| factor.covered).sum();
        let (count, crosses) = (cover.factors.len(), context.cross_count());
        let part = match covered == crosses {
            true => format!("all {crosses} crosses"),
            false => {
                let percent = readable((1000 * covered / crosses) as f64 / 10.0);
                format!("{covered} of {crosses} crosses ({percent}%)")
            }
        };
        let proof = match cover.are_fewest() {
            true => "No fewer can".to_owned(),
            false => format!("Fewer might, but no fewer than {}", cover.lower_bound),
        };
        report.remark(format!("factors: {count}, covering {part}. {proof}."))?;
        report.json("lower_bound", &cover.lower_bound)?;
        report.json("crosses", &crosses)?;
        let rows = cover.factors.iter().map(|factor| {
            [
                factor.covered.into(),
                Value::list(factor.intent_names()),
                Value::list(factor.extent_names()),
            ]
        });
        report.section(
            Section::new("factors", ["covered", "intent", "extent"]),
            rows,
        )?;
        report.finish()
    }
}
