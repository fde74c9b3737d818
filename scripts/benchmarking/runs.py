"""Makes the runs that the output folder lacks, and takes in those made elsewhere."""
import sys
from pathlib import Path
from typing import Any

import pandas as pd

from .data import CLASSIFICATION, PLACE, TESTED, InputError, read_table, split
from .peer_run import processor_name, run_peer
from .peers import Peer
from .programs import Method, cross_validate, fingerprint, read_study_runs
from .store import add_runs, holds, runs_folder
from .tables import Table, fold_count, task_of

KEPT = ["dataset", "protocol", "seed", "repeat", "fold", "method", "train_rows", "test_rows",
        "test_errors", "brier", "rmse", "mae", "r2", "weights", "seconds", "hash", "version",
        "program", "cpu"]


def announce(table: Table, method: str, runs: Any) -> None:
    print(f"{table.name}: {len(runs)} runs of {method} in {runs.seconds.sum():.1f} s",
          file=sys.stderr)


def as_stored(runs: Any, table: Table, method: str) -> Any:
    hashes = {repeat.number: repeat.hash for repeat in table.repeats}
    runs = runs.assign(method=method, hash=runs["repeat"].map(hashes))
    if table.task == CLASSIFICATION and "test_rmse" in runs:
        # Skerry's figure is a mean over the classes, and the Brier score their sum.
        runs["brier"] = (table.classes * runs.test_rmse ** 2).round(6)
    return runs[[column for column in KEPT if column in runs]].dropna(axis=1, how="all")


def run_ours(methods: list[Method], tables: list[Table], out: Path, again: bool) -> None:
    for table in tables:
        for method in methods:
            path = runs_folder(out, table.task, method.is_ablation) / f"{method.name}.csv"
            program = fingerprint(method.program)
            if not again and all(holds(path, dataset=table.name, hash=repeat.hash, program=program)
                                 for repeat in table.repeats):
                continue
            runs, _ = cross_validate(method.program, *table.flags, *method.flags)
            add_runs(path, as_stored(runs.assign(program=program), table, method.name))
            announce(table, method.name, runs)


def train_peer(peer: Peer, table: Table, number: int) -> Any:
    inputs, target = read_table(table.path)
    try:
        version = peer.version()
        runs = [run_peer(peer, table.task, inputs, target, fold)
                for fold in table.repeats[number].folds]
    except Exception as error:  # Each library has exceptions of its own.
        raise InputError(f"{table.path}: {peer.name} failed: {error}") from error
    return pd.DataFrame(runs).assign(version=version, cpu=processor_name())


def run_peers(peers: list[Peer], tables: list[Table], out: Path, again: bool) -> None:
    # Repeat by repeat, so that an interrupted benchmark has seen every table.
    for number in range(len(tables[0].repeats)):
        for table in tables:
            for peer in peers:
                path = runs_folder(out, table.task) / f"{peer.name}.csv"
                if again or not holds(path, dataset=table.name, hash=table.repeats[number].hash):
                    runs = train_peer(peer, table, number)
                    add_runs(path, as_stored(runs, table, peer.name))
                    announce(table, peer.name, runs)


def check_columns(path: Path, runs: Any) -> None:
    needed = [*PLACE, TESTED[task_of(runs)]]
    for column in ["dataset", *needed]:
        if column not in runs:
            raise InputError(f"{path}: line 1 has no column '{column}'")
    for column in runs.columns.intersection([*needed, "brier", "weights", "seconds"]):
        wrong = pd.to_numeric(runs[column], errors="coerce").isna()
        if column not in needed:
            wrong &= runs[column].notna()
        if wrong.any():
            raise InputError(f"{path}: line {wrong.idxmax() + 2}: '{column}' is no number")


def check_folds(path: Path, runs: Any, table: Table) -> None:
    """A run file names no rows, so this is all that can be checked."""
    folds = [fold | dict(zip(PLACE[2:], (mask.sum() for mask in split(fold, table.rows))))
             for repeat in table.repeats for fold in repeat.folds
             if repeat.number in set(runs["repeat"])]
    columns = PLACE + [name for name in ("protocol", "seed") if name in runs]
    theirs = runs.sort_values(PLACE)[columns].values.tolist()
    if theirs != [[fold[column] for column in columns] for fold in folds]:
        raise InputError(f"{path}: the runs on '{table.name}' are not one for each of its folds, "
                         f"those of `skerry cv --split random --folds {fold_count(table.rows)}`")


def read_added(name: str, path: Path, tables: list[Table]) -> list[tuple[Table, Any]]:
    """The file's runs on each table, checked and ready to store."""
    runs = read_study_runs(path)
    check_columns(path, runs)
    added = []
    for table in tables:
        own = runs[(runs.dataset == table.name) & (runs["repeat"] < len(table.repeats))]
        if not own.empty and task_of(own) == table.task:
            check_folds(path, own, table)
            added.append((table, as_stored(own, table, name)))
    if not added:
        raise InputError(f"{path} has no runs on these tables")
    return added
