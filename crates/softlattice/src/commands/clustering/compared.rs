//! The objects that `cluster` works on, whether they come with ratings or with a ready matrix.

use clap::ValueEnum;
use simclust::{Clustering, Grouping, Linkage, Similarity, SimilarityMatrix, Tree};

use super::objects::{Objects, Reader};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum LinkageName {
    /// By their most similar pair: the maximum spanning tree
    Single,
    /// By the mean over their pairs
    Average,
    /// By their least similar pair
    Complete,
    /// So that each stays compact
    Ward,
    /// As single, but outliers join their neighbours first; needs --clusters
    Genie,
}

/// The objects, and where their similarities come from.
pub(super) enum Compared<'a> {
    Rated(Reader<'a>, Box<Objects>, Similarity<'a>),
    Ready(Vec<String>, SimilarityMatrix),
}

impl Compared<'_> {
    pub(super) fn names(&self) -> &[String] {
        match self {
            Self::Rated(_, objects, _) => &objects.names,
            Self::Ready(names, _) => names,
        }
    }

    pub(super) fn tree(&self, linkage: LinkageName) -> simclust::Result<Tree> {
        let linkage = match linkage {
            LinkageName::Single | LinkageName::Genie => Linkage::Single,
            LinkageName::Ward => Linkage::Ward,
            LinkageName::Average => Linkage::Average,
            LinkageName::Complete => Linkage::Complete,
        };
        match self {
            Self::Rated(_, objects, similarity) => similarity.tree(&objects.ratings.table, linkage),
            Self::Ready(_, matrix) => matrix.tree(linkage),
        }
    }

    pub(super) fn cluster(&self, count: usize) -> simclust::Result<Grouping> {
        match self {
            Self::Rated(_, objects, similarity) => {
                similarity.cluster(&objects.ratings.table, count)
            }
            Self::Ready(_, matrix) => matrix.cluster(count),
        }
    }

    pub(super) fn silhouette(&self, clustering: &Clustering) -> simclust::Result<Option<f64>> {
        match self {
            Self::Rated(_, objects, similarity) => {
                similarity.silhouette(&objects.ratings.table, clustering)
            }
            Self::Ready(_, matrix) => matrix.silhouette(clustering),
        }
    }
}
