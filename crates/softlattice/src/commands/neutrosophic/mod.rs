//! Tables of neutrosophic values, and how readings become one.

mod bands;
mod calendar;
mod concepts;
mod drawing;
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

/// What `concepts` or `lattice` was asked, about a table whose cells are neutrosophic values.
pub(super) struct Request<'a> {
    /// True for `lattice`, and false for `concepts`.
    pub(super) with_covers: bool,
    /// `--count`.
    pub(super) count: bool,
    /// `--full`.
    pub(super) full: bool,
    /// `--labels full`.
    pub(super) full_labels: bool,
    /// `--min-support` as a sum of degrees, given the number of objects, and 0 without it.
    pub(super) min_support: &'a dyn Fn(usize) -> f64,
}
