//! The objects that `cluster` works on, whether they come with ratings or with a ready matrix.

use simclust::{Clustering, Grouping, Plan, Similarity, SimilarityMatrix};

use super::objects::{Objects, Reader};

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

    pub(super) fn cluster(&self, plan: Plan) -> simclust::Result<Grouping> {
        match self {
            Self::Rated(_, objects, similarity) => similarity.cluster(&objects.ratings.table, plan),
            Self::Ready(_, matrix) => matrix.cluster(plan),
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
