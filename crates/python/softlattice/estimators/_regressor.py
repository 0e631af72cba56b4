from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import _core
from .._frames import Floats, floats
from .._options import count, options


class FTransformRegressor(RegressorMixin, BaseEstimator):
    """The F-transform as a model of y on up to eight features.

    Beyond the range of its data it holds its end values.

    Parameters
    ----------
    nodes : how many even nodes each feature gets, or ``"auto"`` to choose by held-out error.
    degree : 0 fits a mean around each node, and 1 a line or a plane.
    shape : ``linear`` or ``cosine``, for the sides of the classes.
    period : after how much the first feature repeats, if it does.

    Attributes
    ----------
    nodes_ : the number of nodes of each feature.
    held_out_error_ : the root of the mean squared error on held-out rows, if nodes were chosen.
    """

    def __init__(
        self,
        nodes: int | str = "auto",
        *,
        degree: int = 0,
        shape: str = "linear",
        period: float | None = None,
    ) -> None:
        self.nodes = nodes
        self.degree = degree
        self.shape = shape
        self.period = period

    def fit(self, X: Any, y: Any) -> Self:
        """Lay out the nodes, and fit a component to each."""
        X, y = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        nodes = None if self.nodes == "auto" else count("nodes", self.nodes)
        given = options(nodes=nodes, degree=self.degree, shape=self.shape, period=self.period)
        self._model = _core.Regressor.fit(floats(X), floats(y), given)
        self.nodes_ = np.array(self._model.node_counts())
        self.held_out_error_ = self._model.held_out_error()
        return self

    def predict(self, X: Any) -> Floats:
        """The inverse transform at each row."""
        check_is_fitted(self)
        return self._model.predict(floats(validate_data(self, X, dtype=np.float64, reset=False)))

    @staticmethod
    def expected_failed_checks() -> dict[str, str]:
        """The checks of ``check_estimator`` that it cannot pass, each with the reason."""
        return dict.fromkeys(_WIDE_CHECKS, "it takes at most eight features")


_WIDE_CHECKS = (
    "check_dtype_object",
    "check_fit2d_1sample",
    "check_regressor_data_not_an_array",
    "check_regressors_int",
    "check_regressors_train",
)
