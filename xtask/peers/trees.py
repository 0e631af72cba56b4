"""Single-linkage trees by Numba, and linkages by fastcluster. The job is one JSON argument."""

import json
import math
import sys
from typing import Any

import fastcluster
import numpy as np
from numba import njit
from timing import report

# 2^(1/2 - d) as a series in 1/2 - d, highest degree first. A call to exp2 would not vectorise.
SERIES = tuple(math.log(2) ** k / math.factorial(k) for k in range(12, -1, -1))


@njit(fastmath=True)
def add_terms(
    planes: np.ndarray, newest: np.ndarray, weight: float, sums: np.ndarray
) -> None:
    """Adds one attribute's term to the sums of the objects that are still outside the tree."""
    truths, doubts, falsities = planes[0], planes[1], planes[2]
    truth, doubt, falsity = newest[0], newest[1], newest[2]
    for k in range(len(sums)):
        x = 0.5 - max(
            abs(truths[k] - truth), abs(doubts[k] - doubt), abs(falsities[k] - falsity)
        )
        term = SERIES[0]
        for degree in range(1, len(SERIES)):
            term = term * x + SERIES[degree]
        sums[k] += weight * term


@njit
def ts1_tree(
    planes: np.ndarray, shares: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Prim's method on attributes x grades x objects. Objects that join move to the end."""
    count = planes.shape[2]
    objects, partners = np.arange(count), np.zeros(count, np.int64)
    best, sums, joining = np.zeros(count), np.empty(count), 0
    for outside in range(count - 1, 0, -1):
        newest = planes[:, :, joining].copy()
        planes[:, :, joining] = planes[:, :, outside]
        objects[joining], objects[outside] = objects[outside], objects[joining]
        partners[joining], partners[outside] = partners[outside], partners[joining]
        best[joining], best[outside] = best[outside], best[joining]
        sums[:outside] = 0.0
        for attribute, share in enumerate(shares):
            add_terms(
                planes[attribute],
                newest[attribute],
                share * math.sqrt(2),
                sums[:outside],
            )
        joined, highest = objects[outside], 0.0
        for k in range(outside):
            if sums[k] > best[k]:
                best[k], partners[k] = sums[k], joined
            if best[k] > highest:
                joining, highest = k, best[k]
    return objects[:-1], partners[:-1], 2.0 - best[:-1]


def numba_checksum(powers: np.ndarray, job: dict[str, Any]) -> float:
    weights = np.ones(job["attributes"])
    a, b, distances = ts1_tree(
        powers.transpose(1, 2, 0).copy(), weights / weights.sum()
    )
    factors = 1 + a * b % 97 if job["checksum"] == "Edges" else 1
    return float((distances * factors).sum())


def fastcluster_checksum(powers: np.ndarray, job: dict[str, Any]) -> float:
    longest = 2 * powers.shape[1]
    metric, scale = {
        "hamming": ("cityblock", longest),
        "euclidean": ("euclidean", math.sqrt(longest)),
    }[job["measure"]]
    link = (
        fastcluster.linkage_vector
        if job["linkage"] == "single"
        else fastcluster.linkage
    )
    merges = link(powers.reshape(len(powers), -1), method=job["linkage"], metric=metric)
    return float((merges[:, 2] / scale * merges[:, 3]).sum())


def main() -> None:
    job = json.loads(sys.argv[1])
    grades = np.fromfile(job["file"], "<f8").reshape(-1, job["attributes"], 3)
    checksum = numba_checksum if job["peer"] == "numba" else fastcluster_checksum
    # Compiles, so that a job too slow to repeat is still timed warm.
    checksum(grades[:10] ** job["power"], job)
    report(lambda: checksum(grades ** job["power"], job))


if __name__ == "__main__":
    main()
