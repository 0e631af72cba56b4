//! The part of a tree that fits in a picture.
//!
//! The last merges of a large tree show little but outliers, joining one by one. So the merges that
//! are drawn are those whose smaller side is largest. They form a tree too: a merge that has a
//! drawn merge on both sides has a larger smaller side than one of them, and so is drawn itself.

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;

use crate::{Clustering, Edge, Error, Merge, Result, Tree};

/// The main branches of a [`Tree`], in the order in which to draw them.
///
/// Every object is in one tip, or is counted among the strays.
///
/// ```
/// use simclust::{Edge, Tree};
///
/// // Two pairs, and an outlier that joins last.
/// let edges = [(0, 1, 0.9), (2, 3, 0.9), (1, 2, 0.5), (3, 4, 0.1)];
/// let edges = edges.map(|(a, b, similarity)| Edge { a, b, similarity });
/// let dendrogram = Tree::new(5, edges.into())?.dendrogram(2, None)?;
/// assert_eq!((dendrogram.tips[0].size, dendrogram.tips[1].size, dendrogram.strays), (2, 2, 1));
/// assert_eq!(dendrogram.forks[0].similarity, 0.5);
/// # Ok::<(), simclust::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Dendrogram {
    /// The ends of the branches, in an order in which no lines cross.
    pub tips: Vec<Tip>,
    /// The merges that are drawn, each after those on its sides.
    pub forks: Vec<Fork>,
    /// How many objects are in no tip, because they join a branch between two of its forks.
    pub strays: usize,
}

/// An object, or a group whose own merges are not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Tip {
    /// An object from the core of the group, to name it by.
    pub object: usize,
    /// How many objects it holds.
    pub size: usize,
    /// The cluster of that object, which is 0 without a clustering.
    pub cluster: usize,
}

/// A merge that is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Fork {
    /// What it joins, as indices into the tips followed by the forks.
    pub sides: [usize; 2],
    /// How similar the sides are.
    pub similarity: f64,
    /// The cluster that holds both sides, if one does.
    pub cluster: Option<usize>,
}

/// An object, or the result of a merge.
#[derive(Clone, Copy)]
struct Group {
    tip: Tip,
    /// The last drawn merge within it.
    fork: Option<usize>,
}

impl Tree {
    /// The dendrogram with at most `most_tips` tips. Each cluster of `cut` gets a tip however small
    /// it is, unless the clusters would take more than half of the tips.
    ///
    /// If the clusters are not those of a leading run of the edges, as Genie's need not be, no level
    /// parts them. Then only the edges within clusters are drawn, and each cluster stands by itself.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] if `most_tips` is 0, and [`Error::Length`] if `cut` has another number of
    /// objects.
    pub fn dendrogram(&self, most_tips: usize, cut: Option<&Clustering>) -> Result<Dendrogram> {
        let count = self.object_count();
        let most_forks = (most_tips.checked_sub(1)).ok_or(Error::Empty { name: "tips" })?;
        Error::check_length("labels", count, cut.map_or(count, |cut| cut.labels().len()))?;
        let clusters = cut.map_or(1, Clustering::cluster_count);
        let (merges, real_merges) = match cut {
            Some(cut) if count > 0 && self.cut_into(clusters)?.labels() != cut.labels() => {
                self.merges_within(cut)?
            }
            _ => (self.merges(), count),
        };
        let is_cut = |merge: usize| merge + clusters >= count;

        let size = |group: usize| group.checked_sub(count).map_or(1, |m| merges[m].size);
        let mut drawn: Vec<usize> = (0..merges.len()).collect();
        drawn.sort_by_cached_key(|&merge| {
            let smaller_side = merges[merge].clusters.map(size).into_iter().min();
            Reverse((
                is_cut(merge) && clusters <= most_tips / 2,
                smaller_side,
                merge,
            ))
        });
        drawn.truncate(most_forks);
        drawn.sort_unstable();

        let alone = |object| Group {
            tip: Tip {
                object,
                size: 1,
                cluster: cut.map_or(0, |cut| cut.labels()[object]),
            },
            fork: None,
        };
        let mut groups: Vec<Group> = (0..count).map(alone).collect();
        // The sides of each fork, the larger first.
        let mut sides = Vec::new();
        for (index, merge) in merges.iter().enumerate() {
            let mut pair = merge.clusters.map(|group| groups[group]);
            pair.sort_by_key(|side| Reverse(side.tip.size));
            let fork = drawn.binary_search(&index).ok();
            sides.extend(fork.map(|_| pair));
            groups.push(Group {
                tip: Tip {
                    size: merge.size,
                    ..pair[0].tip
                },
                fork: fork.or(pair[0].fork).or(pair[1].fork),
            });
        }

        let (mut tips, mut row_of) = (Vec::new(), vec![0; count]);
        let mut pending = Vec::from_iter(groups.pop());
        while let Some(group) = pending.pop() {
            if let Some(fork) = group.fork {
                pending.extend(sides[fork].iter().rev());
            } else {
                row_of[group.tip.object] = tips.len();
                tips.push(group.tip);
            }
        }
        let index = |side: Group| {
            side.fork
                .map_or(row_of[side.tip.object], |f| tips.len() + f)
        };
        let forks = drawn
            .iter()
            .zip(sides)
            .take_while(|&(&merge, _)| merge < real_merges)
            .map(|(&merge, sides)| Fork {
                sides: sides.map(index),
                similarity: merges[merge].similarity,
                cluster: (!is_cut(merge)).then_some(sides[0].tip.cluster),
            });
        Ok(Dendrogram {
            forks: forks.collect(),
            strays: count - tips.iter().map(|tip| tip.size).sum::<usize>(),
            tips,
        })
    }

    /// The merges along the edges within clusters, and how many those are. Merges at no real level
    /// follow them, which put the pieces of each cluster together, and then the clusters.
    fn merges_within(&self, cut: &Clustering) -> Result<(Vec<Merge>, usize)> {
        let (count, labels, clusters) = (self.object_count(), cut.labels(), cut.clusters());
        let mut edges = self.edges().to_vec();
        edges.retain(|edge| labels[edge.a] == labels[edge.b]);
        let real = edges.len();
        let within = (0..count).map(|object| (clusters[labels[object]][0], object));
        let between = clusters.iter().map(|cluster| (0, cluster[0]));
        let similarity = 0.0;
        edges.extend(
            within
                .chain(between)
                .map(|(a, b)| Edge { a, b, similarity }),
        );
        let mut forest = UnionFind::new(count);
        edges.retain(|edge| forest.union(edge.a, edge.b));
        Ok((Self::new(count, edges)?.merges(), real))
    }
}
