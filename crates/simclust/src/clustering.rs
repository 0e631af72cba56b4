use rustc_hash::FxHashMap;

/// A division of objects into clusters, which are numbered from 0 in order of their first objects.
///
/// ```
/// let clustering = simclust::Clustering::from_labels(&[7, 3, 7]);
/// assert_eq!(clustering.labels(), [0, 1, 0]);
/// assert_eq!(clustering.clusters(), [vec![0, 2], vec![1]]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Clustering {
    labels: Vec<usize>,
    cluster_count: usize,
    threshold: Option<f64>,
}

impl Clustering {
    /// Puts objects with equal labels together, so that a clustering from elsewhere can be scored.
    pub fn from_labels(labels: &[usize]) -> Self {
        Self::new(labels, None)
    }

    pub(crate) fn new(labels: &[usize], threshold: Option<f64>) -> Self {
        let mut numbers = FxHashMap::default();
        let labels = labels.iter().map(|&label| {
            let next = numbers.len();
            *numbers.entry(label).or_insert(next)
        });
        Self {
            labels: labels.collect(),
            cluster_count: numbers.len(),
            threshold,
        }
    }

    /// The cluster of each object.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// The number of clusters.
    pub const fn cluster_count(&self) -> usize {
        self.cluster_count
    }

    /// How many objects each cluster holds.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.cluster_count];
        self.labels.iter().for_each(|&label| sizes[label] += 1);
        sizes
    }

    /// The objects of each cluster, in ascending order.
    pub fn clusters(&self) -> Vec<Vec<usize>> {
        let mut clusters = vec![Vec::new(); self.cluster_count];
        for (object, &label) in self.labels.iter().enumerate() {
            clusters[label].push(object);
        }
        clusters
    }

    /// The highest threshold at which the tree falls into these clusters.
    ///
    /// There is none if the clusters are not those of a leading run of edges, or if a cut by count
    /// went through tied edges: other clusterings into as many groups are then just as good.
    pub const fn threshold(&self) -> Option<f64> {
        self.threshold
    }
}
