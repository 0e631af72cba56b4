"""Clusters and rankings of plain numbers, by genieclust, scikit-learn and pymcdm.

Usage: genie|topsis FILE ATTRIBUTES CLUSTERS, or print|k-means|Ward|genieclust TABLE.
"""

import json
import sys

import numpy as np
from genieclust import Genie
from pymcdm.methods import TOPSIS
from sklearn import datasets
from sklearn.base import clone
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import minmax_scale
from timing import report


def checksum(values: np.ndarray) -> float:
    return float(((1 + np.arange(len(values)) % 97) * values).sum())


def genie(numbers: np.ndarray, clusters: int) -> float:
    labels = Genie(clusters, metric="l1").fit_predict(minmax_scale(numbers))
    # Clusters are numbered in order of their first objects.
    _, firsts, labels = np.unique(labels, return_index=True, return_inverse=True)
    return checksum(firsts.argsort().argsort()[labels])


def topsis(numbers: np.ndarray) -> float:
    ones = np.ones(numbers.shape[1])
    method = TOPSIS()
    scores = method(numbers, ones / len(ones), ones, validation=False)
    method.rank(scores)
    return checksum(scores)


def labelled(job: str, table: str) -> None:
    numbers, classes = getattr(datasets, f"load_{table}")(return_X_y=True)
    if job == "print":
        print(json.dumps([numbers.tolist(), classes.tolist()]))
        return
    count = int(classes.max()) + 1
    method = {
        "k-means": KMeans(count, n_init=10, random_state=0),
        "Ward": AgglomerativeClustering(count),
        "genieclust": Genie(count),
    }[job]
    score = adjusted_rand_score(classes, method.fit_predict(minmax_scale(numbers)))

    def timed() -> float:
        # A copy, because genieclust keeps the tree of its last fit.
        clone(method).fit_predict(minmax_scale(numbers))
        return float(score)

    report(timed)


def main() -> None:
    job, *arguments = sys.argv[1:]
    if job not in ("genie", "topsis"):
        labelled(job, *arguments)
        return
    file, attributes, clusters = arguments
    numbers = np.fromfile(file, "<f8").reshape(-1, int(attributes))
    report(lambda: genie(numbers, int(clusters)) if job == "genie" else topsis(numbers))


if __name__ == "__main__":
    main()
