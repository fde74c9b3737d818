#!/usr/bin/python3 -B
"""Runs scikit-learn's classifiers on Skerry's folds, and prints a run file for ttest-report.

FOLDS is the folds.csv of `skerry cv --write-folds`. Each DATA file is a plain CSV with a header
and the labels last, and its name is the dataset's. Every classifier has its default settings, one
thread, and inputs that are filled, one-hot encoded and standardised from the training rows.
"""
import argparse
from pathlib import Path
from typing import Iterator

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from benchmarking.data import CLASSIFICATION, InputError, Run, read_folds, read_table
from benchmarking.peer_run import run_peer
from benchmarking.peers import Peer, network, network_weights, standardised

PEERS = [
    Peer("MLPClassifier", "sklearn", standardised, network, network_weights),
    Peer("LogisticRegression", "sklearn", standardised,
         lambda task, seed: LogisticRegression(max_iter=1000),
         lambda model: int(model.coef_.size + model.intercept_.size)),
    # A size of 0 tells ttest-report that trees have no weights.
    Peer("HistGradientBoosting", "sklearn", standardised,
         lambda task, seed: HistGradientBoostingClassifier(random_state=seed), lambda model: 0),
]


def run_peers(folds_file: Path, data_files: list[Path]) -> Iterator[Run]:
    folds = read_folds(folds_file)
    for path in data_files:
        own = [fold for fold in folds if fold["dataset"] == path.stem]
        if not own:
            raise InputError(f"{folds_file} has no folds of '{path.stem}'")
        inputs, labels = read_table(path)
        yield from (run_peer(peer, CLASSIFICATION, inputs, labels, fold)
                    for fold in own for peer in PEERS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folds", metavar="FOLDS", type=Path)
    parser.add_argument("data", metavar="DATA", type=Path, nargs="+")
    arguments = parser.parse_args()
    try:
        print(pd.DataFrame(run_peers(arguments.folds, arguments.data)).to_csv(index=False), end="")
    except (InputError, OSError) as error:
        raise SystemExit(str(error))
