"""Concepts in their order."""

from os import PathLike
from pathlib import Path
from typing import Any

from . import _core
from ._frames import result
from ._options import count


class Lattice:
    """Concepts and their covers, from ``lattice()`` of a context. It draws itself in a notebook.

    A concept is known by its position in ``concepts``. Each comes before all that are below it.
    """

    def __init__(self, order: _core.Order, library: str | None) -> None:
        self._order, self._library = order, library

    def __len__(self) -> int:
        return self._order.counts()[0]

    def __repr__(self) -> str:
        return "<Lattice of {} concepts and {} covers>".format(*self._order.counts())

    def _repr_svg_(self) -> str | None:
        try:
            return self.draw()
        except ValueError:
            # The notebook shows the counts of a lattice that is too large to draw.
            return None

    @property
    def concepts(self) -> Any:
        """A frame of ``support``, ``intent`` and ``extent``."""
        return result(self._order.concepts(), self._library)

    @property
    def covers(self) -> list[tuple[int, int]]:
        """Each pair of a concept and one directly above it."""
        return self._order.covers()

    def meet(self, a: int, b: int) -> int:
        """The greatest concept below both."""
        return self._order.meet(count("a", a), count("b", b))

    def join(self, a: int, b: int) -> int:
        """The least concept above both."""
        return self._order.join(count("a", a), count("b", b))

    def draw(
        self,
        format: str = "svg",
        *,
        labels: str | None = None,
        layout: str | None = None,
        limit: int | None = None,
    ) -> str:
        """The line diagram as ``svg``, ``html``, ``dot`` or ``tex``.

        ``labels`` may be ``reduced``, ``full`` or ``counts``, and ``layout`` may be
        ``additive`` or ``layered``. By default they suit the lattice.
        """
        return self._order.draw(format, labels, layout, limit and count("limit", limit))

    def save(self, path: str | PathLike[str], **options: Any) -> None:
        """Write the diagram in the format of the file's extension, with the options of ``draw``."""
        Path(path).write_text(self.draw(Path(path).suffix[1:], **options), encoding="utf-8")

    def to_networkx(self) -> Any:
        """A ``DiGraph`` whose edges lead upwards. Its nodes hold the columns of ``concepts``."""
        import networkx

        graph, columns = networkx.DiGraph(), self._order.concepts()
        for concept in range(len(self)):
            graph.add_node(concept, **{name: cells[concept] for name, cells in columns.items()})
        graph.add_edges_from(self.covers)
        return graph
