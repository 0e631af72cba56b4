import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster
from sklearn.metrics import adjusted_rand_score

import softlattice as sl

TERMS = ["poor", "fair", "good"]
RANDOM = np.random.default_rng(3)
OFFERS = pd.DataFrame(
    {
        "supplier": np.repeat(list("ABCDEF"), 2),
        "expert": ["Ann", "Bo"] * 6,
        "service": RANDOM.choice(TERMS, 12),
        "price": RANDOM.integers(10, 99, 12),
    }
)
GROUPS = RANDOM.normal(size=(90, 3)) + 9 * np.repeat(np.eye(3), 30, axis=0)


def test_the_ranking_is_that_of_the_command(command, convert):
    found = sl.rank(
        convert(OFFERS), terms=TERMS, cost=["price"], rater="expert", rater_weights={"Bo": 2}
    )
    options = "--terms poor,fair,good --cost price --rater expert --rater-weights Bo=2"
    expected = pd.DataFrame(command("rank", OFFERS, options)["ranking"])
    for column in "name", "rank", "score", "first":
        assert found[column].to_list() == expected[column].to_list()


def test_a_column_of_numbered_ids_is_no_criterion(convert):
    found = sl.rank(convert(pd.DataFrame({"ID": [7, 8, 9], "quality": [3, 2, 1]})))
    assert found["name"].to_list() == ["7", "8", "9"]
    assert found["score"].to_list() == sl.rank({"quality": [3, 2, 1]})["score"].to_list()


def test_clusters_are_those_of_the_command_and_of_scipy(command):
    model = sl.TreeClustering(3).fit(GROUPS)
    assert model.labels_.tolist() == [0] * 30 + [1] * 30 + [2] * 30
    by_scipy = fcluster(model.linkage_matrix_, 3, "maxclust")
    assert adjusted_rand_score(by_scipy, model.labels_) == 1
    expected = command("cluster", pd.DataFrame(GROUPS, columns=list("abc")), "--linkage-matrix")
    assert model.linkage_matrix_.tolist() == expected["linkage_matrix"]


def test_grades_may_be_an_array_or_text_and_ratings_may_be_words():
    grades = RANDOM.dirichlet([1] * 4, (5, 2))[..., :3]
    texts = [[str(tuple(cell)) for cell in row] for row in grades.tolist()]
    assert np.array_equal(sl.similarity(grades), sl.similarity(texts))
    assert len(sl.TreeClustering(2).fit_predict(grades)) == 5
    words = [["poor", "poor"], ["good", "good"], ["poor", "fair"]]
    assert sl.TreeClustering(2, terms=TERMS).fit_predict(words).tolist() == [0, 1, 0]


def test_queries_find_their_patterns_whatever_the_order_of_columns():
    patterns = pd.DataFrame({"a": [0, 10], "b": [5, 1]}, index=["low", "high"])
    found = sl.match(patterns, pd.DataFrame({"b": [1], "a": [9]}, index=["new"]))
    assert found[["query", "pattern"]].to_numpy().tolist() == [["new", "high"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rater": "expert"}, "row 0, column `service`.*terms"),
        ({"exclude": "expert", "terms": TERMS}, "row 1: `A`.*rater"),
        ({"rater": "expert", "terms": TERMS, "cost": "prize"}, "`prize`.*price"),
        ({"rater": "expert", "terms": TERMS, "measure": "ts9"}, "ts9"),
    ],
)
def test_bad_ratings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        sl.rank(OFFERS, **options)
