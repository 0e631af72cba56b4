"""Frames and arrays on their way to the compiled code, and results on their way back."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from importlib import import_module
from importlib.util import find_spec
from numbers import Integral, Real
from typing import Any, Self

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.dependencies import is_pandas_dataframe, is_pandas_series
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# Numbers with NaN for missing ones, or indices into the different values with -1.
Cells = Floats | tuple[NDArray[np.int64], list[str | float]]
Column = tuple[str, Cells]
# One name, or several.
Names = str | Iterable[str]

# A float holds every whole number up to this one, so longer ones travel as text.
_LONGEST_EXACT = 2**53


def listed(names: Names | None) -> list[str]:
    if names is None:
        return []
    return [names] if isinstance(names, str) else [str(name) for name in names]


def floats(array: Any) -> Floats:
    """Rust reads only aligned floats, which those of a record or a network buffer may not be."""
    return np.require(array, np.float64, ["ALIGNED", "ENSUREARRAY"])


def scalar(value: Any) -> str | float:
    """A cell as a number or a text."""
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, Integral) and abs(int(value)) > _LONGEST_EXACT:
        return str(value)
    if isinstance(value, complex | Collection) and not isinstance(value, str):
        raise TypeError(f"the argument must be a string or a number, not {value!r}")
    return float(value) if isinstance(value, Real | Decimal) else str(value)


def _is_missing(value: Any) -> bool:
    # NaN is unequal to itself, and pandas' NA is neither equal nor unequal.
    is_equal = value == value  # noqa: PLR0124
    return value is None or not (is_equal is True or is_equal is np.True_)


def is_missing(array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.dtype.kind == "O":
        return np.array([_is_missing(value) for value in array], dtype=bool)
    return np.asarray(np.not_equal(array, array))


def _coded(name: str, values: Iterable[Any]) -> Cells:
    known: dict[str | float, int] = {}
    codes = []
    for row, value in enumerate(values):
        try:
            codes.append(-1 if _is_missing(value) else known.setdefault(scalar(value), len(known)))
        except TypeError as error:
            raise TypeError(f"row {row}, column `{name}`: {error}") from None
    return np.array(codes, dtype=np.int64), list(known)


def cells(name: str, column: Any) -> Cells:
    """The cells of a series or of an array."""
    series = nw.from_native(column, series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        array = np.asarray(column)
    elif series.dtype.is_numeric() and series.dtype != nw.Decimal:
        # Whole numbers with gaps would come out rounded, or as objects.
        has_gaps = series.null_count() > 0
        array = series.cast(nw.Float64).to_numpy() if has_gaps else series.to_numpy()
        if has_gaps and np.any(np.abs(array) >= _LONGEST_EXACT):
            return _coded(name, series.to_list())
    elif series.dtype == nw.Object:
        return _coded(name, series.to_list())
    elif is_pandas_series(column):
        codes, values = column.factorize()
        return codes.astype(np.int64, copy=False), [scalar(value) for value in values]
    else:
        values = series.drop_nulls().unique(maintain_order=True).to_list()
        codes = series.replace_strict(values, range(len(values)), return_dtype=nw.Int64)
        return codes.cast(nw.Int64).fill_null(-1).to_numpy(), [scalar(value) for value in values]

    is_long = array.dtype.kind in "iu" and np.any(np.abs(array) > _LONGEST_EXACT)
    if array.dtype.kind in "fiu" and not is_long:
        return floats(array)
    return _coded(name, array)


@dataclass(frozen=True)
class Frame:
    """Named columns, whatever they came as."""

    columns: dict[str, Any]
    row_count: int
    # The index of a pandas frame, or the column that names the rows.
    index: Any = None
    # The library of the frame that was given, if one was.
    library: str | None = None

    @classmethod
    def of(cls, data: Any) -> Self:
        """From a frame, a dictionary of columns or a table of rows."""
        index = library = None
        frame = nw.from_native(data, eager_only=True, pass_through=True)
        if isinstance(frame, nw.DataFrame):
            named = [(name, frame.get_column(name).to_native()) for name in frame.columns]
            library = frame.implementation.value
            index = data.index if is_pandas_dataframe(data) else None
        elif isinstance(data, Mapping):
            named = [(name, as_array(column)) for name, column in data.items()]
        elif (array := as_array(data)).ndim == 2:
            named = [(str(at), array[:, at]) for at in range(array.shape[1])]
        else:
            kind = type(data).__name__
            raise TypeError(f"expected a frame or a table with two dimensions, found a {kind}")
        if not named:
            raise ValueError("the table has no columns")
        columns = {str(name): column for name, column in named}
        if len(columns) < len(named):
            raise ValueError("two columns have the same name")
        return cls(columns, len(named[0][1]), index, library)

    def check(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.columns:
                known = ", ".join(list(self.columns)[:20])
                raise ValueError(f"no column is called `{name}`; there are: {known}")

    def column(self, name: str) -> Any:
        self.check([name])
        return self.columns[name]

    def without(self, *names: str) -> Self:
        self.check(names)
        return replace(self, columns={k: v for k, v in self.columns.items() if k not in names})

    def named_by(self, id: str | None, is_value: Callable[[str], bool] | None = None) -> Self:
        """Take the column that names the rows out of the columns.

        Without ``id`` or an index of names, it is the one called ``id`` or ``name``. In a table of
        values, it is a first column of text that starts with no value.
        """
        if id is None and self.columns and not _holds_names(self.index):
            first, column = next(iter(self.columns.items()))
            start = next(iter(column), None)
            if is_value is None:
                id = next((it for it in self.columns if it.lower() in ("id", "name")), None)
            elif isinstance(start, str) and not is_value(start):
                id = first
        return self if id is None else replace(self.without(id), index=self.column(id))

    def row_names(self) -> list[str]:
        """Rows without names get their positions, as in NumPy and pandas."""
        return [str(name) for name in (range(self.row_count) if self.index is None else self.index)]

    def given(self, names: Iterable[str] | None = None) -> list[Column]:
        names = self.columns if names is None else names
        return [(name, cells(name, self.column(name))) for name in names]

    def categories(self) -> dict[str, list[str] | None]:
        """The columns of a categorical type, each with its categories if these have an order."""
        found: dict[str, list[str] | None] = {}
        for name, column in self.columns.items():
            series = nw.from_native(column, series_only=True, pass_through=True)
            if isinstance(series, nw.Series) and series.dtype in (nw.Categorical, nw.Enum):
                is_ordered = isinstance(series.dtype, nw.Enum)
                found[name] = listed(series.cat.get_categories()) if is_ordered else None
        return found

    def with_times_as_numbers(self) -> Self:
        seconds = {name: self.seconds(name, as_on_the_clock=False) for name in self.columns}
        times = {name: column for name, column in seconds.items() if column is not None}
        return replace(self, columns=self.columns | times)

    def numbers(self, name: str) -> Floats:
        found = cells(name, self.column(name))
        if not isinstance(found, tuple):
            return found
        codes, values = found
        for code in [code for code, it in enumerate(values) if isinstance(it, str)][:1]:
            place = f"row {np.argmax(codes == code)}, column `{name}`"
            raise ValueError(f"{place}: expected a number, found {values[code]!r}")
        return np.array([*values, np.nan], dtype=np.float64)[codes]

    def seconds(self, name: str, *, as_on_the_clock: bool) -> Floats | None:
        """Seconds from 1970, if the column holds timestamps. A time zone counts, or is dropped."""
        column = self.column(name)
        series = nw.from_native(column, series_only=True, pass_through=True)
        if isinstance(series, nw.Series):
            if series.dtype not in (nw.Datetime, nw.Date, nw.Object):
                return None
            if isinstance(series.dtype, nw.Datetime) and series.dtype.time_zone:
                series = series if as_on_the_clock else series.dt.convert_time_zone("UTC")
                series = series.dt.replace_time_zone(None)
            column = series.to_numpy()
        if column.dtype.kind == "O" and isinstance(next(iter(column), None), date):
            column = column.astype("datetime64[us]")
        if column.dtype.kind != "M":
            return None
        seconds: Floats = (column - np.datetime64(0, "s")) / np.timedelta64(1, "s")
        return seconds

    def times(self, name: str) -> Floats:
        seconds = self.seconds(name, as_on_the_clock=True)
        if seconds is None:
            raise TypeError(f"column `{name}` holds no timestamps; convert it with to_datetime")
        return seconds


def _holds_names(index: Any) -> bool:
    return index is not None and (index.name is not None or index.dtype.kind not in "iu")


def as_array(data: Any) -> Any:
    if hasattr(data, "dtype"):
        return data
    array = np.asarray(data)
    # NumPy would make text of the numbers among texts, NaN included.
    return np.asarray(data, dtype=object) if array.dtype.kind == "U" else array


def result(columns: Mapping[str, Any], library: str | None) -> Any:
    """A frame of ``library``, or else of pandas or polars. Without these, a dictionary."""
    for name in (library, "pandas", "polars"):
        if name in ("pandas", "polars") and find_spec(name):
            return import_module(name).DataFrame(dict(columns))
    return dict(columns)
