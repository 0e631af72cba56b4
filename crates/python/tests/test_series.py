import pickle

import numpy as np
import pandas as pd
import pytest

import softlattice as sl


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({}, ""),
        ({"cycle": "day"}, "--cycle day"),
        ({"cycle": "week"}, "--cycle week"),
        ({"nodes": 9, "degree": 1, "shape": "cosine"}, "--nodes 9 --degree 1 --shape cosine"),
    ],
)
def test_curves_are_those_of_the_command(command, convert, load, settings, options):
    curve = pickle.loads(pickle.dumps(sl.smooth(convert(load), "time", "load", **settings)))
    expected = command("smooth", load, f"{options} --at table.csv")
    for column in curve.components.columns:
        found = curve.components[column].to_list()
        assert found == pytest.approx([row[column] for row in expected["components"]])
    assert curve.at(convert(load)) == pytest.approx([row["value"] for row in expected["values"]])
    assert curve.held_out_error == pytest.approx(expected.get("held_out_error"))


def test_labels_and_rare_values_are_those_of_the_command(command, load):
    levels = sl.partition(load, "time", "load", cycle="day")
    expected = command("partition", load, "--cycle day --unusual 3 --label table.csv")
    unusual = levels.unusual(load, 3)
    assert unusual["row"][0] == 100
    assert unusual["score"].to_list() == pytest.approx([it["score"] for it in expected["unusual"]])
    labels = pd.DataFrame(expected["labels"])
    pd.testing.assert_series_equal(levels.label(load)["label"], labels["label"])


def test_a_cycle_follows_the_clock_of_a_time_zone(convert, load):
    zoned = load.assign(time=load["time"].dt.tz_localize("Asia/Tokyo"))
    found, plain = (sl.smooth(convert(it), "time", "load", cycle="day") for it in (zoned, load))
    assert found.components.equals(plain.components)
    with pytest.raises(ValueError, match="time of day"):
        sl.smooth(load[::24], "time", "load", cycle="day")
    with pytest.raises(TypeError, match="timestamps"):
        sl.smooth(load.astype({"time": str}), "time", "load", cycle="day")


def test_the_regressor_follows_a_curve_and_holds_its_ends():
    x = np.linspace(0, 6, 500)[:, None]
    model = sl.FTransformRegressor(degree=1).fit(x, np.sin(x[:, 0]))
    assert model.predict(x) == pytest.approx(np.sin(x[:, 0]), abs=0.01)
    assert model.predict([[-50], [50]]).tolist() == model.predict([[0], [6]]).tolist()


def test_unaligned_floats_are_read():
    records = np.zeros(9, dtype=[("flag", "u1"), ("x", "f8")])
    x = records["x"]
    x[:] = np.arange(9)
    assert sl.smooth({"x": x, "y": x}, "x", "y", nodes=2, degree=1).at(x) == pytest.approx(x)
    assert np.isnan(sl.smooth({"x": x, "y": x}, "x", "y").at([1, np.nan])).tolist() == [False, True]
    model = sl.FTransformRegressor(2, degree=1).fit(x[:, None], x)
    assert model.predict(x[:, None]) == pytest.approx(x)


def test_a_plane_comes_back_through_its_gaps():
    plane = np.add.outer(np.arange(20.0), 2 * np.arange(30.0))
    holed = np.ma.masked_where(plane % 7 == 0, plane)
    for method in sl.smooth_grid, sl.fill_grid:
        assert method(holed, 4, degree=1) == pytest.approx(plane, abs=1e-9)
