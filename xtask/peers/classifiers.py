"""Untuned classifiers, on a table that `cargo xtask compare` has prepared.

Its last two columns are `member`, which is 0 or 1, and `fold`. An empty cell is missing.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from timing import report


def read(file: str) -> tuple[pd.DataFrame, pd.Series, pd.Series]:
    """The attributes, with words as categories, and then the members and the folds."""
    table = pd.read_csv(file, keep_default_na=False, na_values=[""])
    member, fold = table.pop("member"), table.pop("fold")
    table = table.dropna(axis="columns", how="all")
    for name in table.select_dtypes(exclude="number"):
        table[name] = table[name].fillna("?").astype(str).astype("category")
    return table, member, fold


def classifier(name: str, table: pd.DataFrame) -> Any:
    """A rival with its default settings. Those that need it get one-hot words and filled gaps."""
    words = list(table.select_dtypes("category"))
    if name == "CatBoost":
        from catboost import CatBoostClassifier

        return CatBoostClassifier(
            cat_features=words, thread_count=1, verbose=False, allow_writing_files=False
        )
    if name == "LightGBM":
        from lightgbm import LGBMClassifier

        return LGBMClassifier(n_jobs=1, verbose=-1)

    from sklearn import compose, ensemble, impute, linear_model, pipeline, preprocessing

    if name == "HistGradientBoosting":
        return ensemble.HistGradientBoostingClassifier(random_state=0)
    one_hot = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    encoder = compose.make_column_transformer(
        (one_hot, words),
        remainder=pipeline.make_pipeline(
            impute.SimpleImputer(strategy="median", add_indicator=True),
            preprocessing.StandardScaler(),
        ),
    )
    models = {
        "Logistic regression": linear_model.LogisticRegression(max_iter=500),
        "Random forest": ensemble.RandomForestClassifier(random_state=0),
    }
    return pipeline.make_pipeline(encoder, models[name])


def held_out(name: str, file: str) -> None:
    """Prints each row's probability from the model that did not see its fold."""
    table, member, fold = read(file)
    probabilities = np.zeros(len(table))
    for number in fold.unique():
        new = (fold == number).to_numpy()
        model = classifier(name, table).fit(table[~new], member[~new])
        probabilities[new] = model.predict_proba(table[new])[:, 1]
    print(json.dumps(probabilities.tolist()))


def fit(name: str, file: str) -> None:
    """Times a fit to all rows."""
    table, member, _ = read(file)
    model = classifier(name, table)

    def job() -> None:
        model.fit(table, member)

    report(job)


def predict(name: str, file: str) -> None:
    """Times the probabilities of all rows."""
    table, member, _ = read(file)
    model = classifier(name, table).fit(table, member)
    options = {"thread_count": 1} if name == "CatBoost" else {}

    def job() -> None:
        model.predict_proba(table, **options)

    report(job)


if __name__ == "__main__":
    jobs: dict[str, Callable[[str, str], None]] = {
        "held-out": held_out,
        "fit": fit,
        "predict": predict,
    }
    jobs[sys.argv[1]](*sys.argv[2:])
