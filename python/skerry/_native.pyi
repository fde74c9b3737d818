from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._columns import Column

version: str
default_method: str


class InputError(ValueError):
    ...


class Model:
    classes: list[str]
    # The training table's, without the target.
    columns: list[str]
    # The name and the categories of each column that the network reads.
    inputs: list[tuple[str, list[str]]]
    importance: list[float]
    weights: int
    sizes: set[int]
    capped: bool

    def __init__(self, text: str | bytes, file_name: str, /) -> None: ...

    def predict(
        self, names: Sequence[str], columns: list[Column], threads: int, /
    ) -> tuple[NDArray[Any], NDArray[np.float32], list[str]]: ...

    def with_size(self, max_weights: int, /) -> "Model": ...
    def save(self, path: bytes, /) -> None: ...
    def export_c(self, name: str, type: str, /) -> str: ...


class Table:
    notes: list[str]
    warnings: list[str]
    copies: int

    def __init__(
        self, names: Sequence[str], columns: list[Column], classes: Sequence[str], group: str,
        categorical: Sequence[str], ignore: Sequence[str], missing: Sequence[str],
        count_copies: bool,
    ) -> None: ...


class Problem:
    dimension: int

    def __init__(self, table: Table, hidden: int, settings: Sequence[str], /) -> None: ...
    def evaluate(self, batch: NDArray[np.float32], threads: int, /) -> NDArray[np.float64]: ...
    def model(self, genes: NDArray[np.float32], /) -> Model: ...


def available_threads() -> int: ...


def fit(
    table: Table, method: str, settings: Sequence[str], class_weights: Sequence[float], seed: int,
    threads: int,
) -> Model: ...
