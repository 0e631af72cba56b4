//! The default way to a given number of clusters.
//!
//! Single linkage is right where the groups lie apart, and otherwise peels off outliers. Genie
//! follows groups of any shape, but where round groups overlap, one edge of the tree makes a poor
//! border. Moving each object to the nearest centre, as k-means does, mends those and ruins long
//! groups. What tells the two cases apart is how many near neighbours a border parts: few if it runs
//! through a gap, whatever the shape.

use fastrand::Rng;
use fuzzy_core::Progress;

use crate::{Clustering, Error, Linkage, Plan, Result, Similarity, SimilarityMatrix, Table, Tree};

/// A cluster is more than a few outliers if it has this many objects, and this share of them all.
const REAL_SIZE: (usize, f64) = (3, 0.02);
/// The centres are found and judged on this many objects, so that their cost does not grow with n.
const SAMPLE: usize = 2_000;
/// How many neighbours of each object judge a border. Clusters must be at least this large on average.
const NEIGHBOURS: usize = 10;
/// Centres replace Genie's clusters only if they part less than this share of the neighbours that
/// those do. Smaller gains come about as often with worse clusters as with better ones.
const CLEAR_GAIN: f64 = 2.0 / 3.0;
/// Centres seldom move by much after this many rounds.
const MOST_ROUNDS: usize = 30;

/// The objects in clusters, and how those were found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Grouping {
    /// The clusters.
    pub clustering: Clustering,
    /// The linkage that gave them.
    pub linkage: Linkage,
    /// How many objects then went from Genie's cluster to one with a nearer centre.
    pub moved: usize,
    /// The tree of the linkage. For Genie it is the maximum spanning tree.
    pub tree: Tree,
}

impl Grouping {
    fn new(
        plan: Plan,
        objects: usize,
        tree_of: impl FnOnce(Linkage) -> Result<Tree>,
    ) -> Result<Self> {
        plan.check()?;
        (plan.clusters).map_or(Ok(()), |clusters| Error::check_clusters(clusters, objects))?;
        let chosen = plan.chosen_linkage();
        let mut linkage = chosen.unwrap_or_default();
        let tree = tree_of(if linkage == Linkage::Genie {
            Linkage::Single
        } else {
            linkage
        })?;
        let mut clustering = match plan.clusters {
            Some(clusters) => tree.cut_into(clusters)?,
            None => tree.cut_at(plan.threshold.unwrap_or(0.0))?,
        };

        let least = (REAL_SIZE.1 * objects as f64).max(REAL_SIZE.0 as f64);
        let has_outliers = || clustering.sizes().iter().any(|&size| (size as f64) < least);
        if let Some(clusters) = plan.clusters
            && chosen.map_or_else(has_outliers, |chosen| chosen == Linkage::Genie)
        {
            let genie = tree.cut_by_genie(clusters, plan.gini_limit())?;
            if genie != clustering {
                (clustering, linkage) = (genie, Linkage::Genie);
            }
        }
        Ok(Self {
            clustering,
            linkage,
            moved: 0,
            tree,
        })
    }
}

impl SimilarityMatrix {
    /// Clusters the objects as [`Similarity::cluster`] does, but without centres, which a matrix
    /// does not have.
    ///
    /// # Errors
    ///
    /// Those of [`Plan::check`], and [`Error::ClusterCount`] unless a count is from 1 to n.
    pub fn cluster(&self, plan: impl Into<Plan>) -> Result<Grouping> {
        Grouping::new(plan.into(), self.object_count(), |linkage| {
            self.tree(linkage)
        })
    }
}

impl Similarity<'_> {
    /// Divides the objects into a number of clusters, or as another [`Plan`] says.
    ///
    /// A number alone gets the method that suits the objects, in O(n) memory.
    /// That is single linkage if its smallest cluster has at least 3 objects and 2% of all, and
    /// otherwise [Genie](Tree::cut_by_genie). Genie's clusters give way to those around their centres
    /// if that parts a third fewer near neighbours.
    ///
    /// ```
    /// use ndarray::array;
    /// use simclust::{Linkage, Ratings, Similarity};
    ///
    /// // Two groups, and an outlier that single linkage would make a cluster.
    /// let sizes = array![[1.0], [2.0], [3.0], [4.0], [10.0], [11.0], [12.0], [13.0], [25.0]];
    /// let grouping = Similarity::default().cluster(&Ratings::from_numbers(sizes.view())?.table, 2)?;
    /// assert_eq!(grouping.clustering.labels(), [0, 0, 0, 0, 1, 1, 1, 1, 1]);
    /// assert_eq!(grouping.linkage, Linkage::Genie);
    /// # Ok::<(), simclust::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Plan::check`] and of [`tree`](Self::tree), and [`Error::ClusterCount`] unless a
    /// count is from 1 to n.
    pub fn cluster(&self, table: &Table, plan: impl Into<Plan>) -> Result<Grouping> {
        let plan = plan.into();
        let mut grouping = Grouping::new(plan, table.object_count(), |linkage| {
            self.tree(table, linkage)
        })?;
        let unlimited = self.clone().limit(usize::MAX);
        if (plan.chosen_linkage(), grouping.linkage) == (None, Linkage::Genie)
            && let Some(centres) = unlimited.better_centres(table, &grouping.clustering)?
        {
            let labels = unlimited.nearest(&centres, table)?;
            let both = labels.iter().zip(grouping.clustering.labels());
            grouping.moved = both.filter(|(new, old)| new != old).count();
            grouping.clustering = Clustering::from_labels(&labels);
        }
        Ok(grouping)
    }

    /// The centres that k-means reaches from `start`, if their clusters are clearly better.
    fn better_centres(&self, table: &Table, start: &Clustering) -> Result<Option<Table>> {
        let (clusters, quiet) = (
            start.cluster_count(),
            self.clone().progress(Progress::default()),
        );
        let objects = Rng::with_seed(0).choose_multiple(0..table.object_count(), SAMPLE);
        let before: Vec<usize> = objects
            .iter()
            .map(|&object| start.labels()[object])
            .collect();
        let has_all =
            |labels: &[usize]| Clustering::from_labels(labels).cluster_count() == clusters;
        if objects.len() < clusters * NEIGHBOURS || !has_all(&before) {
            return Ok(None);
        }

        let (sample, weights) = (table.select(&objects), vec![1.0; objects.len()]);
        let (mut labels, mut rounds) = (before.clone(), 0);
        let centres = loop {
            let centres = sample.mean_of_rows(&labels, &weights)?;
            let previous = std::mem::replace(&mut labels, quiet.nearest(&centres, &sample)?);
            rounds += 1;
            if !has_all(&labels) {
                return Ok(None);
            } else if labels == previous || rounds == MOST_ROUNDS {
                break centres;
            }
        };

        let mut neighbours = quiet.matches(&sample, &sample, NEIGHBOURS + 1)?;
        neighbours.retain(|found| found.query != found.pattern);
        // Each cluster counts alike, or a small one could be wrong at little cost.
        let parted = |labels: &[usize]| {
            let (mut outside, mut all) = (vec![0.0; clusters], vec![0.0; clusters]);
            for found in &neighbours {
                let own = labels[found.query];
                outside[own] += f64::from(labels[found.pattern] != own);
                all[own] += 1.0;
            }
            outside
                .iter()
                .zip(all)
                .map(|(outside, all)| outside / all)
                .sum::<f64>()
        };
        Ok((parted(&labels) < CLEAR_GAIN * parted(&before)).then_some(centres))
    }

    fn nearest(&self, centres: &Table, table: &Table) -> Result<Vec<usize>> {
        let matches = self.matches(centres, table, 1)?;
        Ok(matches.iter().map(|found| found.pattern).collect())
    }
}
