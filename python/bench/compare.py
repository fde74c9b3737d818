"""The measurements of scripts/bench-binding. Each time is the least of several, taken in turns."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy as np
import pandas as pd

import skerry

DATASETS = Path(__file__).resolve().parents[2] / "datasets"
BATCHES = (100, 10_000, 200_000)


class Case(NamedTuple):
    name: str
    X: Any
    y: Any
    task: str = "classification"

    def fit(self, seed: int = 1) -> Any:
        kind = skerry.Regressor if self.task == "regression" else skerry.Classifier
        return kind(random_state=seed).fit(self.X, self.y)


def generated(rows: int) -> tuple[Any, Any]:
    """Six columns of numbers and four of text, and an amount that depends on most of them."""
    random = np.random.RandomState(0)
    numbers = random.normal(size=(rows, 6)).round(3)
    codes = random.randint(6, size=(rows, 4))
    words = np.array(["north", "south", "east", "west", "centre", "abroad"])
    X = pd.DataFrame(numbers, columns=list("abcdef")).join(
        pd.DataFrame(words[codes], columns=list("ghij")))
    amount = (numbers[:, 0] * numbers[:, 1] + np.abs(numbers[:, 2]) + numbers[:, 3]
              + (codes[:, :3] % 3 - 1).sum(1) + random.normal(size=rows) / 2)
    return X, amount.round(3)


def cases() -> Iterator[Case]:
    for name in ("cancer", "thyroid"):
        X = pd.read_csv(DATASETS / f"{name}.csv")
        y = X.pop(X.columns[-1])
        yield Case(f"{name}, array", X.to_numpy(float).copy(order="C"), y.to_numpy())
        yield Case(f"{name}, DataFrame", X, y)
    for rows in (300, 20_000):
        X, amount = generated(rows)
        yield Case(f"{rows:,} rows with text", X, pd.Series(np.where(amount > 1, "high", "low")))
    yield Case("the same, regression", X, amount, "regression")


def seconds(work: Callable[[], object], at_least: float = 0) -> float:
    start, calls = time.process_time(), 0
    while calls == 0 or time.process_time() - start < at_least:
        work()
        calls += 1
    return (time.process_time() - start) / calls


def fit_row(case: Case, program: str, rounds: int) -> str:
    weights = case.fit().n_weights_
    ours, theirs = [], []
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        pd.DataFrame(case.X).rename(columns="c{}".format).assign(y=case.y).to_csv(
            file.name, index=False)
        for _ in range(rounds):
            printed = subprocess.check_output([program, file.name, case.task, "1"]).split()
            if int(printed[1]) != weights:
                raise SystemExit(f"{case.name}: Python and C++ did not make the same fit")
            theirs.append(float(printed[0]))
            case.fit()
            ours.append(seconds(case.fit))
    return (f"| {case.name} | {1e3 * min(theirs):,.1f} | {1e3 * min(ours):,.1f} "
            f"| {min(ours) / min(theirs):.3f} |")


def with_categories(X: Any) -> Any:
    """LightGBM takes no text. Its conversion is not timed."""
    if not isinstance(X, pd.DataFrame):
        return X
    return X.astype({name: "category" for name in X.select_dtypes(exclude="number")})


def predict_row(case: Case, rounds: int) -> str:
    model = case.fit()
    kind = lightgbm.LGBMRegressor if case.task == "regression" else lightgbm.LGBMClassifier
    peer = kind(n_jobs=1, verbose=-1).fit(with_categories(case.X), case.y)
    cells = []
    for rows in BATCHES:
        batch = case.X.take(np.random.RandomState(0).randint(len(case.X), size=rows), axis=0)
        coded = with_categories(batch)
        turns = [[seconds(lambda: model.predict(batch), 0.02),
                  seconds(lambda: peer.predict(coded), 0.02)] for _ in range(rounds)]
        ours, theirs = np.min(turns, axis=0) * 1e9 / rows
        cells.append(f"{ours:,.0f}; {theirs / ours:.0f}x")
    return f"| {case.name} | {model.n_weights_} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench-binding")
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    print("| fit | C++, ms | Python, ms | ratio |\n|---|--:|--:|--:|")
    for case in cases():
        print(fit_row(case, options.program, options.rounds), flush=True)
    print("\n| predict: ns a row; times as fast as LightGBM | weights |",
          *(f"{rows:,} rows |" for rows in BATCHES))
    print("|---|--:|" + "--:|" * len(BATCHES))
    for case in cases():
        print(predict_row(case, options.rounds), flush=True)


if __name__ == "__main__":
    main()
