"""Tables whose rules are known, and the `skerry` command."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import skerry

ROOT = Path(__file__).resolve().parents[2]
QUICK: dict[str, Any] = {"random_state": 1, "settings": {"effort": 0.1}}


def classifier(**parameters: Any) -> skerry.Classifier:
    return skerry.Classifier(**{**QUICK, **parameters})


def regressor(**parameters: Any) -> skerry.Regressor:
    return skerry.Regressor(**{**QUICK, **parameters})


def bands(classes: int = 2, rows: int = 120) -> tuple[Any, Any]:
    """The first of three columns tells the class, with a margin."""
    X = np.random.RandomState(0).uniform(size=(rows, 3))
    y = np.arange(rows) % classes
    X[:, 0] += 3 * y
    return X, y


def patients(rows: int = 400) -> tuple[Any, Any]:
    """A table of several types, and an amount that depends on each of its first four columns."""
    random = np.random.RandomState(0)
    X = pd.DataFrame({
        "age": random.uniform(20, 80, rows).round(1),
        "ward": random.choice(["east", "west", "north, upper"], rows),
        "smokes": random.uniform(size=rows) < 0.5,
        "code": pd.Categorical(random.choice([10, 20, 30], rows)),
        "seen": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.permutation(rows), unit="D"),
    })
    X.loc[::9, "ward"] = None
    amount = X.age / 30 + 2 * (X.ward == "west") - X.ward.isna() + X.smokes + (X.code == 20)
    return X, amount.rename("stay")


def command(*arguments: object) -> str:
    program = os.environ.get("SKERRY_COMMAND", str(ROOT / "build/bin/skerry"))
    done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
