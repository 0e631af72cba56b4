import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import softlattice as sl


@pytest.fixture(scope="module", autouse=True)
def two_workers():
    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, processes=True, **settings) as cluster, Client(cluster):
        yield


def both(frame, answer):
    """The answer from the whole frame, and from parts of which one is empty."""
    parts = dd.from_pandas(frame, npartitions=6)
    return answer(frame), answer(dd.concat([parts, dd.from_pandas(frame[:0], npartitions=1)]))


def test_regions_are_those_of_one_process(loans):
    whole, parts = both(loans, lambda it: sl.DecisionTable(it, "repaid"))
    stakes = {"target": "yes", "losses": (0, 2, 6, 8, 2, 0)}
    assert parts.summary(**stakes) == whole.summary(**stakes)
    assert parts.rules("yes").equals(whole.rules("yes"))
    assert parts.reducts(all=True) == whole.reducts(all=True)


@pytest.mark.parametrize("options", [{}, {"cycle": "day"}, {"nodes": 12, "degree": 1}])
def test_curves_and_partitions_are_those_of_one_process(load, options):
    whole, parts = both(load, lambda it: sl.partition(it, "time", "load", **options))
    for view in (lambda it: it.curve.components, lambda it: it.classes, lambda it: it.label(load)):
        pd.testing.assert_frame_equal(view(parts), view(whole), rtol=1e-9)


def test_readings_are_those_of_one_process(air):
    readings, bands = air
    whole, parts = both(readings, lambda it: sl.fuzzify(it, bands, object="site", time="day"))
    assert parts.degrees.equals(whole.degrees)
    assert parts.context.concepts().equals(whole.context.concepts())


def test_a_bad_row_is_refused_with_its_partition(air):
    readings, bands = air
    readings.loc[400, "site"] = None
    with pytest.raises(ValueError, match="partition 1: row 35, column `site`"):
        sl.fuzzify(dd.from_pandas(readings, npartitions=2), bands, object="site", time="day")
