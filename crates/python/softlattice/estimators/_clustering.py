from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from .._options import options
from .._ratings import Rated, Weights
from ._validation import validated


class TreeClustering(ClusterMixin, BaseEstimator):
    """Clusters from the spanning tree of the rows' similarities, in memory that grows with n.

    X holds numbers, words of ``terms``, or grades as an array of objects × attributes × 3.
    Each column of numbers is scaled by its range.

    Parameters
    ----------
    n_clusters : how many clusters to find.
    threshold : the similarity at which to cut the tree, in place of ``n_clusters``.
    linkage : ``single``, ``genie``, ``average``, ``complete`` or ``ward``. By default it is the
        first, unless that makes clusters of outliers, and then the second.
    gini : how unequal Genie's clusters may be.
    measure, weights, terms, power : as for ``rank``.

    Attributes
    ----------
    labels_, n_clusters_ : each row's cluster, and how many there are.
    linkage_ : the linkage that was used.
    linkage_matrix_ : the tree, as SciPy's ``dendrogram`` takes it. Distances are 1 − similarity.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        threshold: float | None = None,
        linkage: str | None = None,
        gini: float | None = None,
        measure: str = "ts1",
        weights: Weights = None,
        terms: Sequence[str] | None = None,
        power: int | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.threshold = threshold
        self.linkage = linkage
        self.gini = gini
        self.measure = measure
        self.weights = weights
        self.terms = terms
        self.power = power

    def fit(self, X: Any, y: None = None) -> Self:
        """Find the clusters."""
        X = validated(self, X, reset=True, allow_nd=True, ensure_min_samples=2)
        rated = Rated.of(X, self.terms, self.power)
        cut = options(
            clusters=self.n_clusters if self.threshold is None else None,
            threshold=self.threshold,
            linkage=self.linkage,
            gini=self.gini,
        )
        measuring = rated.measuring(self.measure, self.weights, None)
        labels, self.linkage_matrix_, self.linkage_ = rated.ratings.cluster(measuring, cut)
        self.labels_ = labels.astype(np.intp)
        self.n_clusters_ = int(labels.max()) + 1
        return self
