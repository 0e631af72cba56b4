use std::cmp::Ordering;

use fuzzy_core::Degree;
use ndarray::Array2;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;

use crate::{Clustering, Error, Result};

/// An edge of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edge {
    /// The lower of its objects.
    pub a: usize,
    /// The higher of its objects.
    pub b: usize,
    /// The similarity at which it joins their clusters.
    pub similarity: f64,
}

impl Edge {
    /// The more similar comes first, and on a tie the lower pair.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        (other.similarity.total_cmp(&self.similarity))
            .then_with(|| (self.a, self.b).cmp(&(other.a, other.b)))
    }
}

/// A step of a dendrogram. Clusters below n are the objects, and step i makes the cluster n + i.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Merge {
    /// The two clusters that merge, the lower first.
    pub clusters: [usize; 2],
    /// How similar they are.
    pub similarity: f64,
    /// How many objects they hold together.
    pub size: usize,
}

/// A hierarchy of clusterings: n − 1 edges that join n objects, from the most similar to the least.
///
/// A cut at a threshold and a cut into a count both keep a leading run of the edges.
///
/// ```
/// use simclust::{Edge, Tree};
///
/// let edge = |a, b, similarity| Edge { a, b, similarity };
/// let tree = Tree::new(3, vec![edge(0, 2, 0.9), edge(1, 2, 0.4)])?;
/// assert_eq!(tree.cut_at(0.5)?.clusters(), [vec![0, 2], vec![1]]);
/// assert_eq!(tree.cut_into(2)?.threshold(), Some(0.9));
/// # Ok::<(), simclust::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored")
)]
pub struct Tree {
    object_count: usize,
    edges: Vec<Edge>,
}

impl Tree {
    /// Checks that `edges` join all the objects, and that their similarities never rise.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there are n − 1 edges, [`Error::Index`] or [`Error::Value`] for an
    /// object or a similarity out of range, and [`Error::Edge`] for a cycle or a rise.
    pub fn new(object_count: usize, mut edges: Vec<Edge>) -> Result<Self> {
        Error::check_length("edges", object_count.saturating_sub(1), edges.len())?;
        let (mut forest, mut previous) = (UnionFind::new(object_count), 1.0);
        for (index, edge) in edges.iter_mut().enumerate() {
            *edge = Edge {
                a: edge.a.min(edge.b),
                b: edge.a.max(edge.b),
                similarity: Degree::new(edge.similarity)?.get(),
            };
            Error::check_index("object", edge.b, object_count)?;
            if edge.similarity > previous || !forest.union(edge.a, edge.b) {
                return Err(Error::Edge { index });
            }
            previous = edge.similarity;
        }
        Ok(Self {
            object_count,
            edges,
        })
    }

    /// The number of objects.
    pub const fn object_count(&self) -> usize {
        self.object_count
    }

    /// The edges, from the most similar.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The tree as a graph, whose nodes are the objects and whose weights are the similarities.
    pub fn to_graph(&self) -> UnGraph<usize, f64> {
        let mut graph = UnGraph::with_capacity(self.object_count, self.edges.len());
        for object in 0..self.object_count {
            graph.add_node(object);
        }
        for edge in &self.edges {
            let [a, b] = [edge.a, edge.b].map(NodeIndex::new);
            graph.add_edge(a, b, edge.similarity);
        }
        graph
    }

    /// The clusters that remain without the edges below `threshold`. An edge equal to it stays.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if the threshold is not in [0, 1].
    pub fn cut_at(&self, threshold: f64) -> Result<Clustering> {
        Error::check_share("threshold", threshold)?;
        Ok(self.keep(self.edges.partition_point(|e| e.similarity >= threshold)))
    }

    /// The clustering into `clusters` groups, from 1 to n, without the last edges. On a spanning tree
    /// those often lead to mere outliers, which [`cut_by_genie`](Self::cut_by_genie) avoids.
    ///
    /// If that cuts through tied edges the earlier ones stay, and the result has no
    /// [`threshold`](Clustering::threshold).
    ///
    /// # Errors
    ///
    /// [`Error::ClusterCount`] for any other number.
    pub fn cut_into(&self, clusters: usize) -> Result<Clustering> {
        Error::check_clusters(clusters, self.object_count)?;
        Ok(self.keep(self.object_count - clusters))
    }

    /// Every clustering that some threshold gives, from one cluster to the finest.
    pub fn clusterings(&self) -> impl Iterator<Item = Clustering> {
        (0..self.object_count)
            .rev()
            .filter(|&kept| self.threshold(kept).is_some())
            .map(|kept| self.keep(kept))
    }

    /// The steps of the dendrogram, one for each edge.
    pub fn merges(&self) -> Vec<Merge> {
        let mut forest = UnionFind::new(self.object_count);
        // The number and the size of the cluster that each root stands for.
        let mut of_root: Vec<_> = (0..self.object_count).map(|object| (object, 1)).collect();
        let merges = (self.object_count..).zip(&self.edges).map(|(new, edge)| {
            let [a, b] = [edge.a, edge.b].map(|object| of_root[forest.find_mut(object)]);
            forest.union(edge.a, edge.b);
            of_root[forest.find_mut(edge.a)] = (new, a.1 + b.1);
            Merge {
                clusters: [a.0.min(b.0), a.0.max(b.0)],
                similarity: edge.similarity,
                size: a.1 + b.1,
            }
        });
        merges.collect()
    }

    /// The [`merges`](Self::merges) as SciPy's `dendrogram` and `fcluster` take them: a row of
    /// two clusters, their distance 1 − S, and their size.
    pub fn linkage_matrix(&self) -> Array2<f64> {
        let rows = self.merges().into_iter().map(|merge| {
            let [a, b] = merge.clusters.map(|cluster| cluster as f64);
            [a, b, 1.0 - merge.similarity, merge.size as f64]
        });
        Array2::from(rows.collect::<Vec<_>>())
    }

    /// The highest threshold that keeps just the first `kept` edges.
    fn threshold(&self, kept: usize) -> Option<f64> {
        let last = self.edges[..kept].last().map_or(1.0, |e| e.similarity);
        let next = self.edges.get(kept);
        next.is_none_or(|e| e.similarity < last).then_some(last)
    }

    fn keep(&self, kept: usize) -> Clustering {
        let mut forest = UnionFind::new(self.object_count);
        for edge in &self.edges[..kept] {
            forest.union(edge.a, edge.b);
        }
        Clustering::new(&forest.into_labeling(), self.threshold(kept))
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored {
    object_count: usize,
    edges: Vec<Edge>,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Tree {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::new(stored.object_count, stored.edges)
    }
}
