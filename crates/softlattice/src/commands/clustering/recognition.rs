//! `match`.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::measuring::Measuring;
use super::ratings::Ratings;
use crate::Session;
use crate::input::Source;
use crate::output::{Section, Value};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The known objects: cells (t, i, f) or (t, f), or columns NAME.t, NAME.i and NAME.f
    patterns: Source,

    /// The objects to recognise, with the same attributes in any order
    queries: Source,

    /// How many patterns to give for each query
    #[arg(long, value_name = "K", default_value = "1")]
    top: NonZeroUsize,

    #[command(flatten)]
    measuring: Measuring,
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let measuring = &options.measuring;
    let patterns = Ratings::read(session.input.table(&options.patterns)?, measuring.power)?;
    let queries = patterns.read_alike(session.input.companion_table(&options.queries)?)?;
    let similarity = measuring.similarity(&patterns, &session.meter, session.limit)?;
    let matches = similarity.matches(&patterns.table, &queries.table, options.top.get())?;

    let mut report = session.output.report()?;
    measuring.describe(&patterns, &mut report)?;
    let rows = matches.iter().map(|found| {
        [
            Value::from(&queries.names[found.query]),
            Value::from(&patterns.names[found.pattern]),
            found.similarity.into(),
        ]
    });
    let section = Section::new("matches", ["query", "pattern", "similarity"]);
    report.section(section, rows)?;
    report.finish()
}
