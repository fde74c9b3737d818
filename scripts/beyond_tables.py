"""Writes results/beyond/README.md from the run files beside it."""
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from beyond_runs import MADE, RESULTS, STEPS, run

MLP = "MLPClassifier"


def read(*steps: str) -> Any:
    runs = pd.concat(pd.read_csv(RESULTS / f"{step}.csv") for step in steps)
    return runs.assign(error=100 * runs.test_errors / runs.test_rows)


def table(header: list[str], rows: list[list[Any]]) -> str:
    rule = ["---"] + ["--:"] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, rule, *rows])


def geometric_mean(values: Any) -> float:
    return float(np.exp(np.log(values).mean()))


def against_peers(group: str) -> str:
    """The report of ttest-report, without the generated datasets, which would distort its means."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{step}.csv" for step in (group, f"{group}-peers")]
        for file in files:
            runs = pd.read_csv(RESULTS / file.name)
            runs[~runs.dataset.isin(MADE)].to_csv(file, index=False)
        return run("ttest-report", "--against", "memetic", "--format", "markdown", *files).strip()


def seeds() -> str:
    rows = []
    for name, runs in read("seeds").groupby("dataset"):
        by_seed = runs.groupby("seed").error.mean()
        rows.append([name, f"{runs.error.mean():.3f}", f"{by_seed.min():.2f}–{by_seed.max():.2f}",
                     *(f"{runs[size].mean():.1f}" for size in ("weights", "inputs", "hidden"))])
    return table(["dataset", "error %", "range over seeds", "weights", "inputs", "hidden"], rows)


def generated() -> str:
    runs = read("development", "development-peers")
    errors = runs[runs.dataset.isin(MADE)].pivot_table("error", "dataset", "method")
    rare = runs[(runs.dataset == "rare-class") & (runs.method == "memetic")]
    return (table(["error %", *errors], [[name, *(f"{error:.2f}" for error in row)]
                                         for name, row in errors.iterrows()])
            + f"\n\nOn rare-class, memetic's balanced error is "
              f"{rare.balanced_error_percent.mean():.1f}%; missing the class gives 50%.")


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


def commits() -> str:
    made = {pd.read_csv(RESULTS / f"{step}.csv", dtype=str).commit[0] for step in STEPS}
    return " and ".join(sorted(made))


if __name__ == "__main__":
    (RESULTS / "README.md").write_text(f"""\
# The memetic method against scikit-learn

`scripts/beyond` writes this page and the run files beside it; [the method's page](\
../../docs/memetic.md) draws the conclusions.
Errors are test errors in percent, from stratified 10-fold cross-validation with default settings
and `--split random`. All classifiers had the same folds, and the tests are corrected t-tests.
The runs were made at commit {commits()}.

## Data kept aside

The memetic method first ran on these after its defaults were fixed.

{against_peers("kept-aside")}

## Development data

These shaped the defaults, so the figures flatter the method.

{against_peers("development")}

Two more are generated: XOR among 200 noise columns, and a class of 1% of the rows.

{generated()}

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
