"""Tables and Skerry's folds, as the peers read them."""
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

CLASSIFICATION, REGRESSION = TASKS = ("classification", "regression")
# What Skerry reads as a missing value; see docs/your-data.md.
MISSING = ["", "NA", "N/A", "#N/A", "<NA>", "NaN", "NULL", "?", "na", "n/a", "nan", "NAN", "null"]
# The columns that a run file needs, beside its dataset and method.
PLACE = ["repeat", "fold", "train_rows", "test_rows"]
TESTED = {CLASSIFICATION: "test_errors", REGRESSION: "rmse"}

Run = dict[str, Any]


class InputError(Exception):
    """Bad input, which each program reports in one line."""


def read_table(path: Path) -> tuple[Any, Any]:
    """The inputs and the target of the rows that have a target.

    Columns are numbered, since LightGBM refuses some names. Among words, missing is one more word.
    """
    try:
        table = pd.read_csv(path, keep_default_na=False, na_values=MISSING, skipinitialspace=True,
                            low_memory=False)
    except ValueError as error:
        raise InputError(f"{path}: {str(error).strip()}") from error
    if table.shape[1] < 2:
        raise InputError(f"{path}: line 1 has one column; the peers need commas between columns")
    table.columns = [f"column{index}" for index in range(table.shape[1])]
    table = table.dropna(subset=table.columns[-1:])
    inputs = table.iloc[:, :-1].copy()
    for column in inputs.select_dtypes(exclude="number"):
        inputs[column] = inputs[column].astype(str).where(inputs[column].notna(), "")
    return inputs, table.iloc[:, -1]


def read_folds(path: Path) -> list[Run]:
    """The lines of the folds.csv that `skerry cv --write-folds` writes."""
    folds = pd.read_csv(path, dtype={"dataset": str, "tested": str, "unused": str},
                        keep_default_na=False)
    return list(folds.to_dict("records"))


def split(fold: Run, rows: int) -> tuple[Any, Any]:
    """Masks of the training rows and the test rows."""
    tested = np.zeros(rows, bool)
    tested[[int(row) for row in fold["tested"].split()]] = True
    trained = ~tested
    trained[[int(row) for row in fold.get("unused", "").split()]] = False
    return trained, tested
