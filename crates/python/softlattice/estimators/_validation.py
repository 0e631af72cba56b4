"""scikit-learn's checks of X, for estimators that take more than numbers."""

from typing import Any

from narwhals.dependencies import is_into_dataframe
from sklearn.utils.validation import validate_data

from .._frames import as_array


def validated(estimator: Any, X: Any, *, reset: bool, **checks: Any) -> Any:
    """A frame stays one, so that each column keeps its type."""
    if is_into_dataframe(X):
        return validate_data(estimator, X, reset=reset, skip_check_array=True)
    X = as_array(X) if isinstance(X, list) else X
    return validate_data(estimator, X, reset=reset, dtype=None, **checks)
