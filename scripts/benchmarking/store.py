"""The output folder: a list of the tables, and a run file for each task and method."""
import fcntl
import os
import re
from pathlib import Path
from typing import Any

import pandas as pd

from .data import InputError

# Runs are kept, reused and replaced in units of one repeat on one table.
UNIT = ["dataset", "repeat", "hash"]
TEXT = ["dataset", "method", "settings", "hash", "version", "program", "cpu", "class_test_rows"]
FORMULA = r"(?=[-=+@\t\r])"


def guarded(name: str) -> str:
    """As in Skerry's files, an apostrophe keeps a spreadsheet from running a name as a formula."""
    return re.sub(f"^{FORMULA}", "'", name)


def unguarded(name: str) -> str:
    return re.sub(f"^'{FORMULA}", "", name)


def read_csv(path: Path) -> Any:
    """A table may be called `NA` or `007`, so names are text and only an empty cell is missing."""
    try:
        return pd.read_csv(path, dtype=dict.fromkeys(TEXT, str), keep_default_na=False,
                           na_values=[""])
    except ValueError as error:
        raise InputError(f"{path}: {str(error).strip()}") from error


def write_whole(path: Path, text: str) -> None:
    """An interruption leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def check_replaceable(path: Path, opening: str) -> None:
    if path.exists() and not path.read_bytes().startswith(opening.encode()):
        raise InputError(f"{path} is not from an earlier benchmark, and would be replaced; "
                         "move it, or give another --out")


def runs_folder(out: Path, task: str, ablations: bool = False) -> Path:
    return out / task / "ablations" if ablations else out / task


def holds(path: Path, **wanted: Any) -> bool:
    """Whether the file has a run with all these values."""
    if not path.exists():
        return False
    runs = read_csv(path).reindex(columns=list(wanted))
    return bool((runs == pd.Series(wanted)).all(axis=1).any())


def add_runs(path: Path, runs: Any) -> None:
    """The new runs replace those of the same table and repeat."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # The lock lets several processes, each with its own methods, fill one folder.
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        if path.exists():
            old = read_csv(path)
            replaced = old.dataset.isin(runs.dataset) & old["repeat"].isin(runs["repeat"])
            runs = pd.concat([old[~replaced], runs])
        runs = runs.sort_values(["dataset", "repeat", "fold"])
        write_whole(path, runs.to_csv(index=False, float_format="%.7g"))
    finally:
        os.close(folder)


def stored_runs(folder: Path, units: Any) -> dict[str, Any]:
    """Each method's runs of those units. Its file may also hold runs on other data."""
    found = {path.stem: read_csv(path).merge(units[UNIT]) for path in sorted(folder.glob("*.csv"))}
    return {method: runs for method, runs in found.items() if not runs.empty}
