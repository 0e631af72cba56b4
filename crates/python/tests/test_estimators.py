from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

import softlattice as sl

LOSSES = (0, 2, 6, 8, 2, 0)


@parametrize_with_checks(
    [
        sl.ThreeWayClassifier(LOSSES),
        sl.ThreeWayClassifier(LOSSES, estimator=LogisticRegression()),
        sl.TreeClustering(),
        sl.FTransformRegressor(),
    ],
    expected_failed_checks=lambda it: getattr(it, "expected_failed_checks", dict)(),
)
def test_the_checks_of_scikit_learn(estimator, check):
    check(estimator)
