"""F-transforms over triangles on [0, 1], by Numba with a bucket table. The job is one JSON argument."""

import json
import sys

import numpy as np
from numba import njit
from timing import report

BUCKETS = 16384


@njit(inline="always")
def interval_of(x: float, nodes: np.ndarray, table: np.ndarray) -> np.uint64:
    """Unsigned indices spare Numba its test for negative ones."""
    left = np.uint64(table[np.uint32(x * BUCKETS)])
    while nodes[left + np.uint64(1)] < x:
        left += np.uint64(1)
    return left


@njit(inline="always")
def add(sums: np.ndarray, row: np.uint64, rise: float, y: float) -> None:
    sums[row, 0] += 1.0
    sums[row, 1] += rise
    sums[row, 2] += y
    sums[row, 3] += rise * y


@njit
def components_of(sums: np.ndarray) -> np.ndarray:
    """Each node takes the falling part of its own interval, and the rising part of the one before."""
    count, rise, total, risen = sums.T
    return (total - risen + np.roll(risen, 1)) / (count - rise + np.roll(rise, 1))


@njit
def direct(
    x: np.ndarray, y: np.ndarray, nodes: np.ndarray, table: np.ndarray
) -> np.ndarray:
    sums, scales = np.zeros((nodes.size, 4)), 1.0 / np.diff(nodes)
    for index in range(x.size):
        left = interval_of(x[index], nodes, table)
        add(sums, left, (x[index] - nodes[left]) * scales[left], y[index])
    return components_of(sums)


@njit
def inverse(
    x: np.ndarray,
    components: np.ndarray,
    nodes: np.ndarray,
    table: np.ndarray,
    values: np.ndarray,
) -> None:
    slopes = np.diff(components) / np.diff(nodes)
    for index in range(x.size):
        left = interval_of(x[index], nodes, table)
        values[index] = components[left] + slopes[left] * (x[index] - nodes[left])


@njit
def contextual_widths(
    x: np.ndarray, y: np.ndarray, nodes: np.ndarray, table: np.ndarray
) -> np.ndarray:
    """The paper's steps alone: it neither allows for ties nor repairs levels that are out of order."""
    components, scales = direct(x, y, nodes, table), 1.0 / np.diff(nodes)
    sums, steps = np.zeros((2 * nodes.size, 4)), np.diff(components)
    for index in range(x.size):
        left = interval_of(x[index], nodes, table)
        rise = (x[index] - nodes[left]) * scales[left]
        is_above = y[index] > components[left] + steps[left] * rise
        add(sums, left + np.uint64(is_above * nodes.size), rise, y[index])
    return components_of(sums[nodes.size :]) - components_of(sums[: nodes.size])


def main() -> None:
    job = json.loads(sys.argv[1])
    count = job["count"]
    x, y, nodes = np.split(np.fromfile(job["file"], "<f8"), [count, 2 * count])
    kept = np.empty_like(x)

    def run() -> float:
        starts = np.arange(BUCKETS + 1) / BUCKETS
        table = np.searchsorted(nodes[1:-1], starts).astype(np.uint32)
        if job["job"] == "contextual":
            return float(contextual_widths(x, y, nodes, table).sum())
        values = kept if job["job"] == "reused" else np.empty_like(x)
        inverse(x, direct(x, y, nodes, table), nodes, table, values)
        return float(values[:: job["stride"]].sum())

    run()  # Compiles.
    report(run)


if __name__ == "__main__":
    main()
