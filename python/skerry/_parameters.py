"""Parameters as scikit-learn means them, in the forms that the library takes."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from . import _native


def whole(name: str, value: Any, least: int, most: int = 2**64 - 1) -> int:
    if isinstance(value, (int, np.integer)) and least <= value <= most:
        return int(value)
    raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")


def seed_of(random_state: Any) -> int:
    """A whole number is the command's --seed."""
    if isinstance(random_state, (int, np.integer)):
        return whole("random_state", random_state, 0)
    return int(check_random_state(random_state).randint(2**31))


def threads_of(n_jobs: Any) -> int:
    if n_jobs is None:
        return 1
    if not isinstance(n_jobs, (int, np.integer)) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}")
    if n_jobs > 0:
        return min(int(n_jobs), 2**16)
    return max(1, _native.available_threads() + 1 + int(n_jobs))


def assignments(settings: Mapping[str, Any] | None, **named: Any) -> list[str]:
    """The `name=value` of each setting that is not None. A named one has the last word."""
    if settings is not None and not isinstance(settings, Mapping):
        raise ValueError(f"settings must be a dict, such as {{'effort': 2}}, not {settings!r}")
    return [f"{str(name).replace('_', '-')}={value}"
            for name, value in (*(settings or {}).items(), *named.items()) if value is not None]


def listed(values: Any) -> list[Any]:
    """A single value counts as a list of one."""
    if values is None:
        return []
    is_single = isinstance(values, str) or not isinstance(values, Iterable)
    return [values] if is_single else list(values)


def places_of(parameter: str, columns: Any, names: list[str]) -> set[int]:
    places = set()
    for column in listed(columns):
        is_place = isinstance(column, (int, np.integer)) and not isinstance(column, bool)
        if is_place and -len(names) <= column < len(names):
            places.add(int(column) % len(names))
        elif column in names:
            places.add(names.index(column))
        else:
            raise ValueError(f"{parameter} has {column!r}, which is no column's name or position")
    return places


def class_weights(weights: Mapping[Any, float], labels: list[Any]) -> list[float]:
    """A label may be absent from one fold's rows, but is a slip if a class then lacks a weight."""
    unknown = [label for label in weights if label not in labels]
    if unknown and any(label not in weights for label in labels):
        raise ValueError(f"class_weight has {unknown[0]!r}, but the classes are {labels}")
    chosen = [float(weights.get(label, 1)) for label in labels]
    if not all(0 < weight < math.inf for weight in chosen):
        raise ValueError(f"class_weight must have positive weights, not {weights}")
    return chosen
