//! Three-way decisions and reducts on decision tables.

mod cells;
mod decide;
mod groups;
mod options;
mod reduct;
mod table;
mod triage;

use anyhow::Result;

use crate::output::Document;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Accept, defer or reject each row of a table with known decisions, or new rows like them
    #[command(after_help = "Example:\n  \
        softlattice decide docs/examples/flu.csv --decision flu --target yes --losses 0,2,6,8,2,0")]
    Decide(decide::Options),

    /// Accept, defer or reject rows that are described in words, where no decisions are known
    #[command(after_help = "Example:\n  \
        softlattice triage docs/examples/triage.csv --terms none,mild,moderate,high,severe \
        --group age --groups docs/examples/triage-groups-mean.csv --at-least travel=yes:boundary")]
    Triage(triage::Options),

    /// Find the fewest attributes that say as much about the decision as all of them
    #[command(after_help = "Example:\n  \
        softlattice reduct docs/examples/flu.csv --decision flu --all")]
    Reduct(reduct::Options),
}

impl Command {
    pub(super) fn documents(&self) -> &'static [Document] {
        match self {
            Self::Decide(_) => &[Document::Svg],
            Self::Triage(_) | Self::Reduct(_) => &[],
        }
    }

    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Decide(options) => decide::run(&options, session),
            Self::Triage(options) => triage::run(&options, session),
            Self::Reduct(options) => reduct::run(&options, session),
        }
    }
}
