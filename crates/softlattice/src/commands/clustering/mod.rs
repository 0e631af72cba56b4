//! Similarity, recognition and clustering of T-spherical tables.

mod cluster;
mod dendrogram;
mod matrix;
mod measuring;
mod ratings;
mod recognition;

use anyhow::Result;

use crate::Session;
use crate::output::Document;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Give the similarity of every pair of objects in a table of T-spherical grades
    #[command(after_help = "Example:\n  softlattice similarity docs/examples/cars.csv --power 3")]
    Similarity(matrix::Options),

    /// Find the patterns that are most similar to each query
    #[command(after_help = "Example:\n  \
        softlattice match docs/examples/cars.csv docs/examples/car-wishes.csv --top 2")]
    Match(recognition::Options),

    /// Cluster the objects in a table of T-spherical grades; -o FILE.svg draws the dendrogram
    #[command(after_help = "Example:\n  \
        softlattice cluster docs/examples/cars.csv --power 3 --clusters 3")]
    Cluster(cluster::Options),
}

impl Command {
    pub(super) fn documents(&self) -> &'static [Document] {
        match self {
            Self::Cluster(_) => &[Document::Svg],
            Self::Similarity(_) | Self::Match(_) => &[],
        }
    }

    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Similarity(options) => matrix::run(&options, session),
            Self::Match(options) => recognition::run(&options, session),
            Self::Cluster(options) => cluster::run(&options, session),
        }
    }
}
