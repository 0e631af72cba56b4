"""Following long calls."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, int, int | None], object]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def _show(unit: str, done: int, total: int | None) -> None:
    of_total = "" if total is None else f" of {total:,}"
    print(f"{done:,}{of_total} {unit}".ljust(40), end="\r", file=sys.stderr, flush=True)


@contextmanager
def progress(listener: Listener = _show) -> Iterator[None]:
    """Show the progress of long calls on standard error, within a ``with`` block.

    A ``listener(unit, done, total)`` takes its place, about ten times a second.
    ``total`` may be None. If the listener raises an exception, the call stops with it.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(unit: str, done: int, total: int | None) -> None:
    if listener := _listener.get():
        listener(unit, done, total)
