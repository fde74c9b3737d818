"""The two estimators, and reading one from a model file."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, RegressorMixin

from . import _native
from ._fitted import ANSWERS, SCORES, Fitted
from ._messages import call
from ._parameters import assignments, class_weights, seed_of, threads_of
from ._table import Training, read
from ._targets import labels_of

Columns = Sequence[str | int] | None


class Estimator(Fitted):
    """Its parameters are described by Regressor."""

    def __init__(
        self, *, max_weights: int | None = None, max_inputs: int | None = None,
        size_price: float | None = None, method: str = _native.default_method,
        settings: Mapping[str, Any] | None = None, categorical: Columns = None,
        ignore: Columns = None, missing: Sequence[str | float] | None = None,
        count_copies: bool = False, random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.max_weights = max_weights
        self.max_inputs = max_inputs
        self.size_price = size_price
        self.method = method
        self.settings = settings
        self.categorical = categorical
        self.ignore = ignore
        self.missing = missing
        self.count_copies = count_copies
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _read(self, X: Any, y: Any, groups: Any, classifies: bool) -> Training:
        return read(X, y, classifies, groups=groups, categorical=self.categorical,
                    ignore=self.ignore, missing=self.missing, count_copies=self.count_copies)

    def _train(self, rows: Training, weights: Sequence[float] = (), **more: Any) -> None:
        settings = assignments(self.settings, max_weights=self.max_weights,
                               max_inputs=self.max_inputs, size_price=self.size_price, **more)
        model = call(_native.fit, rows.table, str(self.method), settings, weights,
                     seed_of(self.random_state), threads_of(self.n_jobs))
        self._adopt(model, rows.names)
        self.notes_ = rows.notes
        self.warnings_ = rows.warnings
        if model.capped:
            self.warnings_.append("training reached a cap, such as max-generations or max-hidden")


class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    """A very small neural network that predicts a number from a table.

    Parameters
    ----------
    max_weights, max_inputs : int, optional
        The most weights, biases included, and the most columns that the network may have.
    size_price : float, optional
        How much error halving the weights may cost. A higher price gives a smaller network.
    method : str
        One of those that `skerry methods` lists.
    settings : dict, optional
        Any other settings of the method, such as {"effort": 2}.
    categorical, ignore : list of names or positions, optional
        Columns to read as categories whatever their type, and columns to leave out.
    missing : list, optional
        Words or numbers that stand for a missing value, such as [-999].
    count_copies : bool
        Whether a row that is a copy of another trains again.
    random_state, n_jobs
        As in scikit-learn. No result depends on n_jobs.

    Attributes
    ----------
    n_weights_ : int
        The network's size.
    sizes_ : list of int
        The sizes that `with_size` can choose from.
    inputs_ : list of str
        The columns that the network reads, in the order that the C header takes them.
    notes_, warnings_ : list of str
        What reading the table left out or decided, and reasons to doubt the model.
    """

    def fit(self, X: Any, y: Any, groups: Any = None) -> "Regressor":
        """Trains on all rows. The rows of a group stay together in the method's inner folds."""
        self._train(self._read(X, y, groups, classifies=False))
        return self

    def predict(self, X: Any) -> NDArray[np.float64]:
        """A number for each row, in the target's units."""
        return self._predict(X, ANSWERS)


class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    """A very small neural network that predicts a class from a table.

    It has the parameters and attributes of Regressor, and these.

    Parameters
    ----------
    class_weight : "balanced" or dict, optional
        How much an error on each class counts. It changes `predict`, and leaves `predict_proba` an
        estimate of the probabilities.

    Attributes
    ----------
    classes_ : array
        The labels, sorted.
    """

    # scikit-learn finds the parameters in the signature, so each must be written out.
    def __init__(
        self, *, max_weights: int | None = None, max_inputs: int | None = None,
        size_price: float | None = None, class_weight: str | Mapping[Any, float] | None = None,
        method: str = _native.default_method, settings: Mapping[str, Any] | None = None,
        categorical: Columns = None, ignore: Columns = None,
        missing: Sequence[str | float] | None = None, count_copies: bool = False,
        random_state: int | np.random.RandomState | None = None, n_jobs: int | None = None,
    ) -> None:
        super().__init__(
            max_weights=max_weights, max_inputs=max_inputs, size_price=size_price, method=method,
            settings=settings, categorical=categorical, ignore=ignore, missing=missing,
            count_copies=count_copies, random_state=random_state, n_jobs=n_jobs)
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, groups: Any = None) -> "Classifier":
        """Trains on all rows. The rows of a group stay together in the method's inner folds."""
        rows = self._read(X, y, groups, classifies=True)
        if isinstance(self.class_weight, Mapping):
            self._train(rows, class_weights(self.class_weight, rows.classes.tolist()))
        else:
            self._train(rows, class_weight=self.class_weight)
        self._label(rows.classes)
        return self

    def _label(self, labels: NDArray[Any]) -> None:
        """Takes them in the model's order, which in the command's files need not be Python's."""
        self._labels = labels
        self.classes_ = np.sort(labels)
        self._order = None if (self.classes_ == labels).all() else labels.argsort()

    def predict(self, X: Any) -> NDArray[Any]:
        """A label for each row."""
        answers = self._predict(X, ANSWERS)
        return self._labels.take(answers)

    def predict_proba(self, X: Any) -> NDArray[np.float32]:
        """For each row, the probability of each of `classes_`."""
        scores = self._predict(X, SCORES).reshape(-1, len(self._labels))
        return scores if self._order is None else scores[:, self._order]


def classifier_of(
    model: _native.Model, names: list[str] | None, labels: NDArray[Any]
) -> Classifier:
    classifier = Classifier()
    classifier._adopt(model, names)
    classifier._label(labels)
    return classifier


def load(path: str | os.PathLike[str]) -> Classifier | Regressor:
    """Opens a model file, whether `save` or the `skerry` command wrote it."""
    with open(path, "rb") as file:
        model = call(_native.Model, file.read(), ascii(os.fspath(path)).strip("'"))
    # An array's columns, and those of a file without a header, were named by their places.
    columns = model.columns
    unnamed = all(re.fullmatch(rf"x{place}|column{place + 1}", name)
                  for place, name in enumerate(columns))
    names = None if unnamed else columns
    estimator: Classifier | Regressor
    if model.classes:
        estimator = classifier_of(model, names, labels_of(model.classes))
    else:
        estimator = Regressor()
        estimator._adopt(model, names)
    estimator.notes_, estimator.warnings_ = [], []
    return estimator
