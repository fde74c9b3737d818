"""The library's messages, which name a file's lines and options, in Python's terms."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from ._native import InputError

Result = TypeVar("Result")

REWORDINGS = [(re.compile(pattern), words) for pattern, words in [
    (r"^the table:(\d+): ", r"row \1, counted from 1: "),
    (r"^the table: ", ""),
    (r"give option `decimal=point` or option `decimal=comma`", "convert the column to numbers"),
    (r"give option `task=classification`", "use skerry.Classifier"),
    (r"option `(\w+)`", r"the parameter `\1`"),
]]


def reworded(message: str) -> str:
    for pattern, words in REWORDINGS:
        message = pattern.sub(words, message)
    return message


def call(function: Callable[..., Result], *arguments: Any) -> Result:
    """Calls into the library, and raises what it refuses as a ValueError."""
    try:
        return function(*arguments)
    except InputError as error:
        raise ValueError(reworded(str(error))) from None
