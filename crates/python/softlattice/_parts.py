"""Summing a frame part by part. A Dask frame has many parts, and any other frame is one."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any, Protocol, Self, TypeVar

from narwhals.dependencies import is_dask_dataframe

from ._frames import Frame


class Accumulator(Protocol):
    def merge(self, other: Self) -> None: ...


A = TypeVar("A", bound=Accumulator)


def outline(data: Any) -> Frame:
    """The columns of ``data``, without computing any part of a Dask frame."""
    return Frame.of(data._meta if is_dask_dataframe(data) else data)


def fold(data: Any, empty: A, add: Callable[[A, Frame], None]) -> A:
    """Add every part to a copy of ``empty``, and merge these in the order of the parts."""
    if not is_dask_dataframe(data):
        add(empty, Frame.of(data))
        return empty

    from dask import delayed

    start = delayed(empty, traverse=False)
    sums = [delayed(_added)(start, add, part, at) for at, part in enumerate(data.to_delayed())]
    # A tree of merges lets each sum be dropped soon after it is made.
    while len(sums) > 1:
        sums = [delayed(_merged)(*sums[at : at + 4]) for at in range(0, len(sums), 4)]
    total: A = sums[0].compute()
    return total


def in_turn(data: Any) -> Iterator[Frame]:
    """Each part, brought into this process when it is asked for."""
    if is_dask_dataframe(data):
        yield from (Frame.of(part.compute()) for part in data.to_delayed())
    else:
        yield Frame.of(data)


# Dask may run a task again, so none changes its arguments.
def _added(empty: A, add: Callable[[A, Frame], None], part: Any, at: int) -> A:
    total = copy(empty)
    try:
        add(total, Frame.of(part))
    except ValueError as error:
        raise ValueError(f"partition {at}: {error}") from None
    return total


def _merged(first: A, *others: A) -> A:
    total = copy(first)
    for other in others:
        total.merge(other)
    return total
