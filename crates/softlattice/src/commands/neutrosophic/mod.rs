//! Tables of neutrosophic values, and how readings become one.

mod bands;
mod concepts;
mod fuzzify;
mod listing;
mod overview;
mod picture;
mod words;

use anyhow::Result;

pub(super) use self::concepts::concepts;
use crate::output::Document;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Say where and when readings are acceptable, or make a table of them for `lattice` or `cluster`
    #[command(after_help = r"Example:
  softlattice fuzzify docs/examples/made-up-readings.csv \
    --object station --time date --bands docs/examples/air-bands.csv --format table")]
    Fuzzify(fuzzify::Fuzzify),
}

impl Command {
    pub(super) fn documents(&self) -> &'static [Document] {
        &[Document::Svg]
    }

    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Fuzzify(command) => command.run(session),
        }
    }
}
