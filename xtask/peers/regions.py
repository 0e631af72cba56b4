"""The peers of roughdec. Usage: regions.py JOB FILE DECISION [FORM]

Each job imports its own library, since the two are installed apart.
"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from timing import report

if TYPE_CHECKING:
    import polars as pl

Job = Callable[[], float]


def sizes(table: "pl.LazyFrame", decision: str, form: str) -> float:
    """The size of the lower approximation of decision 1, plus twice that of the upper one."""
    import polars as pl

    attributes = [name for name in table.collect_schema() if name != decision]
    if form == "window":
        share = pl.col(decision).mean().over(attributes)
        query = table.select(share).select(
            (pl.col(decision) == 1).sum() + 2 * (pl.col(decision) > 0).sum()
        )
    else:
        members, size = pl.col(decision), pl.col("len")
        query = (
            table.group_by(attributes)
            .agg(members.sum(), pl.len())
            .select(
                size.filter(members == size).sum() + 2 * size.filter(members > 0).sum()
            )
        )
    return float(
        query.collect(engine="streaming" if form == "streaming" else "in-memory").item()
    )


def in_memory(file: str, decision: str, form: str) -> Job:
    """The table is read already, into the bytes that polars groups fastest."""
    import polars as pl

    table = pl.read_csv(file).cast(pl.UInt8).rechunk().lazy()
    return lambda: sizes(table, decision, form)


def from_file(file: str, decision: str, form: str) -> Job:
    import polars as pl

    return lambda: sizes(pl.scan_csv(file), decision, form)


def reduct(file: str, decision: str) -> Job:
    """A greedy reduct by entropy, from columns that are codes already, and its dependency."""
    import pandas as pd
    from skrough import dataprep, disorder_measures, rough
    from skrough.algorithms import reducts

    table = pd.read_csv(file, keep_default_na=False)
    x, x_counts, y, y_count = dataprep.prepare_factorized_data(table, decision)

    def job() -> float:
        [found] = reducts.get_approx_reduct_greedy_heuristic(
            x, y, disorder_measures.entropy, epsilon=0.0, seed=1
        )
        return float(rough.get_gamma_value(x, x_counts, y, y_count, found.attrs))

    return job


if __name__ == "__main__":
    jobs: dict[str, Callable[..., Job]] = {
        "in-memory": in_memory,
        "from-file": from_file,
        "reduct": reduct,
    }
    report(jobs[sys.argv[1]](*sys.argv[2:]))
