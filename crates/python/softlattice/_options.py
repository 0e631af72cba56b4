"""Options that several calls share, in the form that the compiled code reads."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from ._frames import Frame, Names, listed, scalar

# A share, as in 0.75, "3/4" or "75%".
Share = float | str
# A number of objects, or a share of them such as "10%".
Support = float | str
# What accepting, deferring and rejecting cost for a member, and then for a non-member.
Losses = Sequence[float]
Cuts = Mapping[str, Sequence[float]]


def options(**given: Any) -> SimpleNamespace:
    """Counts are checked here, since a negative one has no form in the compiled code."""
    for name, value in given.items():
        if name in _COUNTS and value is not None:
            count(name, value)
    return SimpleNamespace(**given)


_COUNTS = {"top", "limit", "max_premise", "max_intent", "degree", "clusters"}


def count(name: str, value: Any) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not 0 <= value < 2**32:
        raise ValueError(f"{name} is {value}, but must be from 0 to {2**32 - 1}")
    return int(value)


def six(losses: Losses) -> list[float]:
    if isinstance(losses, str) or len(losses) != 6:
        raise ValueError(
            "losses must be six numbers: the costs of accepting, deferring and rejecting, "
            "first for a member and then for a non-member"
        )
    return [float(loss) for loss in losses]


def stakes(
    target: Any = None,
    losses: Losses | None = None,
    alpha: Share | None = None,
    beta: Share | None = None,
    max_error: Share | None = None,
) -> SimpleNamespace:
    return options(
        target=None if target is None else scalar(target),
        losses=None if losses is None else six(losses),
        alpha=alpha,
        beta=beta,
        max_error=max_error,
    )


def groupings(
    frame: Frame,
    cuts: Cuts | None = None,
    quantiles: Mapping[str, int] | None = None,
    categories: Names | None = None,
    case: str | None = None,
) -> SimpleNamespace:
    given = options(
        cuts={str(name): list(points) for name, points in (cuts or {}).items()},
        quantiles={str(name): count("quantiles", n) for name, n in (quantiles or {}).items()},
        categories=[*listed(categories), *frame.categories()],
        case=case,
    )
    frame.check([*given.cuts, *given.quantiles, *given.categories])
    return given
