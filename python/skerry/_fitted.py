"""What a fitted classifier and a fitted regressor have in common."""

import copy
import os
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from . import _native
from ._columns import Frame, column_to_predict
from ._messages import call, reworded
from ._parameters import threads_of, whole

Self = TypeVar("Self", bound="Fitted")

# A column's name, its values, and the categories that the model knows for it.
Input = tuple[str, Any, list[str]]

ANSWERS, SCORES, NOTES = range(3)
# The copies of a block stay in the cache. Fresh memory for a whole table takes far longer to get
# than its rows take to predict.
BLOCK_ROWS = 8192


def predict(model: _native.Model, inputs: list[Input], threads: int) -> tuple[Any, ...]:
    return call(model.predict, [name for name, _, _ in inputs],
                [column_to_predict(values, name, known) for name, values, known in inputs], threads)


class Fitted(BaseEstimator):  # type: ignore[misc]
    n_jobs: int | None

    def _adopt(self, model: _native.Model, names: list[str] | None) -> None:
        columns = model.columns
        places = {name: place for place, name in enumerate(columns)}
        self._model = model
        self._inputs = [(name, places[name], categories) for name, categories in model.inputs]
        self.n_features_in_ = len(columns)
        self.n_weights_ = model.weights
        self.sizes_ = sorted(model.sizes)
        self.inputs_ = [name for name, _, _ in self._inputs]
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _fitted_model(self) -> _native.Model:
        if not hasattr(self, "_model"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet; call fit first")
        return self._model

    def _inputs_in(self, frame: Frame) -> list[Input]:
        """The columns that the network reads: by name if both tables have names, else by place."""
        names = frame.own_names() if hasattr(self, "feature_names_in_") else None
        if names is None and frame.width != self.n_features_in_:
            raise ValueError(f"X has {frame.width} features, but {type(self).__name__} is "
                             f"expecting {self.n_features_in_} features as input")
        if not self._inputs:
            return [("rows", np.zeros(frame.rows), [])]
        wanted = self._inputs
        if names is not None:
            places = {name: place for place, name in enumerate(names)}
            if len(places) == len(names) and all(name in places for name in self.inputs_):
                wanted = [(name, places[name], categories) for name, _, categories in wanted]
            else:
                # The library also finds a name that is spelt a little differently, or says why not.
                known = {name: categories for name, _, categories in wanted}
                wanted = [(name, place, known.get(name, ["?"])) for place, name in enumerate(names)]
        return [(name, frame.values(place), categories) for name, place, categories in wanted]

    def _predict(self, X: Any, part: int) -> NDArray[Any]:
        """That part of what the library predicts: ANSWERS or SCORES."""
        model = self._fitted_model()
        frame = Frame(X)
        inputs = self._inputs_in(frame)
        if frame.rows <= BLOCK_ROWS:
            return np.asarray(predict(model, inputs, 1)[part])
        threads = threads_of(self.n_jobs)
        step = BLOCK_ROWS * threads
        try:
            return np.concatenate([
                predict(model, [(name, values[first:first + step], categories)
                                for name, values, categories in inputs], threads)[part]
                for first in range(0, frame.rows, step)])
        except ValueError as error:
            refusal = error
        # A block counts its rows from its own start, so the whole table must give the message.
        predict(model, inputs, threads)
        raise refusal

    def notes_on(self, X: Any) -> list[str]:
        """What predicting these rows meets: unseen categories, gaps, numbers beyond training's."""
        notes = predict(self._fitted_model(), self._inputs_in(Frame(X)), 1)[NOTES]
        return [reworded(note) for note in notes]

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """Each column's share of how far the answers move when one column is shuffled."""
        percentages = self._fitted_model().importance
        if len(percentages) != len(self._inputs):
            raise AttributeError("feature_importances_ is known only for the size that fit chose")
        shares = np.zeros(self.n_features_in_)
        shares[[place for _, place, _ in self._inputs]] = np.divide(percentages, 100)
        return shares

    def with_size(self: Self, max_weights: int) -> Self:
        """A copy with the largest network of `sizes_` that has at most so many weights."""
        model = call(self._fitted_model().with_size, whole("max_weights", max_weights, 1))
        names = getattr(self, "feature_names_in_", None)
        resized = copy.copy(self)
        resized._adopt(model, None if names is None else list(names))
        return resized

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model file of the `skerry` command, in one step."""
        call(self._fitted_model().save, os.fsencode(path))

    def export_c(self, name: str, type: Literal["float", "int16"] = "float") -> str:
        """The text of a C header, in which every identifier starts with `name`."""
        return call(self._fitted_model().export_c, name, type)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same for scikit-learn before 1.6."""
        return {"allow_nan": True}
