"""Writes README.md from the stored runs alone."""
from pathlib import Path
from typing import Any

import pandas as pd

from . import sections
from .comparison import Comparison, shared_runs
from .data import TASKS
from .markdown import counted, text
from .peers import PEERS
from .programs import MEMETIC, OURS, UNPRICED
from .store import read_csv, runs_folder, stored_runs
from .tables import LEFT_OUT

OPENING = "# Benchmark\n\nSkerry's memetic method against other libraries"
INTRODUCTION = (
    f"{OPENING} at their defaults, on the same folds and one thread. `scripts/benchmark` writes "
    "this page from the run files beside it, and Skerry's `docs/benchmark.md` has the method.")
SHAPED = "These tables shaped Skerry's defaults but not the others', so they may flatter it."
LEGEND = (
    f"{UNPRICED.name} is {MEMETIC.name} with `size-price=0`, and MLP is scikit-learn's network. "
    "Errors and Brier scores are means over the tables. Ratios of RMSE, sizes and the processor "
    "seconds of one fit are geometric means. A size counts a network's weights and biases, the "
    "nodes of LightGBM and the forest, and CatBoost's leaf values.")
# A regression's RMSE is given over that of the first of these that has runs.
USUAL = [peer.name for peer in PEERS] + [method.name for method in OURS]


def ours_first(by_method: dict[str, Any]) -> dict[str, Any]:
    order = dict.fromkeys([*(method.name for method in OURS), *USUAL, *by_method])
    return {method: by_method[method] for method in order if method in by_method}


def coverage(units: Any, by_method: dict[str, Any], shared: Any) -> str:
    used = shared[["dataset", "repeat"]].drop_duplicates()
    if len(used) == len(units):
        return (f"{counted(units.dataset.nunique(), 'table')}, each with "
                f"{counted(units['repeat'].nunique(), 'repeat')} of cross-validation.")
    lacking = [text(method) for method, runs in by_method.items()
               if runs.groupby(["dataset", "repeat"]).ngroups < len(units)]
    return (f"**Incomplete:** runs of {', '.join(lacking)} are missing. The figures are from the "
            f"{len(used)} of {len(units)} repeats of a table that every method has, on "
            f"{used.dataset.nunique()} of {counted(units.dataset.nunique(), 'table')}.")


def task_blocks(task: str, units: Any, by_method: dict[str, Any]) -> list[str]:
    shared = shared_runs(by_method)
    blocks = [f"## {task.capitalize()}", coverage(units, by_method, shared)]
    if shared.empty:
        return blocks
    comparison = Comparison(task, by_method)
    reference = next(method for method in [*USUAL, *by_method] if method in by_method)
    tests = comparison.tests()
    return (blocks + sections.summary(comparison, reference, tests) +
            sections.each_table(comparison, units) + sections.losses(comparison, tests))


def ablation_blocks(task: str, by_method: dict[str, Any], variants: dict[str, Any]) -> list[str]:
    if not variants or MEMETIC.name not in by_method:
        return []
    compared = {MEMETIC.name: by_method[MEMETIC.name], **variants}
    return [] if shared_runs(compared).empty else sections.ablations(Comparison(task, compared))


def makers(all_runs: list[Any]) -> list[str]:
    known = pd.concat(all_runs).reindex(columns=["method", "version", "cpu"]).drop_duplicates()
    known = known.fillna({"version": "an unknown version", "cpu": "an unknown processor"})
    lines = [f"- {', '.join(map(text, own.method))}: {text(version)}, on {text(cpu)}"
             for (version, cpu), own in known.groupby(["version", "cpu"], sort=False)]
    return ["## How the runs were made", "\n".join(lines)]


def report_text(out: Path, with_ablations: bool, shaped_defaults: bool) -> str:
    listed = read_csv(out / "tables.csv")
    blocks = [f"{INTRODUCTION} {SHAPED}" if shaped_defaults else INTRODUCTION, LEGEND]
    left_out = ", ".join(map(text, listed.dataset[listed.task == LEFT_OUT]))
    if left_out:
        blocks.append(f"Left out, since Skerry or the peers found no usable table: {left_out}.")
    all_runs: list[Any] = []
    for task in TASKS:
        units = listed[listed.task == task]
        by_method = ours_first(stored_runs(runs_folder(out, task), units))
        variants = stored_runs(runs_folder(out, task, True), units) if with_ablations else {}
        if by_method:
            blocks += task_blocks(task, units, by_method)
            blocks += ablation_blocks(task, by_method, variants)
            all_runs += [*by_method.values(), *variants.values()]
    return "\n\n".join(blocks + (makers(all_runs) if all_runs else [])) + "\n"
