"""Estimators for scikit-learn."""

from ._classifier import ThreeWayClassifier
from ._clustering import TreeClustering
from ._regressor import FTransformRegressor

__all__ = ["FTransformRegressor", "ThreeWayClassifier", "TreeClustering"]
