"""Finds the tables of a folder, and has Skerry choose their tasks and folds."""
import hashlib
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from .data import CLASSIFICATION, REGRESSION, TASKS, InputError, Run, read_table
from .programs import MEMETIC, cross_validate
from .store import guarded

LEFT_OUT = "left-out"
LIST_COLUMNS = ["dataset", "task", "rows", "columns", "classes", "folds", "repeat", "hash"]


@dataclass(frozen=True)
class Repeat:
    number: int
    folds: list[Run]
    hash: str  # Of the file and these folds.


@dataclass(frozen=True)
class Table:
    path: Path
    name: str
    task: str
    rows: int
    columns: int
    classes: int  # 0 for a regression.
    flags: list[Any]  # They make `skerry cv` use these folds.
    repeats: list[Repeat]


def fold_count(rows: int) -> int:
    """A large table gives a steady figure with few folds, and is slow to train on."""
    return 5 if rows < 1500 else 3 if rows < 4000 else 2


def task_of(runs: Any) -> str:
    return REGRESSION if "rmse" in runs and runs.rmse.notna().any() else CLASSIFICATION


def repeats_of(path: Path, folds: list[Run]) -> list[Repeat]:
    data = hashlib.sha256(path.read_bytes())
    repeats = []
    for number in sorted({fold["repeat"] for fold in folds}):
        own = [fold for fold in folds if fold["repeat"] == number]
        digest = data.copy()
        digest.update("".join(f"\n{fold['tested']}" for fold in own).encode())
        repeats.append(Repeat(number, own, "h" + digest.hexdigest()[:12]))
    return repeats


def check_read_alike(table: Table, target: Any) -> None:
    """Skerry reads messier files than the peers do, and then its folds would name other rows."""
    rows = sum(len(fold["tested"].split()) for fold in table.repeats[0].folds)
    if rows != table.rows:
        difference = f"Skerry reads {rows} rows, and the peers {table.rows}"
    elif table.task == CLASSIFICATION and table.classes != target.nunique():
        difference = f"Skerry reads {table.classes} classes, and the peers {target.nunique()}"
    elif table.task == REGRESSION and not pd.api.types.is_numeric_dtype(target):
        difference = "the peers cannot read the last column as numbers"
    else:
        return
    raise InputError(f"{table.path}: {difference}; they need a plain CSV with one line of names")


def prepare(path: Path, task: str | None, repeats: int) -> Table:
    inputs, target = read_table(path)
    flags = [path.absolute(), "--folds", fold_count(len(target)), "--repeats", repeats]
    if task:
        flags += ["--task", task]
    # Folds depend on no method, so the least training will do.
    runs, folds = cross_validate("skerry", *flags, *MEMETIC.flags, "--set", "max-evaluations=1")
    task = task_of(runs)
    classes = len(runs.class_test_rows[0].split()) if task == CLASSIFICATION else 0
    table = Table(path, folds[0]["dataset"], task, len(target), inputs.shape[1], classes, flags,
                  repeats_of(path, folds))
    check_read_alike(table, target)
    return table


def find_tables(folder: Path, out: Path, repeats: int) -> tuple[list[Table], list[Path]]:
    """Also returns the files that are no usable table, such as an index of the others."""
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder")
    tables: dict[tuple[str, str], Table] = {}
    left_out = []
    for path in sorted(folder.rglob("*.[cC][sS][vV]")):
        below = path.relative_to(folder).parts
        hidden = any(part.startswith(".") for part in below)
        if hidden or not path.is_file() or path.resolve().is_relative_to(out.resolve()):
            continue
        named = [part for part in (folder.resolve().name, *below) if part in TASKS]
        try:
            table = prepare(path, named[-1] if named else None, repeats)
        except InputError as error:
            print(f"benchmark: {path.name} is left out. {error}", file=sys.stderr)
            left_out.append(path)
            continue
        first = tables.setdefault((table.task, table.name), table)
        if first is not table:
            raise InputError(f"{first.path} and {path} have the same name; rename one")
    if not tables:
        raise InputError(f"{folder} holds no usable CSV table outside --out")
    return list(tables.values()), left_out


def list_text(tables: list[Table], left_out: list[Path]) -> str:
    """All that the report needs to know of the tables, with a line for each repeat."""
    rows = [(table.name, table.task, table.rows, table.columns, table.classes, len(repeat.folds),
             repeat.number, repeat.hash) for table in tables for repeat in table.repeats]
    rows += [(guarded(path.name), LEFT_OUT, 0, 0, 0, 0, 0, "") for path in left_out]
    return str(pd.DataFrame(rows, columns=LIST_COLUMNS).to_csv(index=False))
