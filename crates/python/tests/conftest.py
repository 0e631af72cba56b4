import json
import subprocess

import numpy as np
import pandas as pd
import polars as pl
import pytest


@pytest.fixture
def command(tmp_path):
    """Runs the command `softlattice` on a frame, and gives its JSON."""

    def run(name, frame, options="", **others):
        for file, table in {"table": frame, **others}.items():
            table.to_csv(tmp_path / f"{file}.csv", index=False)
        words = ["softlattice", name, "table.csv", *options.split(), "--format", "json"]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(params=["pandas", "polars"])
def convert(request):
    """Turns a pandas frame into one of each library."""
    return pl.from_pandas if request.param == "polars" else lambda frame: frame


@pytest.fixture
def loans():
    """Made up: numbers, words, booleans and missing cells."""
    random, rows = np.random.default_rng(1), 400
    income, job = (random.integers(10, 90, rows), random.choice(["none", "own", "paid"], rows))
    odds = (income - 50) / 10 + 2 * (job == "paid") + random.logistic(size=rows)
    return pd.DataFrame(
        {
            "income": np.where(random.random(rows) < 0.05, np.nan, income),
            "job": pd.Series(job).where(random.random(rows) > 0.05),
            "children": random.integers(0, 3, rows),
            "repaid": np.where(odds > 0, "yes", "no"),
        }
    )


@pytest.fixture
def load():
    """Made up: four weeks of an hourly load, with one spike and one gap."""
    time = pd.date_range("2024-03-04", periods=24 * 28, freq="h")
    noise = np.random.default_rng(2).normal(size=len(time))
    frame = pd.DataFrame({"time": time, "load": 30 + 8 * np.sin(time.hour / 3.82) + noise})
    frame.loc[[100, 7], "load"] = [70, np.nan]
    return frame


@pytest.fixture
def air():
    """Made up: daily dust at two sites, and its bands. It is bad at the quay in April."""
    days = pd.date_range("2023-01-01", periods=365)
    quay = pd.DataFrame({"site": "quay", "day": days, "dust": np.where(days.month == 4, 40, 5)})
    readings = pd.concat([quay, quay.assign(site="town", dust=25)], ignore_index=True)
    bands = [
        ["dust", "acceptable", -np.inf, -np.inf, 10, 20],
        ["dust", "uncertain", 10, 20, 20, 30],
        ["dust", "unacceptable", 20, 30, np.inf, np.inf],
    ]
    return readings, pd.DataFrame(bands, columns=["quantity", "band", *"abcd"])
