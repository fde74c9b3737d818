"""The target as the binding takes it, and a model's classes as Python's values."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import DataConversionWarning

from ._cells import is_missing
from ._columns import as_array


def target_name(y: Any) -> str:
    name = getattr(y, "name", None)
    return name if isinstance(name, str) and name.strip() else "target"


def one_column(y: Any, rows: int) -> NDArray[Any]:
    if y is None:
        raise ValueError("Skerry requires y to be passed, but the target y is None")
    values = as_array(y)
    if values.ndim == 2 and values.shape[1] == 1:
        warnings.warn(
            "A column-vector y was passed when a 1d array was expected", DataConversionWarning, 6)
        values = values[:, 0]
    if values.shape != (rows,):
        raise ValueError(f"y should be a 1d array of X's {rows} rows, not of shape {values.shape}")
    if values.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, as in the target {target_name(y)!r}")
    return values


def require_finite(values: NDArray[Any], name: str) -> None:
    finite = np.isfinite(values)
    if not finite.all():
        place = finite.argmin()
        fault = "NaN" if np.isnan(values[place]) else "infinity"
        raise ValueError(f"Input y contains {fault}: the target {name!r}, at position {place}")


def amounts(y: Any, rows: int) -> NDArray[np.float64]:
    values, name = one_column(y, rows), target_name(y)
    if values.dtype.kind in "mM":
        raise ValueError(f"the target {name!r} holds times; convert them to numbers")
    try:
        if values.dtype == object:
            values = np.array([np.nan if is_missing(cell) else float(cell) for cell in values])
        numbers = values.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the target {name!r} must hold numbers: {error}") from None
    require_finite(numbers, name)
    return numbers


def sort_objects(values: NDArray[Any], name: str) -> tuple[NDArray[Any], NDArray[Any]]:
    """As np.unique with its inverse, which would compare every row's object with many others."""
    cells = values.tolist()
    try:
        labels = set(cells)
        if any(map(is_missing, labels)):
            require_finite(np.where([is_missing(cell) for cell in cells], np.nan, 0), name)
        index = {label: at for at, label in enumerate(sorted(labels))}
    except TypeError as error:
        raise ValueError(f"the labels of the target {name!r} cannot be sorted: {error}") from None
    classes = np.fromiter(index, object, len(index))
    if all(isinstance(label, (int, float, np.number, np.bool_)) for label in index):
        # scikit-learn's metrics refuse numbers in an array of objects.
        classes = np.array(classes.tolist())
    return classes, np.fromiter(map(index.__getitem__, cells), np.float64, len(cells))


def classes_and_codes(y: Any, rows: int) -> tuple[NDArray[Any], NDArray[np.float64]]:
    """The sorted labels, and each row's index among them."""
    values, name = one_column(y, rows), target_name(y)
    if values.dtype == object:
        classes, codes = sort_objects(values, name)
    else:
        if values.dtype.kind in "fmM":
            require_finite(values, name)
        classes = np.unique(values)
        codes = classes.searchsorted(values)
    if classes.dtype.kind == "f" and (classes != np.floor(classes)).any():
        raise ValueError(
            f"Unknown label type: the target {name!r} is continuous; use skerry.Regressor, or give "
            "its classes as strings")
    if len(classes) == 1:
        raise ValueError(
            f"the target {name!r} has one class, '{classes[0]}'; a classifier needs two or more")
    return classes, codes.astype(np.float64, copy=False)


def labels_of(texts: list[str]) -> NDArray[Any]:
    """A model file holds text. It becomes bools or numbers if Python would write those just so."""
    if set(texts) == {"False", "True"}:
        return np.array([text == "True" for text in texts])
    for kind in (int, float):
        try:
            labels = np.array([kind(text) for text in texts])
        except ValueError:
            continue
        if [str(label) for label in labels] == texts and (labels % 1 == 0).all():
            return labels
    return np.array(texts, dtype=object)
