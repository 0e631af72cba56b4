use fuzzy_core::{Degree, Progress};

use crate::metric::{GRID, on_grid};
use crate::pairs::{Pairs, fill_triangle};
use crate::{Edge, Error, Result, Tree, prim};

/// How similar two clusters are, given the similarities of their objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Linkage {
    /// That of their most similar pair. This gives the maximum spanning tree, in O(n) memory, but a
    /// chain of objects can join two groups that are far apart.
    #[default]
    Single,
    /// The mean over their pairs. It holds n(n − 1)/2 similarities.
    Average,
    /// That of their least similar pair. It holds n(n − 1)/2 similarities.
    Complete,
    /// Ward's, which merges the clusters that add least to the squared distances 1 − S within
    /// clusters. It holds n(n − 1)/2 similarities. Its distances can reach √(n/2), so a merge's
    /// similarity is 1 minus its distance divided by that.
    Ward,
    /// As single linkage, but outliers join their neighbours first: see [`Tree::cut_by_genie`]. It
    /// has no tree of its own, so only [`Similarity::cluster`](crate::Similarity::cluster) takes it.
    Genie,
}

impl Linkage {
    pub(crate) fn tree(self, pairs: &dyn Pairs, progress: Progress) -> Result<Tree> {
        let edges = match self {
            Self::Single => prim::edges(pairs, progress),
            Self::Average => agglomerate(pairs, kodama::Method::Average, progress),
            Self::Complete => agglomerate(pairs, kodama::Method::Complete, progress),
            Self::Ward => agglomerate(pairs, kodama::Method::Ward, progress),
            Self::Genie => Err(Error::CountNeeded),
        };
        Tree::new(pairs.object_count(), edges?)
    }
}

/// One edge for each merge, between the lowest objects of its two clusters.
fn agglomerate(pairs: &dyn Pairs, method: kodama::Method, progress: Progress) -> Result<Vec<Edge>> {
    let count = pairs.object_count();
    let mut triangle = vec![0.0; count * count.saturating_sub(1) / 2];
    let mut rest = triangle.as_mut_slice();
    let rows = (0..count).rev().filter_map(|n| rest.split_off_mut(..n));
    fill_triangle(pairs, &mut rows.collect::<Vec<_>>(), progress)?;
    // Complete linkage only picks among the similarities, and negation keeps every digit of those.
    // The others compute, which they do in steps of the grid: means of round numbers are then exact.
    let picks = method == kodama::Method::Complete;
    let widest = if method == kodama::Method::Ward {
        (count as f64 / 2.0).sqrt()
    } else {
        1.0
    };
    let distance = |similarity: f64| {
        if picks {
            -similarity
        } else {
            GRID - on_grid(similarity)
        }
    };
    let similarity = |distance: f64| {
        if picks {
            -distance
        } else {
            (GRID - (distance / widest).round()) / GRID
        }
    };
    triangle
        .iter_mut()
        .for_each(|value| *value = distance(*value));

    let mut lowest: Vec<usize> = (0..count).collect();
    let dendrogram = kodama::linkage(&mut triangle, count, method);
    let edges = dendrogram.steps().iter().map(|step| {
        let (a, b) = (lowest[step.cluster1], lowest[step.cluster2]);
        lowest.push(a.min(b));
        Edge {
            a: a.min(b),
            b: a.max(b),
            similarity: Degree::saturating(similarity(step.dissimilarity)).get(),
        }
    });
    Ok(edges.collect())
}
