"""Very small neural classifiers and regressors for tables, as scikit-learn estimators."""

from . import _native
from ._estimators import Classifier, Regressor, load
from ._problem import Problem

__all__ = ["Classifier", "Problem", "Regressor", "load"]
__version__ = _native.version
