"""Concept lattices, three-way decisions, rankings and F-transforms for vague data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._contexts import Context, GradedContext, NeutrosophicContext
from ._core import VERSION as __version__
from ._lattice import Lattice
from ._progress import progress
from ._ratings import match, rank, similarity
from ._readings import Fuzzified, fuzzify
from ._series import Curve, Partition, fill_grid, partition, smooth, smooth_grid
from ._tables import DecisionTable, triage

if TYPE_CHECKING:
    from .estimators import FTransformRegressor as FTransformRegressor
    from .estimators import ThreeWayClassifier as ThreeWayClassifier
    from .estimators import TreeClustering as TreeClustering

__all__ = [
    "Context",
    "Curve",
    "DecisionTable",
    "Fuzzified",
    "GradedContext",
    "Lattice",
    "NeutrosophicContext",
    "Partition",
    "__version__",
    "fill_grid",
    "fuzzify",
    "match",
    "partition",
    "progress",
    "rank",
    "similarity",
    "smooth",
    "smooth_grid",
    "triage",
]


def __getattr__(name: str) -> Any:
    # Only the estimators need scikit-learn, so it is imported when one is asked for.
    if name not in ("FTransformRegressor", "ThreeWayClassifier", "TreeClustering"):
        raise AttributeError(f"module 'softlattice' has no attribute {name!r}")
    try:
        return getattr(import_module(".estimators", __name__), name)
    except ModuleNotFoundError as error:
        raise ImportError(f"{name} needs scikit-learn: pip install scikit-learn") from error
