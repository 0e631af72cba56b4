//! Tables of neutrosophic values, and how readings become one.

mod bands;
mod calendar;
mod concepts;
mod fuzzify;
mod listing;
mod words;

use anyhow::Result;

pub(super) use self::concepts::concepts;
use crate::Session;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Turn timed readings into a table that `concepts`, `lattice` or `cluster` reads
    #[command(after_help = r"Example:
  softlattice fuzzify docs/examples/made-up-readings.csv \
    --object station --time date --bands docs/examples/air-bands.csv")]
    Fuzzify(fuzzify::Fuzzify),
}

impl Command {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Fuzzify(command) => command.run(session),
        }
    }
}
