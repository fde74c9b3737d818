"""Writes results/beyond/README.md from the run files beside it."""
import json
from typing import Any

import numpy as np
import pandas as pd

from beyond_runs import MADE, RESULTS, run
from sklearn_peers import PEERS

MLP = "MLPClassifier"


def read(*steps: str) -> Any:
    runs = pd.concat(pd.read_csv(RESULTS / f"{step}.csv") for step in steps)
    return runs.assign(error=100 * runs.test_errors / runs.test_rows)


def table(header: list[str], rows: list[list[Any]]) -> str:
    rule = ["---"] + ["--:"] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, rule, *rows])


def geometric_mean(values: Any) -> float:
    return float(np.exp(np.log(values).mean()))


def significant_pairs(*steps: str) -> set[tuple[str, str]]:
    """The datasets and peers that differ from the memetic method, by ttest-report."""
    report = json.loads(run("ttest-report", "--json", *(RESULTS / f"{s}.csv" for s in steps)))
    return {(pair["dataset"], pair["a"] if pair["b"] == "memetic" else pair["b"])
            for pair in report["comparisons"]
            if "memetic" in (pair["a"], pair["b"]) and pair["p"] is not None and pair["p"] < 0.05}


def against_peers(group: str) -> str:
    runs = read(group, f"{group}-peers")
    errors, weights = (runs.pivot_table(of, "dataset", "method") for of in ("error", "weights"))
    differ = significant_pairs(group, f"{group}-peers")
    methods = ["memetic", *PEERS]
    rows = [[name, ((runs.dataset == name) & (runs.method == MLP)).sum(),
             *(f"{errors[method][name]:.2f}{' †' * ((name, method) in differ)}"
               for method in methods),
             f"{weights.memetic[name]:.0f}", f"{weights[MLP][name]:.0f}"]
            for name in errors.index]
    real = ~errors.index.isin(MADE)
    sizes = [geometric_mean(weights[method][real]) for method in ("memetic", MLP)]
    rows.append(["mean of the real datasets", "",
                 *(f"{errors[method][real].mean():.2f}" for method in methods),
                 f"{sizes[0]:.1f}", f"{sizes[1]:.0f} ({sizes[1] / sizes[0]:.1f}x)"])
    return table(["dataset", "runs", *methods, "weights", f"{MLP}'s weights"], rows)


def seeds() -> str:
    rows = []
    for name, runs in read("seeds").groupby("dataset"):
        by_seed = runs.groupby("seed").error.mean()
        rows.append([name, f"{runs.error.mean():.3f}", f"{by_seed.min():.2f}–{by_seed.max():.2f}",
                     *(f"{runs[size].mean():.1f}" for size in ("weights", "inputs", "hidden"))])
    return table(["dataset", "error %", "range over seeds", "weights", "inputs", "hidden"], rows)


def rare_class() -> str:
    runs = read("development")
    balanced = runs[runs.dataset == "rare-class"].balanced_error_percent.mean()
    return f"On rare-class the balanced error is {balanced:.1f}%; missing the class gives 50%."


def ablation() -> str:
    runs = read("ablation")
    runs["part"] = runs.settings.str.extract(r"without=(\S+)")
    parts = list(runs.part.unique())
    errors, weights = (runs.pivot_table(of, "dataset", "part") for of in ("error", "weights"))
    rows = [[name, *(f"{errors[part][name]:.2f} ({weights[part][name]:.0f})" for part in parts)]
            for name in errors.index]
    rows.append(["mean", *(f"{errors[part].mean():.2f} ({geometric_mean(weights[part]):.0f})"
                           for part in parts)])
    rise = errors.sub(errors.nothing, axis=0)
    rows.append(["rise ± standard error over datasets", "",
                 *(f"{rise[part].mean():+.2f} ± {rise[part].sem():.2f}" for part in parts[1:])])
    seconds = runs.groupby("part").variant_seconds.first()
    rows.append(["processor seconds", *(f"{seconds[part]:.0f}" for part in parts)])
    return table(["without", *parts], rows)


def speed() -> str:
    fits = pd.read_csv(RESULTS / "speed.csv")
    return table(["dataset", "rows", "inputs", "memetic, s", f"{MLP}, s", "ratio"],
                 [[fit.dataset, fit.train_rows, fit.inputs, f"{fit.memetic_seconds:.3f}",
                   f"{fit.mlp_seconds:.3f}", f"{fit.memetic_seconds / fit.mlp_seconds:.2f}"]
                  for fit in fits.itertuples()])


if __name__ == "__main__":
    (RESULTS / "README.md").write_text(f"""\
# The memetic method against scikit-learn

`scripts/beyond` writes this page and the run files beside it; [the method's page](\
../../docs/memetic.md) draws the conclusions.
Errors are test errors in percent, from stratified 10-fold cross-validation with default settings.
All classifiers had the same folds. Means of weights over datasets are geometric. † marks a
difference from the memetic method at p < 0.05 by the corrected t-test, with no allowance for the
number of tests; [the main report](../README.md) has intervals and Holm's correction for the
papers' datasets and those kept aside.

## Data kept aside

The memetic method first ran on these after its defaults were fixed.

{against_peers("kept-aside")}

## Development data

These shaped the defaults, so the figures flatter the method. xor-in-noise and rare-class are
generated: XOR among 200 noise columns, and a class of 1% of the rows.

{against_peers("development")}

{rare_class()}

### The papers' datasets, 3×10 under each of five seeds

{seeds()}

### Ablation

Error, with weights in brackets, from one repeat. Each variant has the same allowance of work and
of candidates. Without evolution, that goes to gradient training from random widths and penalties,
each followed by pruning.

{ablation()}

## Time of one fit on one thread

The best of three, or one fit on a million rows, on the machine that docs/performance.md names.
MLPClassifier runs on OpenBLAS, and its time leaves out the scaling of the inputs.

{speed()}
""")
