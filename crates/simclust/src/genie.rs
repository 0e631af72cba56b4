//! Genie: Gagolewski, Bartoszuk and Cena, "Genie: A new, fast, and outlier-resistant hierarchical
//! clustering algorithm", Information Sciences 363 (2016).
//!
//! It merges along the edges of the spanning tree, the best first, as single linkage does. But while
//! the Gini index of the clusters' sizes is above a limit, it takes the best edge that touches a
//! smallest cluster. So outliers join their neighbours before the large clusters join each other.
//!
//! The smallest size never falls, and a merge makes a larger cluster. So while the smallest size
//! stays the same, an edge that touches no smallest cluster never will, and one scan of the edges
//! serves all those merges. With the smallest size s, at most n/s edges are left, so the scans take
//! n log n steps in all.

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;

use crate::{Clustering, Error, Result, Tree};

impl Tree {
    /// The limit on the Gini index that Genie's authors recommend.
    pub const DEFAULT_GINI: f64 = 0.3;

    /// The clustering of a spanning tree into `clusters` groups by Genie, which keeps outliers from
    /// becoming clusters. It takes O(n) memory.
    ///
    /// `gini` is how unequal the sizes may be before a smallest cluster must merge: from 0, for sizes
    /// as equal as the tree allows, to 1, which is [`cut_into`](Self::cut_into).
    ///
    /// # Errors
    ///
    /// [`Error::ClusterCount`] unless `clusters` is from 1 to n, and [`Error::Value`] if `gini` is
    /// not in [0, 1].
    pub fn cut_by_genie(&self, clusters: usize, gini: f64) -> Result<Clustering> {
        Error::check_share("limit on the Gini index", gini)?;
        let (single, count) = (self.cut_into(clusters)?, self.object_count());
        let (mut forest, mut size_of_root) = (UnionFind::new(count), vec![1; count]);
        let mut sizes = Sizes::new(count);
        // The edges that are left, in order: those that the scan has passed, and those ahead of it.
        let mut passed = VecDeque::new();
        let mut ahead: VecDeque<_> = self.edges().iter().map(|edge| [edge.a, edge.b]).collect();
        let mut scanned_size = 1;

        while sizes.clusters > clusters {
            let (is_forced, smallest) = (sizes.gini() > gini, sizes.smallest());
            if is_forced && smallest != scanned_size {
                passed.append(&mut ahead);
                (ahead, passed, scanned_size) = (passed, ahead, smallest);
            }
            let best = if is_forced { None } else { passed.pop_front() };
            let Some(ends) = best.or_else(|| ahead.pop_front()) else {
                break;
            };
            let [a, b] = ends.map(|object| size_of_root[forest.find_mut(object)]);
            if is_forced && a.min(b) > smallest {
                passed.push_back(ends);
            } else {
                forest.union(ends[0], ends[1]);
                size_of_root[forest.find_mut(ends[0])] = a + b;
                sizes.merge(a, b);
            }
        }
        let genie = Clustering::from_labels(&forest.into_labeling());
        Ok(if genie.labels() == single.labels() {
            single
        } else {
            genie
        })
    }
}

/// The sizes of the clusters. Fewer than √(2n) of them differ, since they add up to n.
struct Sizes {
    /// Each size with how many clusters have it, from the smallest.
    counts: Vec<(usize, usize)>,
    objects: usize,
    clusters: usize,
    /// The sum of the differences in size, over all pairs of clusters.
    differences: u64,
}

impl Sizes {
    fn new(objects: usize) -> Self {
        Self {
            counts: vec![(1, objects)],
            objects,
            clusters: objects,
            differences: 0,
        }
    }

    fn smallest(&self) -> usize {
        self.counts[0].0
    }

    fn gini(&self) -> f64 {
        self.differences as f64 / ((self.clusters - 1) as f64 * self.objects as f64)
    }

    fn merge(&mut self, a: usize, b: usize) {
        for size in [a, b] {
            self.differences -= self.differences_from(size);
            let place = self.counts.partition_point(|entry| entry.0 < size);
            self.counts[place].1 -= 1;
            if self.counts[place].1 == 0 {
                self.counts.remove(place);
            }
        }
        self.differences += self.differences_from(a + b);
        match self.counts.binary_search_by_key(&(a + b), |entry| entry.0) {
            Ok(place) => self.counts[place].1 += 1,
            Err(place) => self.counts.insert(place, (a + b, 1)),
        }
        self.clusters -= 1;
    }

    fn differences_from(&self, size: usize) -> u64 {
        let each = self.counts.iter();
        each.map(|&(other, count)| size.abs_diff(other) as u64 * count as u64)
            .sum()
    }
}
