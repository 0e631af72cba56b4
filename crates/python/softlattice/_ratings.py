"""Comparing and ranking rated objects.

A column holds numbers, words of the scale ``terms`` (from the lowest up), or grades such as
``"(0.4, 0.3, 0.2)"``. An array of objects × attributes × 3 holds grades too.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Self

import numpy as np

from . import _core
from ._frames import Floats, Frame, Names, floats, listed, result
from ._options import count, options

# A weight for some columns, which is otherwise 1, or "entropy".
Weights = Mapping[str, float] | str | None


@dataclass(frozen=True)
class Rated:
    """Converted ratings, with the names of their objects and columns."""

    ratings: _core.Ratings
    names: list[str]
    frame: Frame

    @classmethod
    def of(
        cls,
        data: Any,
        terms: Sequence[str] | None,
        power: int | None,
        id: str | None = None,
        exclude: Names | None = None,
        like: Self | None = None,
    ) -> Self:
        words, power = listed(terms), power and count("power", power)
        model = like.ratings if like else None
        if isinstance(data, np.ndarray) and data.ndim == 3:
            frame, given = Frame.of(data[..., 0]), floats(data)
            return cls(_core.Ratings(given, words, power, model), frame.row_names(), frame)

        def is_rating(text: str) -> bool:
            return text.startswith("(") or text.lower() in map(str.lower, words)

        frame = Frame.of(data).without(*listed(exclude))
        # Numbered ids would pass for ratings.
        id = id or next((name for name in frame.columns if name.lower() == "id"), None)
        frame = frame.named_by(id, is_rating)
        columns = frame.given(like.frame.columns if like else None)
        return cls(_core.Ratings(columns, words, power, model), frame.row_names(), frame)

    def merged(self, raters: Any, weights: Mapping[str, float]) -> Self:
        """With one row for each object, where there was one for each object and rater."""
        raters = [str(rater) for rater in raters]
        for unknown in weights.keys() - set(raters):
            raise ValueError(f"no rater is called `{unknown}`")
        objects = {name: at for at, name in enumerate(_unique(self.names, raters))}
        rows = [objects[name] for name in self.names]
        ratings = self.ratings.merged(rows, [weights.get(rater, 1) for rater in raters])
        return type(self)(ratings, list(objects), self.frame)

    def measuring(self, measure: str, weights: Weights, limit: int | None) -> SimpleNamespace:
        if isinstance(weights, str):
            if weights != "entropy":
                raise ValueError('weights must be a dictionary by column, or "entropy"')
            return options(measure=measure, weights=None, limit=limit)
        given = {str(name): weight for name, weight in (weights or {}).items()}
        self.frame.check(given)
        each = [given.get(name, 1) for name in self.frame.columns]
        return options(measure=measure, weights=each, limit=limit)


def _unique(names: list[str], raters: list[str] | None) -> list[str]:
    """The different names. Only different raters may share one."""
    seen = set()
    for row, key in enumerate(zip(names, raters or names, strict=True)):
        if key in seen:
            way_out = "of that rater" if raters else "too; if raters differ, give rater"
            raise ValueError(f"row {row}: `{key[0]}` has an earlier row {way_out}")
        seen.add(key)
    return list(dict.fromkeys(names))


def rank(
    data: Any,
    *,
    cost: Names | None = None,
    weights: Weights = None,
    terms: Sequence[str] | None = None,
    rater: str | None = None,
    rater_weights: Mapping[str, float] | None = None,
    id: str | None = None,
    exclude: Names | None = None,
    ideal: str = "fixed",
    measure: str = "ts1",
    power: int | None = None,
) -> Any:
    """Rank objects by TOPSIS, best first. In the columns ``cost``, less is better.

    ``first`` and ``ahead_of_next`` say how often an object leads, and how often it beats the
    next, when the weights are changed at random. With ``rater``, each row is one rater's view.
    """
    rated = Rated.of(data, terms, power, id, [*listed(exclude), *listed(rater)])
    if rater is None:
        _unique(rated.names, None)
    else:
        rated = rated.merged(Frame.of(data).column(rater), rater_weights or {})
    rated.frame.check(listed(cost))
    costs = [list(rated.frame.columns).index(name) for name in listed(cost)]
    found = rated.ratings.rank(rated.measuring(measure, weights, None), costs, ideal)
    found["name"] = [rated.names[row] for row in found["name"]]
    return result(found, rated.frame.library)


def similarity(
    data: Any,
    *,
    measure: str = "ts1",
    weights: Weights = None,
    terms: Sequence[str] | None = None,
    id: str | None = None,
    power: int | None = None,
    limit: int | None = None,
) -> Floats:
    """The similarity, from 0 to 1, of each pair of rows."""
    rated = Rated.of(data, terms, power, id)
    return rated.ratings.matrix(rated.measuring(measure, weights, limit))


def match(
    patterns: Any,
    queries: Any,
    *,
    top: int = 1,
    measure: str = "ts1",
    weights: Weights = None,
    terms: Sequence[str] | None = None,
    id: str | None = None,
    power: int | None = None,
    limit: int | None = None,
) -> Any:
    """The ``top`` most similar patterns of each query, as ``query``, ``pattern``, ``similarity``."""
    known = Rated.of(patterns, terms, power, id)
    asked = Rated.of(queries, terms, power, id, like=known)
    measuring = known.measuring(measure, weights, limit)
    found = known.ratings.matches(measuring, asked.ratings, count("top", top))
    found["query"] = [asked.names[row] for row in found["query"]]
    found["pattern"] = [known.names[row] for row in found["pattern"]]
    return result(found, known.frame.library)
