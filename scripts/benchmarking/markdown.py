"""Markdown in which a user's names stay text."""
import math
import re
from typing import Iterable

from .store import unguarded


def text(name: str) -> str:
    name = " ".join(unguarded(name).split())
    # The last three would start a list, or turn an address into a link.
    return re.sub(r"[\\`*_\[\]<>&|#~$!:@]|^[-+]|(?<=\d)[.)](?= )|(?<=www)\.", r"\\\g<0>", name)


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    """The first column holds names, and the others figures."""
    rule = ["---"] + ["--:"] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def fixed(value: float, form: str) -> str:
    return format(value, form) if math.isfinite(value) else ""


def rounded(value: float, digits: int = 3) -> str:
    """To so many significant digits, with no exponent unless it is tiny or huge."""
    if not 1e-6 <= abs(value) < 1e12:
        return fixed(value, f".{digits}g")
    places = digits - 1 - math.floor(math.log10(abs(value)))
    return f"{round(value, places):,.{max(places, 0)}f}"


def p_value(p: float) -> str:
    return "&lt; 0.0001" if p < 0.0001 else f"{p:.4f}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
