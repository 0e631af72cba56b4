//! `match`.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::account;
use super::measuring::Measuring;
use super::objects::Reader;
use crate::input::Source;
use crate::output::{Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The known objects: a row for each, whose cells are numbers, words or grades (t, i, f)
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
    let reader = Reader::new(&measuring.ratings, &mut session.input)?;
    let patterns = reader.read(&options.patterns, &mut session.input)?;
    let queries = reader.read_queries(&options.queries, &patterns, &mut session.input)?;
    let similarity = measuring.similarity(&patterns, &session.meter, session.limit)?;
    let matches = similarity.matches(
        &patterns.ratings.table,
        &queries.ratings.table,
        options.top.get(),
    )?;

    let mut report = session.output.report()?;
    measuring.describe(&reader, &patterns, &mut report)?;
    account::write_rows(&queries, "queries_", &mut report)?;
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
