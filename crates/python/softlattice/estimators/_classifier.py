from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.model_selection import cross_val_predict
from sklearn.utils import _safe_indexing, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from .. import _core
from .._frames import Column, Floats, Frame, Names, cells, is_missing, result, scalar
from .._options import Losses, Share, groupings, stakes
from ._validation import validated

_REGIONS = np.array(["positive", "boundary", "negative"])


class ThreeWayClassifier(ClassifierMixin, BaseEstimator):
    """Accept, defer or reject, whichever costs least. There is no setting to tune.

    X may hold numbers, categories, timestamps and missing values. Rows without a y are left out.

    Parameters
    ----------
    losses : what accepting, deferring and rejecting cost for a member of the target class, and
        then for any other row. ``decide`` needs these, or the next two, or ``max_error``.
    alpha, beta : the least probability that is accepted, and the greatest that is rejected.
    max_error : the share of wrong decisions that each region stays within, with 95% confidence.
    target : the class to decide on. By default it is the last of ``classes_``.
    estimator : any classifier to use in place of ours. Its scores are calibrated.
    rules : whether to fit a few readable rules, which ``rules_`` then lists.
    categories : the columns whose numbers are codes.

    Attributes
    ----------
    classes_, n_features_in_, feature_names_in_ : as in scikit-learn.
    feature_importances_ : how far each column moves a row's probability, on average.
    thresholds_ : alpha and beta, as they were at the time of the fit.
    """

    def __init__(
        self,
        losses: Losses | None = None,
        *,
        alpha: Share | None = None,
        beta: Share | None = None,
        max_error: Share | None = None,
        target: Any = None,
        estimator: Any = None,
        rules: bool = False,
        categories: Names | None = None,
    ) -> None:
        self.losses = losses
        self.alpha = alpha
        self.beta = beta
        self.max_error = max_error
        self.target = target
        self.estimator = estimator
        self.rules = rules
        self.categories = categories

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if self.estimator is None:
            tags.input_tags.allow_nan = True
        else:
            tags.input_tags = get_tags(self.estimator).input_tags
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the probabilities, and under ``max_error`` the thresholds too."""
        y = column_or_1d(validate_data(self, y=y, skip_check_array=True), warn=True)
        is_known = ~is_missing(y)
        if not is_known.any():
            raise ValueError("no row has a y: it is empty, or all NaN")
        check_classification_targets(y[is_known])
        self.classes_ = np.unique(y[is_known])
        self._target = self.classes_[-1] if self.target is None else self.target
        if self._target not in self.classes_.tolist():
            raise ValueError(f"the target {self._target!r} is not among {self.classes_.tolist()}")
        if self.estimator is None:
            self._fit_own(X, y)
        else:
            self._fit_wrapped(X, y, is_known)
        self.thresholds_ = self._decider.thresholds()
        return self

    def _fit_own(self, X: Any, y: NDArray[Any]) -> None:
        frame = self._frame(X, reset=True)
        table = _table(frame, y, self.categories)
        method = "rules" if self.rules else "ensemble"
        # A model of one target among several knows nothing of the others.
        if len(self.classes_) > 2 and self.max_error is not None:
            self._decider = _core.Classifier.fit(table, method, self._stakes(self._target))
            self._model = _core.Classifier.fit(table, method, stakes())
        else:
            given = self._stakes(None if len(self.classes_) > 2 else self._target)
            self._decider = self._model = _core.Classifier.fit(table, method, given)
        importance = dict(self._model.importance())
        self.feature_importances_ = np.array([importance.get(it, 0.0) for it in frame.columns])
        if rules := self._decider.rules():
            self.rules_ = result(rules, frame.library)

    def _fit_wrapped(self, X: Any, y: NDArray[Any], is_known: NDArray[np.bool_]) -> None:
        if not is_known.all():
            X, y = _safe_indexing(X, is_known), y[is_known]
        self.estimator_ = clone(self.estimator).fit(X, y)
        validate_data(self, X, skip_check_array=True)
        # Scores are calibrated on rows that their model has not seen.
        scores = cross_val_predict(self.estimator, X, y, method=self._scoring())
        table = _table(Frame.of({"score": self._of_target(scores)}), y == self._target, None)
        self._decider = _core.Classifier.fit(table, "scores", self._stakes(True))

    def _frame(self, X: Any, *, reset: bool) -> Frame:
        X = validated(self, X, reset=reset, ensure_all_finite="allow-nan")
        return Frame.of(X).with_times_as_numbers()

    def _stakes(self, target: Any) -> Any:
        return stakes(target, self.losses, self.alpha, self.beta, self.max_error)

    def _scoring(self) -> str:
        return "predict_proba" if hasattr(self.estimator, "predict_proba") else "decision_function"

    def _of_target(self, scores: Floats) -> Floats:
        both = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        return both[:, self.classes_.tolist().index(self._target)].astype(np.float64)

    def _columns(self, X: Any) -> list[Column]:
        check_is_fitted(self)
        if self.estimator is not None:
            return [("score", self._of_target(getattr(self.estimator_, self._scoring())(X)))]
        return self._frame(X, reset=False).given()

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each of ``classes_``, for each row."""
        check_is_fitted(self)
        if self.estimator is None:
            return self._model.probabilities(self._columns(X), [scalar(it) for it in self.classes_])
        if len(self.classes_) != 2:
            return np.asarray(self.estimator_.predict_proba(X))
        outcomes = [scalar(it == self._target) for it in self.classes_]
        return self._decider.probabilities(self._columns(X), outcomes)

    def predict(self, X: Any) -> NDArray[Any]:
        """The likeliest class of each row."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def decide(self, X: Any, target: Any = None) -> NDArray[np.str_]:
        """Whether each row is ``positive``, ``boundary`` or ``negative`` for the target class.

        Other losses or thresholds need no new fit, and for our own model nor does another target.
        """
        columns = self._columns(X)
        target = self._target if target is None else target
        if target != self._target and not (self.estimator is None and self.max_error is None):
            raise ValueError(f"this model decides on {self._target!r}; fit it with that target")
        given = self._stakes(target if self.estimator is None else True)
        return _REGIONS[self._decider.regions(columns, given if self.max_error is None else None)]

    def explain(self, X: Any) -> list[dict[str, float]]:
        """For each row, how far its three most telling columns moved its probability."""
        return [dict(row) for row in self._decider.explain(self._columns(X))]


def _table(frame: Frame, y: NDArray[Any], categories: Names | None) -> _core.Table:
    decision = "y"
    while decision in frame.columns:
        decision += "_"
    schema = _core.Schema(list(frame.columns), decision, groupings(frame, categories=categories))
    return schema.table([*frame.given(), (decision, cells(decision, y))])
