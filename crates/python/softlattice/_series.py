"""Smoothing series and grids, and judging values by their context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._frames import Floats, Frame, floats, result
from ._options import count, options
from ._parts import fold, in_turn, outline


@dataclass(frozen=True)
class _Columns:
    """Which columns hold a series, and how its x is read."""

    x: str
    y: str
    weight: str | None
    cycle: str | None

    def context(self, frame: Frame) -> tuple[Floats, Floats | None]:
        """The numbers of x, and in a cycle also the times before they were wrapped."""
        if self.cycle is not None:
            places, unwrapped = _core.places(self.cycle, frame.times(self.x))
            return places, unwrapped
        seconds = frame.seconds(self.x, as_on_the_clock=False)
        return frame.numbers(self.x) if seconds is None else seconds, None

    def points(self, frame: Frame) -> SimpleNamespace:
        """The rows without a missing value. ``kept`` says which they are, unless it is all."""
        x, unwrapped = self.context(frame)
        weights = None if self.weight is None else frame.numbers(self.weight)
        arrays = {"x": x, "y": frame.numbers(self.y), "weights": weights, "unwrapped": unwrapped}
        given = [array for array in arrays.values() if array is not None]
        # A sum finds NaN faster than a mask does.
        if not any(np.isnan(array.sum()) for array in given):
            return SimpleNamespace(**arrays, kept=None)
        kept = np.flatnonzero(~np.any([np.isnan(array) for array in given], axis=0))
        present = {name: it if it is None else it[kept] for name, it in arrays.items()}
        return SimpleNamespace(**present, kept=kept)

    def add(self, sums: Any, frame: Frame) -> None:
        sums.add(self.points(frame))


@dataclass
class _Extent:
    low: float = np.inf
    high: float = -np.inf
    rows: int = 0

    def add(self, points: SimpleNamespace) -> None:
        x = points.x
        self.merge(type(self)(x.min(initial=np.inf), x.max(initial=-np.inf), len(x)))

    def merge(self, other: Self) -> None:
        self.low, self.high = min(self.low, other.low), max(self.high, other.high)
        self.rows += other.rows


@dataclass(frozen=True, repr=False)
class Curve:
    """The F-transform of a series, from ``smooth``."""

    nodes: int | None
    """How many even nodes it has, unless it has named classes."""
    held_out_error: float | None
    """If the nodes were chosen, how far off the curve is on rows that it was not fitted to."""
    _components: _core.Components
    _columns: _Columns
    _plan: SimpleNamespace
    _library: str | None

    @property
    def components(self) -> Any:
        """A frame of each class's ``name``, ``value`` and ``weight``, and at degree 1 ``slope``."""
        found = self._components.listed(self._plan)
        if self._plan.degree == 0:
            del found["slope"]
        return result(found, self._library)

    def at(self, data: Any) -> Floats:
        """The curve at each row of a frame, or at each x. It is NaN without an x, or data near it."""
        frame = Frame.of({self._columns.x: data} if np.ndim(data) == 1 else data)
        x, _ = self._columns.context(frame)
        if not np.isnan(x.sum()):
            return self._components.inverse(x)
        values, is_known = np.full(len(x), np.nan), ~np.isnan(x)
        values[is_known] = self._components.inverse(x[is_known])
        return values


def smooth(
    data: Any,
    x: str,
    y: str,
    *,
    nodes: int | str | None = None,
    classes: Mapping[str, Sequence[float]] | None = None,
    cycle: str | None = None,
    period: float | None = None,
    degree: int = 0,
    shape: str = "linear",
    weight: str | None = None,
) -> Curve:
    """Fit a curve to the column ``y`` over ``x``, which holds numbers or timestamps.

    ``nodes`` is a count or ``"auto"``, the default where there are no named ``classes`` of four
    corners each. ``cycle`` lays each ``day``, ``week`` or ``year`` on the others, and a day has
    five classes by default. Rows with a missing value are left out. ``data`` may be a Dask frame.
    """
    if nodes is not None and classes or cycle and period:
        raise ValueError("give either nodes or classes, and either a cycle or a period")
    header, columns = outline(data), _Columns(x, y, weight, cycle)
    extent = fold(data, _Extent(), columns.add)
    if extent.rows == 0:
        raise ValueError(f"no row has both `{x}` and `{y}`")
    plan = options(
        classes=[(name, list(corners)) for name, corners in (classes or {}).items()],
        period=period,
        cycle=cycle,
        degree=degree,
        shape=shape,
        range=[extent.low, extent.high],
        is_time=header.seconds(x, as_on_the_clock=True) is not None,
    )
    node_count, error = None if nodes in (None, "auto") else count("nodes", nodes), None
    empty = None if nodes == "auto" else _core.Sums.empty(plan, node_count)
    if empty is None:
        search = _core.Nodes(plan, extent.rows)
        for part in in_turn(data):
            columns.add(search, part)
        node_count, error = search.finish()
        empty = _core.Sums.empty(plan, node_count)
    assert empty is not None, "a count of nodes always gives classes"
    components = fold(data, empty, columns.add).finish()
    return Curve(node_count, error, components, columns, plan, header.library)


@dataclass(frozen=True, repr=False)
class Partition:
    """What low, medium and high mean in each context, from ``partition``."""

    curve: Curve
    """The curve that values are measured from."""
    _contextual: _core.Contextual

    @property
    def classes(self) -> Any:
        """A frame of each class's ``name``, and its levels ``lower``, ``mean`` and ``upper``."""
        return result(self._contextual.classes(), self.curve._library)

    def label(self, data: Any) -> Any:
        """For each row: how ``low``, ``medium`` and ``high`` it is, its ``label`` and ``score``."""
        frame = Frame.of(data)
        points = self._points(frame)
        found = self._contextual.labels(points)
        if points.kept is not None:
            for name, cells in found.items():
                every = np.full(frame.row_count, None if name == "label" else np.nan)
                every[points.kept] = cells
                found[name] = every.tolist() if name == "label" else every
        return result(found, frame.library)

    def unusual(self, data: Any, top: int) -> Any:
        """The rows whose values are rarest for their context, with the ``expected`` value."""
        frame = Frame.of(data)
        points = self._points(frame)
        found = self._contextual.unusual(points, count("top", top))
        at = np.array([at for at, _, _ in found], dtype=np.intp)
        rows = at if points.kept is None else points.kept[at]
        columns = {
            "row": rows,
            "x": np.asarray(frame.column(self.curve._columns.x))[rows],
            "y": points.y[at],
            "expected": [expected for _, expected, _ in found],
            "score": [score for _, _, score in found],
        }
        return result(columns, frame.library)

    def _points(self, frame: Frame) -> SimpleNamespace:
        return replace(self.curve._columns, weight=None).points(frame)


def partition(data: Any, x: str, y: str, **options: Any) -> Partition:
    """Learn which values of ``y`` are low, high or rare at each ``x``. See ``smooth``'s options."""
    curve = smooth(data, x, y, **options)
    return Partition(
        curve, fold(data, curve._components.context_sums(), curve._columns.add).finish()
    )


def smooth_grid(grid: ArrayLike, radius: int, *, degree: int = 0, shape: str = "linear") -> Floats:
    """Smooth an image or a map, with nodes ``radius`` cells apart. NaN marks a gap."""
    return _core.grid(_grid(grid), count("radius", radius), count("degree", degree), shape, False)


def fill_grid(grid: ArrayLike, radius: int, *, degree: int = 0, shape: str = "linear") -> Floats:
    """Fill the gaps of a grid from the cells around them, and keep all others as they are."""
    return _core.grid(_grid(grid), count("radius", radius), count("degree", degree), shape, True)


def _grid(grid: ArrayLike) -> Floats:
    values = np.ma.filled(np.ma.asarray(grid, dtype=np.float64), np.nan)
    if values.ndim != 2:
        raise ValueError(f"a grid has two dimensions, but this has {values.ndim}")
    return floats(values)
