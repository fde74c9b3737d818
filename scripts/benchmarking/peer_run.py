"""Trains a peer on one of Skerry's folds, and measures it as Skerry measures itself."""
import platform
import re
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
from threadpoolctl import threadpool_limits

from .data import REGRESSION, Run, split
from .peers import Peer


def processor_name() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"^model name\s*: (.+)", info.read_text() if info.exists() else "", re.M)
    return found[1] if found else platform.machine()


def timed_fit(model: Any, inputs: Any, target: Any) -> float:
    """Returns the processor seconds."""
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        start = time.process_time()
        model.fit(inputs, target)
        return time.process_time() - start


def classification_scores(model: Any, inputs: Any, labels: Any, classes: int) -> Run:
    # A rare class may be missing from the training rows, and so from the model.
    chances = np.zeros((len(labels), classes))
    chances[:, np.asarray(model.classes_, int)] = model.predict_proba(inputs)
    brier = ((chances - np.eye(classes)[labels]) ** 2).sum(axis=1).mean()
    return {"test_errors": int((chances.argmax(axis=1) != labels).sum()), "brier": round(brier, 6)}


def regression_scores(model: Any, inputs: Any, target: Any) -> Run:
    predicted = model.predict(inputs)
    return {"rmse": mean_squared_error(target, predicted) ** 0.5,
            "mae": mean_absolute_error(target, predicted), "r2": r2_score(target, predicted)}


def run_peer(peer: Peer, task: str, inputs: Any, target: Any, fold: Run) -> Run:
    """Returns a row of a run file."""
    target = target.to_numpy(float) if task == REGRESSION else pd.factorize(target, sort=True)[0]
    trained, tested = split(fold, len(target))
    encoder = peer.encoder()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Found unknown categories|Skipping features without")
        training = encoder.fit_transform(inputs[trained])
        test = encoder.transform(inputs[tested])

    seeds = np.random.SeedSequence([fold["seed"], fold["repeat"], fold["fold"]])
    model = peer.model(task, int(seeds.generate_state(1)[0]))
    seconds = timed_fit(model, training, target[trained])
    with threadpool_limits(1):
        scores = (regression_scores(model, test, target[tested]) if task == REGRESSION else
                  classification_scores(model, test, target[tested], target.max() + 1))
    place = {name: value for name, value in fold.items() if name not in ("tested", "unused")}
    return {**place, "method": peer.name, "train_rows": len(training), "test_rows": len(test),
            **scores, "weights": peer.size(model), "seconds": round(seconds, 4)}
