use crate::{Error, Linkage, Result, Tree};

/// What to ask of [`Similarity::cluster`](crate::Similarity::cluster). A number alone asks for that
/// many clusters. With neither a count nor a threshold, the tree is left whole, as one cluster.
///
/// ```
/// use ndarray::array;
/// use simclust::{Linkage, Plan, Ratings, Similarity};
///
/// let table = Ratings::from_numbers(array![[1.0], [2.0], [9.0]].view())?.table;
/// let plan = Plan::default().linkage(Linkage::Average).threshold(0.5);
/// assert_eq!(Similarity::default().cluster(&table, plan)?.clustering.labels(), [0, 0, 1]);
/// # Ok::<(), simclust::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Plan {
    pub(crate) clusters: Option<usize>,
    pub(crate) threshold: Option<f64>,
    linkage: Option<Linkage>,
    gini: Option<f64>,
}

impl Plan {
    /// Cuts into this many clusters.
    pub fn clusters(self, clusters: impl Into<Option<usize>>) -> Self {
        let clusters = clusters.into();
        Self { clusters, ..self }
    }

    /// Cuts the edges below this similarity.
    pub fn threshold(self, threshold: impl Into<Option<f64>>) -> Self {
        let threshold = threshold.into();
        Self { threshold, ..self }
    }

    /// Sets the linkage. Without one, a count gets the method that suits the data, and all else
    /// gets single linkage.
    pub fn linkage(self, linkage: impl Into<Option<Linkage>>) -> Self {
        let linkage = linkage.into();
        Self { linkage, ..self }
    }

    /// Chooses Genie, with this in place of [`Tree::DEFAULT_GINI`].
    pub fn gini(self, gini: impl Into<Option<f64>>) -> Self {
        let gini = gini.into();
        Self { gini, ..self }
    }

    /// Checks what can be checked without the objects.
    ///
    /// # Errors
    ///
    /// [`Error::Conflict`] for a count with a threshold, [`Error::CountNeeded`] for Genie without a
    /// count, [`Error::GiniUnused`], and [`Error::Value`] for a share outside [0, 1].
    pub fn check(self) -> Result<()> {
        match self.chosen_linkage() == Some(Linkage::Genie) {
            _ if self.clusters.is_some() && self.threshold.is_some() => Err(Error::Conflict),
            true if self.clusters.is_none() => Err(Error::CountNeeded),
            false if self.gini.is_some() => Err(Error::GiniUnused),
            _ => Error::check_share("threshold", self.threshold.unwrap_or(0.0)).and(
                Error::check_share("limit on the Gini index", self.gini_limit()),
            ),
        }
    }

    pub(crate) fn chosen_linkage(self) -> Option<Linkage> {
        self.linkage.or(self.gini.map(|_| Linkage::Genie))
    }

    pub(crate) fn gini_limit(self) -> f64 {
        self.gini.unwrap_or(Tree::DEFAULT_GINI)
    }
}

impl From<usize> for Plan {
    fn from(clusters: usize) -> Self {
        Self::default().clusters(clusters)
    }
}
