"""Arrays, lists and DataFrames as the columns that the binding takes.

pandas is never imported: a DataFrame is known by its attributes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# Floats or objects; or codes, with -1 for a missing cell, and the words that they stand for.
Column = NDArray[Any] | tuple[NDArray[Any], list[str]]

TRUTH_WORDS = ["False", "True"]
FLOATS = (np.dtype(np.float64), np.dtype(np.float32))


def as_array(values: Any) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        return np.where(values.mask, np.array(None), values.data)
    array = np.asarray(values)
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        # NumPy has turned every number and NaN among the words into a word too.
        return np.asarray(values, dtype=object)
    return array


class Frame:
    """A table whose columns are fetched only when needed, since a model reads few of them."""

    def __init__(self, X: Any) -> None:
        if hasattr(type(X), "nnz"):
            raise ValueError("X is sparse, and Skerry needs dense data; pass X.toarray()")
        self.is_pandas = hasattr(type(X), "iloc")
        self._data = X if self.is_pandas else as_array(X)
        shape = self._data.shape
        if len(shape) != 2:
            raise ValueError(
                f"X must have rows and columns, but its shape is {shape}. Reshape your data, with "
                "reshape(-1, 1) for a single column or reshape(1, -1) for a single row")
        self.rows: int = shape[0]
        self.width: int = shape[1]
        labels = getattr(X, "columns", None)
        self._labels = labels.tolist() if self.is_pandas and labels is not None else labels

    def own_names(self) -> list[str] | None:
        """As in scikit-learn, only strings name a column."""
        if self._labels is None or not all(isinstance(label, str) for label in self._labels):
            return None
        return list(self._labels)

    def names(self) -> list[str]:
        if self._labels is None:
            return [f"x{place}" for place in range(self.width)]
        return [str(label) for label in self._labels]

    def values(self, place: int) -> Any:
        """A NumPy array, or one of pandas' own."""
        if not self.is_pandas:
            return self._data[:, place]
        # The public way builds a Series, which takes longer than predicting a hundred rows.
        fetch = getattr(self._data, "_get_column_array", None)
        return fetch(place) if fetch else vector(self._data.iloc[:, place])


def vector(values: Any) -> Any:
    """The values of a Series or of a list, in the form that Frame.values gives."""
    if not hasattr(type(values), "iloc") or values.ndim != 1:
        return as_array(values)
    return values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array


def is_category(values: Any) -> bool:
    return hasattr(values.dtype, "categories")


def column(values: Any, name: str, categorical: bool) -> Column:
    """`categorical` keeps truth values as words, and long codes exact."""
    dtype = values.dtype
    kind = dtype.kind
    if kind == "f" and isinstance(dtype, np.dtype) and dtype in FLOATS:
        return np.asarray(values)
    if kind == "c":
        raise ValueError(f"Complex data not supported, as in column {name!r}")
    if is_category(values):
        return values.codes, [str(category) for category in dtype.categories.tolist()]
    if kind in "OU" and getattr(dtype, "storage", "").startswith("pyarrow"):
        # Arrow's text has no Python object for each cell, and making them all would be slow.
        codes, words = values.factorize()
        return codes, [str(word) for word in words]
    if kind == "m":
        seconds: NDArray[Any] = np.asarray(values) / np.timedelta64(1, "s")
        return seconds
    if kind == "b" and categorical:
        return np.nan_to_num(numbers(values), nan=-1), TRUTH_WORDS
    if kind in "bf" or (kind in "iu" and not categorical):
        return numbers(values)
    if kind == "M" and isinstance(values, np.ndarray):
        # NumPy turns finer times into whole numbers.
        values = values.astype("datetime64[us]")
    return np.asarray(values, dtype=object)


def numbers(values: Any) -> NDArray[np.float64]:
    if isinstance(values, np.ndarray):
        return values.astype(np.float64)
    nullable: NDArray[np.float64] = values.to_numpy(dtype=np.float64, na_value=np.nan)
    return nullable


def column_to_predict(values: Any, name: str, categories: list[str]) -> Column:
    """A column that a model reads as these categories, or as numbers if there are none."""
    if 0 < len(categories) <= 3 and values.dtype.kind in "iuf":
        # Truth values become 0 and 1 when a DataFrame becomes an array.
        if {category.title() for category in categories} <= {"", *TRUTH_WORDS}:
            codes = np.nan_to_num(numbers(values), nan=-1)
            if np.isin(codes, (-1, 0, 1)).all():
                return codes, TRUTH_WORDS
    return column(values, name, bool(categories))
