"""Where and when readings are acceptable."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _core
from ._contexts import Context, NeutrosophicContext
from ._frames import Frame, Names, listed, result
from ._parts import fold, outline

_BANDS = ("acceptable", "uncertain", "unacceptable")


@dataclass(frozen=True)
class Fuzzified:
    """What ``fuzzify`` makes of readings."""

    degrees: Any
    """A row for each object and quantity: its three mean degrees, and when it is ``worst``."""
    seasons: dict[str, list[str]]
    """When each quantity is worst at all objects together, from the worst season down."""
    acceptable: Context
    """A cross where the mean degree of acceptable is at least 0.5."""
    context: NeutrosophicContext
    """All degrees with their seasons."""


def fuzzify(
    data: Any,
    bands: Any,
    *,
    object: str,
    time: str | None = None,
    cycle: str = "year",
    cycle_start: str | None = None,
    exclude: Names | None = None,
) -> Fuzzified:
    """Sum readings, with a row for each object and time, by how acceptable they are.

    ``bands`` is a table ``quantity, band, a, b, c, d``. It gives each other column three
    trapezoids: acceptable, uncertain and unacceptable. ``data`` may be a Dask frame.
    """
    header = outline(data)
    quantities = list(header.without(object, *listed(time), *listed(exclude)).columns)

    def add(readings: _core.Readings, part: Frame) -> None:
        seconds = np.zeros(part.row_count) if time is None else part.times(time)
        for row in np.flatnonzero(np.isnan(seconds))[:1]:
            raise ValueError(f"row {row}, column `{time}`: expected a timestamp, found none")
        readings.add(part.given([object, *quantities]), cycle, _core.places(cycle, seconds)[0])

    readings = fold(data, _core.Readings.empty(_bands(Frame.of(bands), quantities)), add)
    cells, crosses, seasons = readings.finish(time and cycle, cycle_start)
    values, step = cells.pop("value"), len(quantities)
    table = {quantity: values[at::step] for at, quantity in enumerate(quantities)}
    return Fuzzified(
        degrees=result(cells, header.library),
        seasons=dict(zip(quantities, seasons, strict=True)),
        acceptable=Context._of(
            crosses.named(None, [f"acceptable {name}" for name in quantities]), header.library
        ),
        context=NeutrosophicContext({object: cells["object"][::step], **table}, id=object),
    )


def _bands(table: Frame, quantities: list[str]) -> list[tuple[str, list[list[float]]]]:
    corners = np.array([table.numbers(corner) for corner in "abcd"]).T.tolist()
    keys = zip(table.column("quantity"), table.column("band"), strict=True)
    known: dict[tuple[str, str], list[float]] = {}
    for row, (quantity, band) in enumerate(keys):
        if (
            known.setdefault((str(quantity).lower(), str(band).lower()), corners[row])
            != corners[row]
        ):
            raise ValueError(f"row {row} of the bands: `{quantity}` already has that band")
    try:
        return [(it, [known[it.lower(), band] for band in _BANDS]) for it in quantities]
    except KeyError as error:
        quantity, band = error.args[0]
        raise ValueError(f"`{quantity}` has no {band} band; add one, or exclude it") from None
