//! Interval concepts, and decisions that rest on them.

mod answer;
mod chart;
mod concepts;
mod recommend;
mod wording;

use anyhow::Result;

use crate::commands::concept_report::Drawing;
use crate::output::Document;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the sets of attributes with the objects that have most of them, or draw their order
    #[command(
        after_help = "Example:\n  softlattice interval docs/examples/green-products.csv --alpha 2/3"
    )]
    Interval(concepts::Concepts),

    /// Accept, defer or reject some attributes for a new object, from those it is known to have
    #[command(after_help = r"Example:
  softlattice recommend docs/examples/green-products.csv \
    --decisions e,f --has a,c --losses 0,9,15,17,2,0")]
    Recommend(recommend::Recommend),
}

impl Command {
    pub(super) fn documents(&self) -> &'static [Document] {
        match self {
            Self::Interval(_) => Drawing::DOCUMENTS,
            Self::Recommend(_) => &[Document::Svg],
        }
    }

    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Interval(command) => command.run(session),
            Self::Recommend(command) => command.run(session),
        }
    }
}
