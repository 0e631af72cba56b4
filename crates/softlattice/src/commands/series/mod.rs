//! F-transforms and contextual partitions of a series.

mod chunk;
mod classes;
mod cloud;
mod columns;
mod data;
mod fitted;
mod options;
mod partition;
mod picture;
mod plot;
mod queries;
mod smooth;
mod store;
mod ticks;
mod unusual;
mod variable;

use anyhow::Result;

use crate::output::Document;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Sum up a series by its F-transform; -o FILE.svg draws the data and the smooth curve
    #[command(
        after_help = "Example:\n  softlattice smooth docs/examples/made-up-load.csv \
        --y temperature -o temperature.svg"
    )]
    Smooth(smooth::Options),

    /// Learn what low, medium and high mean in each class of x, and find unusual values; -o FILE.svg draws them
    #[command(
        after_help = "Example:\n  softlattice partition docs/examples/made-up-load.csv \
        --y load --cycle day --unusual 5"
    )]
    Partition(partition::Options),
}

impl Command {
    pub(super) fn documents(&self) -> &'static [Document] {
        &[Document::Svg]
    }

    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Smooth(options) => smooth::run(&options, session),
            Self::Partition(options) => partition::run(&options, session),
        }
    }
}
