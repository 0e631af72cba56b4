"""The jobs of `compare/python.rs`, through our package and through others.

Usage: package.py JOB FILE COLUMNS, where FILE holds the rows of an array of floats.
"""

import os
import sys
from collections.abc import Callable
from importlib import import_module

import numpy as np
from timing import report

os.environ["RAYON_NUM_THREADS"] = "1"
# The script `concepts` in this folder would hide the package.
sys.path.remove(os.path.dirname(__file__))


def ours(name: str, numbers: np.ndarray) -> Callable[[], float]:
    import softlattice as sl
    from softlattice import estimators

    def fit() -> float:
        model = estimators.ThreeWayClassifier((0, 2, 6, 8, 2, 0))
        model.fit(numbers[:, :-1], (numbers[:, -1] < numbers[:, 0]).astype(int))
        return float(model.feature_importances_.max())

    def curve() -> float:
        x, y = numbers[:, :1], numbers[:, 1]
        return float(estimators.FTransformRegressor(100).fit(x, y).predict(x).sum())

    jobs: dict[str, Callable[[], float]] = {
        "count": lambda: sl.Context(numbers < 0.2).count(),
        "rules": lambda: len(sl.Context(numbers < 0.2).rules(100, "1/4")["lift"]),
        "cluster": lambda: float(
            estimators.TreeClustering(5).fit_predict(numbers).sum()
        ),
        "fit": fit,
        "curve": curve,
    }
    return jobs[name]


def concepts(crosses: np.ndarray) -> float:
    context = import_module("concepts").Context

    objects, attributes = (
        [f"{side}{at}" for at in range(count)]
        for side, count in zip("gm", crosses.shape, strict=True)
    )
    return len(context(objects, attributes, crosses.tolist()).lattice)


def caspailleur(crosses: np.ndarray) -> float:
    from caspailleur.io import np2bas
    from caspailleur.mine_equivalence_classes import list_intents_via_LCM

    return len(list_intents_via_LCM(np2bas(crosses)))


def mlxtend(crosses: np.ndarray) -> None:
    """Its rules also have several conclusions, so their number is not compared."""
    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    frequent = fpgrowth(pd.DataFrame(crosses), min_support=100 / len(crosses))
    association_rules(frequent, min_threshold=0.25)


if __name__ == "__main__":
    name, file, columns = sys.argv[1:]
    numbers = np.fromfile(file, dtype="<f8").reshape(-1, int(columns))
    others: dict[str, Callable[[np.ndarray], float | None]] = {
        "concepts": concepts,
        "caspailleur": caspailleur,
        "mlxtend": mlxtend,
    }
    report(
        (lambda: others[name](numbers < 0.2)) if name in others else ours(name, numbers)
    )
