//! The commands, in one group for each kind of data.

mod assignment;
mod attributes;
mod cells;
mod clustering;
mod concept_report;
mod contexts;
mod grouping;
mod interval;
mod neutrosophic;
mod rough;
mod series;

use anyhow::Result;

use crate::output::Document;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Contexts(contexts::Command),
    #[command(flatten)]
    Neutrosophic(neutrosophic::Command),
    #[command(flatten)]
    Interval(interval::Command),
    #[command(flatten)]
    Clustering(clustering::Command),
    #[command(flatten)]
    Rough(rough::Command),
    #[command(flatten)]
    Series(series::Command),

    /// Print a script that completes commands and options in your shell
    #[command(after_help = "Example:\n  softlattice completions bash")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// What `-o` can write, beside a report.
    pub(crate) fn documents(&self) -> &'static [Document] {
        match self {
            Self::Contexts(command) => command.documents(),
            Self::Interval(command) => command.documents(),
            Self::Clustering(command) => command.documents(),
            Self::Rough(command) => command.documents(),
            Self::Series(command) => command.documents(),
            Self::Neutrosophic(command) => command.documents(),
            Self::Completions { .. } => &[],
        }
    }

    /// `grammar` describes the whole command line, for `completions`.
    pub(crate) fn run(
        self,
        session: &mut Session<'_>,
        grammar: fn() -> clap::Command,
    ) -> Result<()> {
        match self {
            Self::Contexts(command) => command.run(session),
            Self::Neutrosophic(command) => command.run(session),
            Self::Interval(command) => command.run(session),
            Self::Clustering(command) => command.run(session),
            Self::Rough(command) => command.run(session),
            Self::Series(command) => command.run(session),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut grammar(), "softlattice", &mut script);
                session.output.line(String::from_utf8(script)?.trim_end())
            }
        }
    }
}
