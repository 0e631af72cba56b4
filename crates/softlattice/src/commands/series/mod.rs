//! F-transforms and contextual partitions of a series.

mod classes;
mod cloud;
mod options;
mod partition;
mod picture;
mod queries;
mod rows;
mod smooth;
mod unit;

use anyhow::Result;

use crate::Session;
use crate::output::Document;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Sum up a series by its F-transform; -o FILE.svg draws the data and the smooth curve
    #[command(
        after_help = "Example:\n  softlattice smooth docs/examples/made-up-load.csv \
        --x time --y load --nodes 8 --degree 1"
    )]
    Smooth(smooth::Options),

    /// Learn what low, medium and high mean in each class of x; -o FILE.svg draws them
    #[command(
        after_help = "Example:\n  softlattice partition docs/examples/made-up-load.csv \
        --x time --y load --cycle day"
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
