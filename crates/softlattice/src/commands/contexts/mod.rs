//! Concepts, lattices and implications of a context.

mod concepts;
mod convert;
mod crosses;
mod findings;
mod implications;
mod kind;
mod load;
mod scale;
mod support;

use anyhow::Result;

pub(super) use self::load::ContextFile;
pub(super) use self::support::Floor;
use crate::Session;
use crate::commands::concept_report::Drawing;
use crate::output::Document;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the concepts of a context: each group of objects, with all that they share
    #[command(after_help = "Example:\n  softlattice concepts docs/examples/animals.cxt")]
    Concepts(concepts::Concepts),

    /// List the concepts with their order, or draw them with -o FILE.svg, .html, .tex or .dot
    #[command(after_help = "Example:\n  softlattice lattice docs/examples/animals.cxt")]
    Lattice(concepts::Lattice),

    /// List the fewest rules from which all rules between attributes follow
    #[command(after_help = "Example:\n  softlattice implications docs/examples/animals.cxt")]
    Implications(implications::Implications),

    /// Write a context as .cxt, FIMI or CSV, scaled or reshaped on the way
    #[command(
        after_help = "Example:\n  softlattice convert docs/examples/flats.csv --scale --to cxt"
    )]
    Convert(convert::Convert),
}

impl Command {
    pub(super) fn documents(&self) -> &'static [Document] {
        match self {
            Self::Lattice(_) => Drawing::DOCUMENTS,
            Self::Convert(_) => &[Document::Cxt, Document::Fimi],
            Self::Concepts(_) | Self::Implications(_) => &[],
        }
    }

    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Concepts(command) => command.run(session),
            Self::Lattice(command) => command.run(session),
            Self::Implications(command) => command.run(session),
            Self::Convert(command) => command.run(session),
        }
    }
}
