"""Tables of objects and attributes, and their concepts."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._frames import Frame, Names, listed, result
from ._lattice import Lattice
from ._options import Cuts, Losses, Share, Support, groupings, options, six


class _Mined:
    """What every kind of context can do.

    ``min_support`` is a number of objects, or a share such as ``"10%"``. ``has`` keeps the
    concepts with these attributes, and ``top`` the most stable ones. ``limit`` raises the
    number of concepts that may be held.
    """

    _library: str | None

    def _concepts(self) -> _core.Concepts:
        raise NotImplementedError

    def __repr__(self) -> str:
        sides = f"{len(self.objects)} objects and {len(self.attributes)} attributes"
        return f"<{type(self).__name__} of {sides}>"

    @property
    def objects(self) -> list[str]:
        """The names of the rows."""
        return self._concepts().objects()

    @property
    def attributes(self) -> list[str]:
        """The names of the columns."""
        return self._concepts().attributes()

    def count(self, min_support: Support = 0, *, has: Names | None = None) -> int:
        """How many concepts there are. None is held, so there is no limit."""
        return self._concepts().count(_selection(min_support, has, None, None))

    def concepts(
        self,
        min_support: Support = 0,
        *,
        top: int | None = None,
        has: Names | None = None,
        extent: bool = True,
        limit: int | None = None,
    ) -> Any:
        """A frame of ``support``, ``intent`` and ``extent``, with ``stability`` under ``top``.

        The extents of many concepts take much time and memory: ``extent=False`` leaves them out.
        """
        found = self._concepts().listed(_selection(min_support, has, top, limit), extent)
        return result(found, self._library)

    def lattice(
        self,
        min_support: Support = 0,
        *,
        top: int | None = None,
        has: Names | None = None,
        aoc: bool = False,
        limit: int | None = None,
    ) -> Lattice:
        """The concepts in their order. ``aoc`` keeps those that introduce a name."""
        order = self._concepts().order(_selection(min_support, has, top, limit), aoc)
        return Lattice(order, self._library)


def _selection(min_support: Support, has: Names | None, top: int | None, limit: int | None) -> Any:
    return options(min_support=min_support, has=listed(has), top=top, limit=limit)


class Context(_Mined):
    """Which objects have which attributes.

    ``data`` is a frame, an array or a SciPy sparse matrix of booleans, of 0 and 1, or of crosses
    and blanks. The objects are named by the column ``id``, or else by a frame's index or its
    first column of text.
    """

    def __init__(
        self,
        data: Any,
        *,
        id: str | None = None,
        objects: Iterable[str] | None = None,
        attributes: Iterable[str] | None = None,
    ) -> None:
        if hasattr(data, "tocsr"):
            context, self._library = _from_sparse(data), None
            rows, columns = ([str(at) for at in range(side)] for side in data.shape)
        else:
            frame = Frame.of(data).named_by(id, _core.is_cross)
            context, self._library = _from_frame(data, frame), frame.library
            rows, columns = frame.row_names(), list(frame.columns)
        self._context = context.named(listed(objects) or rows, listed(attributes) or columns)

    @classmethod
    def _of(cls, context: _core.Context, library: str | None = None) -> Self:
        new = cls.__new__(cls)
        new._context, new._library = context, library
        return new

    def _concepts(self) -> _core.Concepts:
        return _core.Concepts.crisp(self._context)

    @classmethod
    def scale(
        cls,
        data: Any,
        *,
        id: str | None = None,
        exclude: Names | None = None,
        cuts: Cuts | None = None,
        quantiles: Mapping[str, int] | None = None,
        categories: Names | None = None,
        ordinal: Names | None = None,
        interordinal: Names | None = None,
        ranks: Mapping[str, Sequence[str]] | None = None,
        case: str | None = None,
    ) -> Self:
        """From any table: each category, and each interval of numbers, becomes an attribute.

        In the columns ``ordinal`` an object also has the lower levels. ``ranks`` gives the words
        of a column from the lowest up, unless it has an ordered categorical type.
        """
        frame = Frame.of(data).without(*listed(exclude)).named_by(id)
        orders = {name: listed(words) for name, words in (ranks or {}).items()}
        ordered = [*listed(ordinal), *listed(interordinal)]
        frame.check([*ordered, *orders])
        for name, words in frame.categories().items():
            if words and name in ordered:
                orders.setdefault(name, words)
        given = groupings(frame, cuts, quantiles, categories, case)
        context = _core.Context.scale(
            frame.given(), given, listed(ordinal), listed(interordinal), orders
        )
        return cls._of(context.named(frame.row_names(), None), frame.library)

    @classmethod
    def from_pairs(cls, data: Any) -> Self:
        """From two columns: an object, and one of its attributes."""
        frame = Frame.of(data)
        if len(frame.columns) != 2:
            raise ValueError(f"pairs need two columns, but there are {len(frame.columns)}")
        return cls._of(_core.Context.from_pairs(frame.given()), frame.library)

    @classmethod
    def from_baskets(cls, baskets: Iterable[Iterable[Any]]) -> Self:
        """From each object's attributes, such as the products that were bought together."""
        items = [listed(basket) for basket in baskets]
        positions = [str(at) for at in range(len(items))]
        return cls._of(_core.Context.from_baskets(items).named(positions, None))

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        """From a Burmeister file (``.cxt``) or a FIMI file (``.dat``), in UTF-8."""
        cxt, fimi = _core.Context.from_cxt, _core.Context.from_fimi
        parse = {".cxt": cxt, ".ctx": cxt, ".dat": fimi}.get(Path(path).suffix.lower())
        if parse is None:
            raise ValueError(f"{path} is no .cxt or .dat file; give Context a frame read from it")
        try:
            return cls._of(parse(Path(path).read_text(encoding="utf-8-sig")))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def to_numpy(self) -> NDArray[np.bool_]:
        """The crosses, with a row for each object."""
        return self._context.to_array()

    def to_cxt(self) -> str:
        """The text of a Burmeister file."""
        return self._context.to_cxt()

    def rules(
        self,
        min_support: Support | None = None,
        min_confidence: Share | None = None,
        *,
        conclusion: Names | None = None,
        max_premise: int | None = None,
        sort: str = "lift",
        top: int | None = None,
        limit: int | None = None,
    ) -> Any:
        """Association rules: ``premise``, ``conclusion``, ``support``, ``confidence``, ``lift``.

        ``significant`` says whether chance fails to explain the lift. ``sort`` may also be
        ``confidence`` or ``support``.
        """
        given = options(
            min_support=min_support,
            min_confidence=min_confidence,
            conclusion=listed(conclusion),
            max_premise=max_premise,
            sort=sort,
            top=top,
            limit=limit,
        )
        return result(_core.rules(self._context, given), self._library)

    def implications(self, min_support: Support = 0, *, limit: int | None = None) -> Any:
        """The canonical basis: the fewest rules without exceptions from which all others follow."""
        given = options(min_support=min_support, limit=limit)
        return result(_core.implications(self._context, given), self._library)

    def factors(self, coverage: Share = 1, *, limit: int | None = None) -> Any:
        """Few concepts that cover the crosses. No fewer than ``lower_bound`` can."""
        given = options(coverage=coverage, limit=limit)
        return result(_core.factors(self._context, given), self._library)

    def interval(
        self,
        alpha: Share,
        beta: Share = 1,
        *,
        min_support: Support = 0,
        has: Names | None = None,
        max_intent: int | None = None,
        limit: int | None = None,
    ) -> Any:
        """Interval concepts: who has ``alpha`` of an intent (``upper``), and who has ``beta``."""
        given = options(
            alpha=alpha,
            beta=beta,
            min_support=min_support,
            has=listed(has),
            max_intent=max_intent,
            limit=limit,
        )
        return result(_core.interval_concepts(self._context, given), self._library)

    def recommend(
        self,
        has: Names,
        losses: Losses,
        *,
        decisions: Names | None = None,
        rule: str = "bayes",
        alpha: Share | None = None,
        top: int | None = None,
    ) -> Any:
        """Whether to accept, defer or reject each other attribute for a new object, best first."""
        given = options(
            has=listed(has),
            losses=six(losses),
            decisions=listed(decisions),
            rule=rule,
            alpha=alpha,
            top=top,
        )
        return result(_core.recommend(self._context, given), self._library)


def _from_frame(data: Any, frame: Frame) -> _core.Context:
    if isinstance(data, np.ndarray) and data.dtype == bool:
        return _core.Context.from_array(data)
    columns = [np.asarray(column) for column in frame.columns.values()]
    if columns and all(column.dtype == bool for column in columns):
        return _core.Context.from_array(np.array(columns).T)
    return _core.Context.from_cells(frame.given())


def _from_sparse(matrix: Any) -> _core.Context:
    crosses = matrix.tocsr(copy=True)
    crosses.sum_duplicates()
    crosses.eliminate_zeros()
    for at in np.flatnonzero(crosses.data != 1)[:1]:
        row = np.searchsorted(crosses.indptr, at, side="right") - 1
        place = f"row {row}, column {crosses.indices[at]}"
        raise ValueError(f"{place}: expected 0 or 1, found {crosses.data[at]}; pass matrix != 0")
    starts, indices = (part.astype(np.uintp) for part in (crosses.indptr, crosses.indices))
    return _core.Context.from_sparse(crosses.shape[1], starts, indices)


class GradedContext(_Mined):
    """To which degree, from 0 to 1, each object has each attribute.

    Intents and extents are dictionaries of degrees. ``logic`` is ``godel`` or ``lukasiewicz``.
    With ``one_sided``, an object belongs to a concept wholly or not at all.
    """

    def __init__(
        self, data: Any, *, id: str | None = None, logic: str = "godel", one_sided: bool = False
    ) -> None:
        frame = Frame.of(data).named_by(id, lambda text: text[:1].isdigit())
        self._table = (frame.row_names(), deepcopy(frame.given()), logic, one_sided)
        self._library = frame.library
        self._concepts()

    def _concepts(self) -> _core.Concepts:
        return _core.Concepts.graded(*self._table)


class NeutrosophicContext(_Mined):
    """How true, how indeterminate and how false it is that each object has each attribute.

    Cells are texts such as ``(0.5, 0.3, 0.2)`` or ``(0.5@0.7pi, 0.3@1.6pi, 0.3@1.4pi)``. Each
    concept also has its ``generator``, the attributes that give it.
    """

    def __init__(self, data: Any, *, id: str | None = None) -> None:
        frame = Frame.of(data).named_by(id, lambda text: text.startswith("("))
        self._table = (frame.row_names(), deepcopy(frame.given()))
        self._library = frame.library
        self._concepts()

    def _concepts(self) -> _core.Concepts:
        return _core.Concepts.neutrosophic(*self._table)
