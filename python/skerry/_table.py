"""X, y and groups as the library's table of training rows."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._columns import Column, Frame, column, is_category, vector
from ._messages import call, reworded
from ._parameters import listed, places_of
from ._targets import amounts, classes_and_codes, target_name


class Training(NamedTuple):
    table: _native.Table
    # None if the columns have no names of their own.
    names: list[str] | None
    # Empty for regression.
    classes: NDArray[Any]
    notes: list[str]
    warnings: list[str]


def read(
    X: Any, y: Any, classifies: bool, *, groups: Any = None, categorical: Any = None,
    ignore: Any = None, missing: Any = None, count_copies: bool = False,
) -> Training:
    frame = Frame(X)
    check_size(frame)
    classes, target = (
        classes_and_codes(y, frame.rows) if classifies else (np.empty(0), amounts(y, frame.rows)))
    names = frame.names()
    declared = places_of("categorical", categorical, names)
    ignored = places_of("ignore", ignore, names)
    columns, dates = input_columns(frame, names, declared, ignored)

    group = ""
    if groups is not None:
        values = vector(groups)
        if values.shape != (frame.rows,):
            raise ValueError(f"X has {frame.rows} rows, but groups has the shape {values.shape}")
        cells = column(values, "groups", True)
        if not all_alike(cells):
            group = unused_name("groups", names)
            names.append(group)
            columns.append(cells)

    labels = [str(label) for label in classes]
    names.append(unused_name(target_name(y), names))
    check_unicode(names + labels)
    table = call(
        _native.Table, names, [*columns, target], labels, group,
        [names[place] for place in declared], [names[place] for place in ignored],
        [str(word) for word in listed(missing)], bool(count_copies))
    return Training(table, frame.own_names(), classes, notes_of(table, labels, dates),
                    [reworded(warning) for warning in table.warnings])


def input_columns(
    frame: Frame, names: list[str], declared: set[int], ignored: set[int]
) -> tuple[list[Column], list[str]]:
    """Returns the names of the dates too. It adds to both sets what the columns' types imply."""
    columns: list[Column] = []
    dates = []
    for place, name in enumerate(names):
        values = frame.values(place)
        kind = values.dtype.kind
        if kind == "M" and place not in declared and place not in ignored:
            # The reader would leave them out too, after each had been written as text.
            dates.append(name)
            ignored.add(place)
        if place in ignored:
            columns.append(np.zeros(frame.rows))
            continue
        if is_category(values):
            declared.add(place)
        # A DataFrame's truth values are words in its CSV file, which the command must read alike.
        columns.append(column(values, name, place in declared or (kind == "b" and frame.is_pandas)))
    return columns, dates


def check_size(frame: Frame) -> None:
    for count, noun, least in ((frame.width, "feature", 1), (frame.rows, "sample", 2)):
        if count < least:
            raise ValueError(f"X has {count} {noun}(s) (shape={frame.rows, frame.width}) while a "
                             f"minimum of {least} is required.")


def check_unicode(texts: list[str]) -> None:
    for text in texts:
        if not text.isascii() and re.search("[\ud800-\udfff]", text):
            raise ValueError(f"the name or label {text!r} is not valid Unicode")


def all_alike(cells: Column) -> bool:
    """The library refuses a single group, but an outer fold may leave no more than that."""
    values = (cells[0] if isinstance(cells, tuple) else cells).tolist()
    return len(set(map(str, values[:2]))) == 1 and len(set(map(str, values))) == 1


def unused_name(name: str, names: list[str]) -> str:
    taken = {other.strip() for other in names}
    while name.strip() in taken:
        name += "_"
    return name


def notes_of(table: _native.Table, labels: list[str], dates: list[str]) -> list[str]:
    notes = [f"left out as dates or times: {', '.join(map(repr, dates))}"] if dates else []
    for note in table.notes:
        if "decides the split" not in note:
            # The reader knew each class by its index.
            notes.append(re.sub(r"^class '(\d+)'", lambda found: f"class '{labels[int(found[1])]}'",
                                reworded(note)))
    if table.copies:
        notes.append(f"rows that are copies of another add nothing to training: {table.copies}; "
                     "count_copies=True undoes that")
    return notes
