"""Rough sets: what a table's own rows say about a decision."""

from collections.abc import Mapping, Sequence
from typing import Any

from narwhals.dependencies import is_dask_dataframe

from . import _core
from ._frames import Frame, Names, listed, result
from ._options import Cuts, Losses, Share, count, groupings, stakes
from ._parts import fold, outline


class DecisionTable:
    """Objects with attributes and a ``decision``. To decide new rows, see ``ThreeWayClassifier``.

    ``data`` may be a Dask frame. Then equal rows are only counted, so there is no ``regions``.

    The methods take ``losses``, or the thresholds ``alpha`` and ``beta``. Without these they give
    Pawlak's regions. Without a ``target``, each class is judged on its commonest decision.
    """

    def __init__(
        self,
        data: Any,
        decision: str,
        *,
        attributes: Names | None = None,
        id: str | None = None,
        exclude: Names | None = None,
        cuts: Cuts | None = None,
        quantiles: Mapping[str, int] | None = None,
        categories: Names | None = None,
        case: str | None = None,
    ) -> None:
        frame = outline(data)
        others = frame.without(decision, *listed(exclude)).named_by(id)
        self.attributes = listed(attributes) or list(others.columns)
        names = [*self.attributes, decision]
        given = groupings(frame, cuts, quantiles, categories, case)
        schema = _core.Schema(self.attributes, decision, given)
        self._library = frame.library
        self._rows = None if is_dask_dataframe(data) else others
        if self._rows is not None:
            self._table = schema.table(frame.given(names))
            return

        def add(sums: _core.Survey | _core.Counts, part: Frame) -> None:
            sums.add(part.given(names))

        # The cut points come first, so that memory follows the classes and not the rows.
        survey = fold(data, schema.survey(), add)
        self._table = fold(data, schema.counts(survey), add).finish()

    def regions(
        self,
        target: Any = None,
        *,
        losses: Losses | None = None,
        alpha: Share | None = None,
        beta: Share | None = None,
    ) -> Any:
        """For each row, its class's size (``support``), ``probability`` and ``region``."""
        if self._rows is None:
            raise TypeError("the rows of a Dask frame are not kept; use summary() or rules()")
        found = self._table.regions(stakes(target, losses, alpha, beta))
        return result({"name": self._rows.row_names(), **found}, self._library)

    def summary(
        self,
        target: Any = None,
        *,
        losses: Losses | None = None,
        alpha: Share | None = None,
        beta: Share | None = None,
    ) -> dict[str, float]:
        """The size of each region, the error rates, and the share of rows in small classes."""
        sizes, rates = self._table.summary(stakes(target, losses, alpha, beta))
        return dict([*sizes, *rates])

    def rules(
        self,
        target: Any = None,
        *,
        losses: Losses | None = None,
        alpha: Share | None = None,
        beta: Share | None = None,
    ) -> Any:
        """The conditions that put a row into each region."""
        return result(self._table.rules(stakes(target, losses, alpha, beta)), self._library)

    def dependency(self) -> float:
        """The share of the rows whose attributes settle their decision."""
        return self._table.dependency()

    def reducts(self, *, all: bool = False, limit: int | None = None) -> list[list[str]]:
        """One small set of attributes that keeps the dependency, or ``all`` minimal ones."""
        found = self._table.reducts(all, limit and count("limit", limit))
        return [[self.attributes[at] for at in reduct] for reduct in found]


def triage(
    data: Any,
    terms: Sequence[str],
    *,
    losses: Losses | None = None,
    alpha: Share | None = None,
    beta: Share | None = None,
    attributes: Names | None = None,
    id: str | None = None,
    weights: Mapping[str, float] | None = None,
    membership: float | None = None,
) -> Any:
    """Score rows of words, such as symptoms, and decide on each without known outcomes.

    ``terms`` runs from the lowest word to the highest. The score is their weighted mean, or with
    a ``membership`` the paper's inclusion. This is a decision method, not a medical test.
    """
    frame = Frame.of(data).named_by(id)
    columns, given = (frame.given(listed(attributes) or None), stakes(None, losses, alpha, beta))
    found = _core.triage(columns, listed(terms), given, dict(weights or {}), membership)
    return result({"name": frame.row_names(), **found}, frame.library)
