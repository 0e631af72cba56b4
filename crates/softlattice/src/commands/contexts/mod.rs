//! Concepts, lattices and implications of a context.

mod cex;
mod concepts;
mod convert;
mod crosses;
mod explore;
mod factors;
mod findings;
mod implications;
mod kind;
mod lists;
mod load;
mod queries;
mod rules;
mod scale;
mod support;

use anyhow::Result;

pub(super) use self::findings::Findings;
pub(super) use self::load::ContextFile;
pub(super) use self::support::Floor;
use crate::commands::concept_report::Drawing;
use crate::output::Document;
use crate::session::Session;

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

    /// List association rules: which attributes make another one likelier
    #[command(
        after_help = "Example:\n  softlattice rules docs/examples/baskets.csv --from baskets --conclusion butter"
    )]
    Rules(rules::Rules),

    /// Cover all crosses with the fewest concepts, such as the roles in a list of permissions
    #[command(after_help = "Example:\n  softlattice factors docs/examples/rights.csv --from pairs")]
    Factors(factors::Factors),

    /// Ask you which implications always hold, and add your counterexamples to the context
    #[command(
        after_help = "Example:\n  softlattice explore docs/examples/animals.cxt -o more-animals.cxt"
    )]
    Explore(explore::Explore),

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
            Self::Explore(_) => &[Document::Cxt],
            Self::Concepts(_) | Self::Implications(_) | Self::Rules(_) | Self::Factors(_) => &[],
        }
    }

    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Concepts(command) => command.run(session),
            Self::Lattice(command) => command.run(session),
            Self::Implications(command) => command.run(session),
            Self::Rules(command) => command.run(session),
            Self::Factors(command) => command.run(session),
            Self::Explore(command) => command.run(session),
            Self::Convert(command) => command.run(session),
        }
    }
}
