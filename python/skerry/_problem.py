"""The fast fitness, for any optimiser."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._estimators import Classifier, Columns, classifier_of
from ._messages import call
from ._parameters import assignments, threads_of, whole
from ._table import read


class Problem:
    """The cost of a classifier with one layer of tanh units, as a function of its weights.

    The cost is the percentage of rows misclassified, plus 100 times the mean squared error of the
    tanh outputs against targets of 0 and 1. A candidate holds the output biases, and then for each
    hidden neuron its bias, its input weights and its output weights.

    Parameters
    ----------
    X, y, categorical, n_jobs
        As for Classifier.
    hidden : int
        The hidden neurons.
    settings : dict, optional
        `scaling`, which is "unit" unless given, and `class_weight`.
    """

    def __init__(
        self, X: Any, y: Any, hidden: int = 3, *, categorical: Columns = None,
        settings: Mapping[str, Any] | None = None, n_jobs: int | None = None,
    ) -> None:
        self._rows = read(X, y, True, categorical=categorical, count_copies=True)
        self._threads = threads_of(n_jobs)
        self._problem = call(_native.Problem, self._rows.table, whole("hidden", hidden, 1, 4096),
                             ["scaling=unit", *assignments(settings)])
        self._again = partial(
            Problem, X, y, hidden, categorical=categorical, settings=settings, n_jobs=n_jobs)

    def __reduce__(self) -> tuple[Any, ...]:
        """An optimiser's worker processes each build the problem again."""
        return self._again, ()

    @property
    def dimension(self) -> int:
        """The length of a candidate."""
        return self._problem.dimension

    def evaluate(self, batch: ArrayLike) -> NDArray[np.float64]:
        """The cost of each row of the batch. It is infinite for a candidate that holds NaN."""
        return call(self._problem.evaluate, np.asarray(batch, dtype=np.float32), self._threads)

    def model(self, candidate: ArrayLike) -> Classifier:
        """The fitted classifier that has these weights."""
        model = call(self._problem.model, np.asarray(candidate, dtype=np.float32))
        classifier = classifier_of(model, self._rows.names, self._rows.classes)
        classifier.notes_, classifier.warnings_ = self._rows.notes, self._rows.warnings
        return classifier
