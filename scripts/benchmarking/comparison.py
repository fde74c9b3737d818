"""Several methods' figures on the tables of one task. The tests are ttest-report's."""
import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .data import PLACE, REGRESSION, TESTED
from .programs import run
from .store import UNIT


def geometric_mean(values: Any) -> float:
    """NaN if a value is unknown or 0."""
    return float(np.exp(np.log(values.where(values > 0)).mean(skipna=False)))


def shared_runs(by_method: dict[str, Any]) -> Any:
    """The runs of those tables and repeats that every method has."""
    runs = pd.concat([own.assign(method=method) for method, own in by_method.items()],
                     ignore_index=True)
    return runs[runs.groupby(UNIT).method.transform("nunique") == len(by_method)]


class Comparison:
    """`error`, `brier`, `size` and `seconds` hold means, by table and then by method."""

    def __init__(self, task: str, by_method: dict[str, Any]) -> None:
        self.task = task
        self.regresses = task == REGRESSION
        self.methods = list(by_method)
        self.runs = runs = shared_runs(by_method)
        self.error = self.means(runs.rmse if self.regresses else
                                100 * runs.test_errors / runs.test_rows)
        self.brier, self.size, self.seconds = (
            self.means(runs.reindex(columns=[column])[column])
            for column in ("brier", "weights", "seconds"))

    def means(self, figures: Any) -> Any:
        means = figures.groupby([self.runs.dataset, self.runs.method]).mean()
        return means.unstack().reindex(columns=self.methods)

    def excess(self, method: str, other: str) -> Any:
        """On each table, how much higher the error is: in points, or as the log of a ratio."""
        if self.regresses:
            return np.log(self.error[method] / self.error[other])
        return self.error[method] - self.error[other]

    def tests(self) -> Any:
        """ttest-report's JSON, in which a table's name is its position in `error`."""
        runs = self.runs[["method", *PLACE, TESTED[self.task]]].assign(
            dataset=self.error.index.get_indexer(self.runs.dataset), protocol="cv")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "runs.csv"
            runs.to_csv(path, index=False)
            return json.loads(run("ttest-report", path, "--json"))
