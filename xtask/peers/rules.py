"""pyfim's association rules with a confidence of a half.

Usage: rules.py FILE.dat SUPPORT ALGORITHM
"""

import sys
from collections.abc import Callable
from pathlib import Path

from timing import report


def pyfim(file: str, support: str, algorithm: str) -> Callable[[], float]:
    """Times all rules of rows that are read already.

    The answer sums the supports of those whose premise is a minimal generator. Picking them out is
    not timed.
    """
    import fim

    lines = Path(file).read_text().splitlines()
    rows = [list(map(int, line.split())) for line in lines]
    mine = getattr(fim, algorithm)
    # In the mode "o", a rule's support counts the rows with both of its sides.
    settings = {"supp": -int(support), "report": "a"}
    of_rules = {"target": "r", "conf": 50, "zmin": 2, "mode": "o", **settings}
    supports = {frozenset(items): count for items, count in mine(rows, **settings)}
    supports[frozenset()] = len(rows)

    def is_minimal(premise: frozenset[int]) -> bool:
        return all(supports[premise - {item}] > supports[premise] for item in premise)

    answer = sum(
        count
        for _, premise, count in mine(rows, **of_rules)
        if is_minimal(frozenset(premise))
    )

    def job() -> float:
        mine(rows, **of_rules)
        return float(answer)

    return job


if __name__ == "__main__":
    report(pyfim(*sys.argv[1:]))
