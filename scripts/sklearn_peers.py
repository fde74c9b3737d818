#!/usr/bin/python3
"""Runs scikit-learn's classifiers on Skerry's folds, and prints a run file for ttest-report.

FOLDS is the folds.csv of `skerry cv --write-folds`. Each DATA file is a plain CSV with a header
and the labels last, and its name is the dataset's. Every classifier has its default settings, one
thread, and inputs that are filled, one-hot encoded and standardised from the training rows.
"""
import argparse
import time
import warnings
from pathlib import Path
from typing import Any, Iterator, TextIO

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

PEERS = {
    "MLPClassifier": MLPClassifier,
    "LogisticRegression": lambda random_state: LogisticRegression(max_iter=1000),
    "HistGradientBoosting": HistGradientBoostingClassifier,
}


def read(path: Path) -> tuple[Any, Any]:
    table = pd.read_csv(path)
    inputs = table.iloc[:, :-1]
    words = inputs.select_dtypes(exclude="number").columns
    return inputs.astype(dict.fromkeys(words, str)), pd.factorize(table.iloc[:, -1], sort=True)[0]


def encoder() -> Any:
    one_hot = OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False)
    columns = make_column_transformer(
        (SimpleImputer(), make_column_selector(dtype_include="number")), remainder=one_hot)
    return make_pipeline(columns, StandardScaler())


def timed_fit(model: Any, inputs: Any, labels: Any) -> float:
    """Returns the processor seconds."""
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        start = time.process_time()
        model.fit(inputs, labels)
        return time.process_time() - start


def weight_count(model: Any) -> int:
    """0 for trees, which have no weights."""
    if isinstance(model, MLPClassifier):
        return sum(array.size for array in model.coefs_ + model.intercepts_)
    if isinstance(model, LogisticRegression):
        return int(model.coef_.size + model.intercept_.size)
    return 0


def run_peers(folds_file: Path | TextIO, data_files: list[Path]) -> Any:
    folds = pd.read_csv(folds_file, dtype={"dataset": str, "tested": str, "unused": str},
                        keep_default_na=False)
    rows: list[dict[str, Any]] = []
    for path in data_files:
        own = folds[folds.dataset == path.stem]
        if own.empty:
            raise SystemExit(f"{folds_file} has no folds of '{path.stem}'")
        inputs, labels = read(path)
        for fold in own.to_dict("records"):
            rows += run_fold(inputs, labels, fold)
    return pd.DataFrame(rows)


def run_fold(inputs: Any, labels: Any, fold: dict[str, Any]) -> Iterator[dict[str, Any]]:
    tested = np.zeros(len(labels), bool)
    tested[[int(row) for row in fold.pop("tested").split()]] = True
    trained = ~tested
    trained[[int(row) for row in fold.pop("unused", "").split()]] = False
    encode = encoder()
    training = encode.fit_transform(inputs[trained])
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Found unknown categories")
        test = encode.transform(inputs[tested])
    state = np.random.SeedSequence([fold["seed"], fold["repeat"], fold["fold"]]).generate_state(1)
    for name, make in PEERS.items():
        model = make(random_state=int(state[0]))
        seconds = timed_fit(model, training, labels[trained])
        with threadpool_limits(1):
            errors = (model.predict(test) != labels[tested]).sum()
        yield fold | {"method": name, "train_rows": len(training), "test_rows": len(test),
                      "test_errors": errors, "weights": weight_count(model),
                      "seconds": round(seconds, 4)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folds", metavar="FOLDS", type=Path)
    parser.add_argument("data", metavar="DATA", type=Path, nargs="+")
    arguments = parser.parse_args()
    print(run_peers(arguments.folds, arguments.data).to_csv(index=False), end="")
