"""Long calls, forks, and a Python that has only what is required."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import softlattice as sl

# It has 2⁶⁰ concepts, so counting them ends only if it is stopped.
ENDLESS = sl.Context(~np.eye(60, dtype=bool))


def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_call():
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS.count()


def test_a_listener_follows_the_work_and_can_stop_it():
    def listener(unit, done, total):
        raise LookupError(unit, done > 0)

    with sl.progress(listener), pytest.raises(LookupError) as stopped:
        ENDLESS.count()
    assert stopped.value.args == ("concepts", True)


def count_cube(side):
    return sl.Context(~np.eye(side, dtype=bool)).count()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_can_work_after_its_parent_has():
    assert count_cube(16) == 2**16
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_cube, [16]).get(timeout=60) == 2**16


def test_numpy_is_enough():
    program = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "polars", "sklearn", "scipy", "dask"]))
import softlattice as sl
print(sl.Context([[1, 0], [1, 1]]).concepts()["support"])
sl.TreeClustering
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False
    )
    assert done.stdout == "[2, 1]\n"
    assert "TreeClustering needs scikit-learn" in done.stderr
