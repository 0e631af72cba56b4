import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import softlattice as sl

LOSSES = (0, 2, 6, 8, 2, 0)
DECIDE = "--decision repaid --target yes --losses 0,2,6,8,2,0"


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({"losses": LOSSES}, DECIDE),
        ({"losses": LOSSES, "rules": True}, f"{DECIDE} --rules"),
        ({"max_error": 0.2}, "--decision repaid --target yes --max-error 0.2"),
    ],
)
def test_new_rows_are_decided_as_by_the_command(command, convert, loans, settings, options):
    X = loans.drop(columns="repaid")
    model = sl.ThreeWayClassifier(**settings).fit(convert(X), convert(loans)["repaid"])
    model = pickle.loads(pickle.dumps(model))
    expected = pd.DataFrame(
        command("decide", loans, f"{options} --predict new.csv", new=X)["objects"]
    )
    assert model.predict_proba(convert(X))[:, 1].tolist() == expected["probability"].to_list()
    assert model.decide(convert(X)).tolist() == expected["region"].to_list()


def test_column_types_of_pandas_make_no_difference(loans):
    X, y = loans.drop(columns="repaid"), loans["repaid"]
    typed = X.astype({"income": "Int64", "job": "category", "children": "uint8"})
    expected = sl.ThreeWayClassifier().fit(X, y).predict_proba(X)
    for other in typed, X.astype(object), X.to_numpy():
        assert np.array_equal(sl.ThreeWayClassifier().fit(other, y).predict_proba(other), expected)


def test_timestamps_keep_their_order(convert):
    days = convert(pd.DataFrame({"day": pd.date_range("2020", periods=200)}))
    model = sl.ThreeWayClassifier(LOSSES).fit(days, np.arange(200) > 100)
    new = convert(pd.DataFrame({"day": pd.to_datetime(["2019-05-01", "2021-05-01"])}))
    assert model.decide(new).tolist() == ["negative", "positive"]


def test_any_class_can_be_decided_on_without_a_new_fit(loans):
    X, y = loans[["income", "repaid"]], loans["job"]
    model = sl.ThreeWayClassifier().fit(X, y)
    assert model.classes_.tolist() == ["none", "own", "paid"]
    with pytest.raises(ValueError, match="losses"):
        model.decide(X)
    model.set_params(alpha=0.4, beta=0.2)
    for at, target in (2, None), (0, "none"):
        is_likely = model.predict_proba(X)[:, at] >= 0.4
        assert np.array_equal(model.decide(X, target) == "positive", is_likely)
    assert set(model.explain(X)[0]) <= {"income", "repaid"}


def test_another_classifier_is_calibrated_inside_a_search(loans):
    X, y = loans.drop(columns="repaid").fillna({"income": 50}), loans["repaid"]
    encoder = make_column_transformer((OneHotEncoder(), ["job"]), remainder="passthrough")
    inner = make_pipeline(encoder, LogisticRegression(max_iter=1000))
    model = sl.ThreeWayClassifier(LOSSES, estimator=inner)
    grid = {"estimator__logisticregression__C": [1e-9, 1], "target": ["yes", "no"]}
    best = GridSearchCV(model, grid, scoring="neg_log_loss").fit(X, y).best_estimator_
    assert best.get_params()["estimator__logisticregression__C"] == 1
    assert (y[best.decide(X) == "positive"] == best.target).mean() > 0.85


def test_a_tables_own_rows_are_those_of_the_command(command, convert, loans):
    table = sl.DecisionTable(convert(loans), "repaid")
    expected = command("decide", loans, DECIDE)
    regions = table.regions("yes", losses=LOSSES)["region"].to_list()
    assert regions == [row["region"] for row in expected["objects"]]
    summary = table.summary("yes", losses=LOSSES)
    assert (summary["positive"], summary["mean_loss"]) == (
        regions.count("positive"),
        expected["mean_loss"],
    )
    assert table.reducts(all=True) == command("reduct", loans, "--decision repaid --all")["reducts"]


def test_triage_is_that_of_the_command(command):
    people = pd.DataFrame({"name": ["a", "b"], "cough": ["no", "bad"], "fever": ["mild", "bad"]})
    found = sl.triage(people, ["no", "mild", "bad"], alpha=0.7, beta=0.3)
    expected = pd.DataFrame(
        command("triage", people, "--terms no,mild,bad --alpha 0.7 --beta 0.3")["objects"]
    )
    assert found.to_dict("list") == expected[found.columns].to_dict("list")


def test_misleading_columns_are_refused_with_their_place(loans):
    typo = loans.astype({"income": object})
    typo.loc[5, "income"] = "7O"
    with pytest.raises(ValueError, match="income.*7O|7O.*income"):
        sl.ThreeWayClassifier().fit(typo[["income"]], typo["repaid"])
    typo.at[5, "income"] = [70]
    with pytest.raises(TypeError, match="row 5, column `income`"):
        sl.DecisionTable(typo, "repaid")
