//! Similarity, recognition, clustering and ranking of rated objects.

mod account;
mod attribute;
mod cluster;
mod compared;
mod layout;
mod matrix;
mod measuring;
mod objects;
mod pictures;
mod rank;
mod raters;
mod recognition;
mod scale;
mod weights;

use anyhow::Result;

use crate::output::Document;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Give the similarity of every pair of objects in a table of ratings
    #[command(after_help = "Example:\n  softlattice similarity docs/examples/cars.csv --power 3")]
    Similarity(matrix::Options),

    /// Find the patterns that are most similar to each query
    #[command(after_help = "Example:\n  \
        softlattice match docs/examples/cars.csv docs/examples/car-wishes.csv --top 2")]
    Match(recognition::Options),

    /// Cluster the objects in a table of ratings; -o FILE.svg draws the dendrogram
    #[command(after_help = "Example:\n  \
        softlattice cluster docs/examples/cars.csv --power 3 --clusters 3")]
    Cluster(cluster::Options),

    /// Rank the objects in a table of ratings, and say how firm each place is; -o FILE.svg draws it
    #[command(after_help = "Example:\n  \
        softlattice rank docs/examples/suppliers.csv --rater expert --cost price \
        --terms 'very low,low,medium,high,very high'")]
    Rank(rank::Options),
}

impl Command {
    pub(super) fn documents(&self) -> &'static [Document] {
        match self {
            Self::Cluster(_) | Self::Rank(_) => &[Document::Svg],
            Self::Similarity(_) | Self::Match(_) => &[],
        }
    }

    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        match self {
            Self::Similarity(options) => matrix::run(&options, session),
            Self::Match(options) => recognition::run(&options, session),
            Self::Cluster(options) => cluster::run(&options, session),
            Self::Rank(options) => rank::run(&options, session),
        }
    }
}
