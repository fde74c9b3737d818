"""Single cells of the types that the binding does not know."""

import datetime
import decimal
import enum
import numbers
import sys
import uuid

import numpy as np

WRITTEN_AS_TEXT = (datetime.date, datetime.time, np.datetime64, enum.Enum, uuid.UUID)


class CellError(ValueError, TypeError):
    """Bad input is a ValueError, but scikit-learn expects a TypeError for this case."""


def is_missing(cell: object) -> bool:
    pandas = sys.modules.get("pandas")
    if cell is None or (pandas is not None and cell is pandas.NA):
        return True
    return cell != cell


def plain(cell: object, column: str) -> str | float | None:
    """The cell as None, a string, a float, an int or a bool."""
    if isinstance(cell, (np.ndarray, complex)):
        raise refusal(cell, column)
    if is_missing(cell):
        return None
    if isinstance(cell, np.bool_):
        return bool(cell)
    if isinstance(cell, np.timedelta64):
        return float(cell / np.timedelta64(1, "s"))
    if isinstance(cell, datetime.timedelta):
        return cell.total_seconds()
    if isinstance(cell, numbers.Integral):
        return int(cell)
    if isinstance(cell, (numbers.Real, decimal.Decimal)):
        return float(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="surrogateescape")
    # pandas has periods and intervals.
    if isinstance(cell, WRITTEN_AS_TEXT) or type(cell).__module__.split(".")[0] == "pandas":
        return str(cell)
    raise refusal(cell, column)


def refusal(cell: object, column: str) -> CellError:
    return CellError(
        f"column {column!r} holds a {type(cell).__name__}, but each cell of the argument must be "
        "a string, a date or a real number")
