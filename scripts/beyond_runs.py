"""The runs behind results/beyond/. scripts/beyond builds the programs and then calls this."""
import io
import json
import multiprocessing
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, Callable

import numpy as np
import pandas as pd

import sklearn_peers

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "results" / "beyond"
DATA = ROOT / "build" / "datasets"

PAPERS = ["cancer", "diabetes", "thyroid"]
SMALL = ["sklearn-breast_cancer", "sklearn-wine", "mlbench-housevotes84", "mlbench-ionosphere",
         "mlbench-vehicle", "mlbench-soybean"]
LARGE = ["sklearn-digits", "mlbench-dna", "mlbench-satellite", "mlbench-letterrecognition"]
MADE = ["xor-in-noise", "rare-class"]
# Datasets by their repeats of 10-fold cross-validation.
GROUPS = {
    "development": {3: PAPERS, 1: SMALL + LARGE + MADE},
    "kept-aside": {3: ["mlbench-glass", "mlbench-zoo", "sklearn-iris", "mlbench-sonar",
                       "mlbench-vowel"],
                   1: ["mlbench-shuttle", "fann-mushroom"]},
}
PARTS = ["nothing", "evolution", "islands", "growth", "penalty-mutation", "doubt"]
WORKERS = len(PARTS)
COLUMNS = ["dataset", "method", "settings", "protocol", "seed", "repeat", "fold", "train_rows",
           "test_rows", "test_errors", "inputs", "hidden", "weights", "balanced_error_percent"]

# Rows, inputs, and the rule that gives the class from normal inputs.
RULES: dict[str, tuple[int, int, Callable[[Any], Any]]] = {
    "xor-in-noise": (1000, 202, lambda x: x[17] * x[130] > 0),
    "rare-class": (5000, 20, lambda x: (x[0] - 1) ** 2 + (x[1] - 1) ** 2 < 0.055),
    "million-rows": (1_000_000, 50, lambda x: x[0] * x[1] + np.sin(2 * x[2]) + x[3:9].sum(0) > 0),
}


def data_file(name: str) -> Path:
    path = (ROOT / "datasets" if name in PAPERS else DATA) / f"{name}.csv"
    if name in RULES and not path.exists():
        rows, inputs, rule = RULES[name]
        x = np.random.RandomState(1).standard_normal((inputs, rows)).round(3)
        header = ",".join([f"x{index}" for index in range(inputs)] + ["class"])
        np.savetxt(path, np.vstack([x, rule(x)]).T, "%g", ",", header=header, comments="")
    return path


def run(program: str, *arguments: Any) -> str:
    command = [str(word) for word in (ROOT / "build" / "bin" / program, *arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def cross_validate(names: list[str], repeats: int, *flags: Any, file: str = "runs.csv") -> str:
    with tempfile.TemporaryDirectory() as folder:
        run("skerry", "cv", *map(data_file, names), "--repeats", repeats, "--out", folder,
            "--split", "random", *flags)
        return (Path(folder) / file).read_text()


def built_commit() -> str:
    manifest = cross_validate(["cancer"], 1, "--method", "backprop", file="study.json")
    return str(json.loads(manifest)["made_by"][0]["commit"])


def memetic(names: list[str], repeats: int, *flags: Any) -> Any:
    runs = pd.read_csv(io.StringIO(cross_validate(names, repeats, "--method", "memetic", *flags)))
    return runs[COLUMNS].round(3).sort_values(["dataset", "repeat", "fold"])


def ours(group: str) -> Any:
    return pd.concat(memetic(names, repeats) for repeats, names in GROUPS[group].items())


def peers_on(name: str, repeats: int) -> Any:
    # Folds depend on no method, so the quickest one writes them.
    folds = cross_validate([name], repeats, "--method", "backprop", "--set", "max-epochs=1",
                           "--write-folds", file="folds.csv")
    return sklearn_peers.run_peers(io.StringIO(folds), [data_file(name)]).drop(columns="seconds")


def peers(group: str) -> Any:
    tasks = [(name, repeats) for repeats, names in GROUPS[group].items() for name in names]
    with multiprocessing.Pool(WORKERS) as pool:
        return pd.concat(pool.starmap(peers_on, tasks, chunksize=1))


def seeds() -> Any:
    return pd.concat(memetic(PAPERS, 3, "--seed", seed) for seed in range(1, 6))


def variant(part: str) -> Any:
    runs = memetic(PAPERS + SMALL + LARGE + MADE, 1, "--set", f"without={part}",
                   "--threads", 1)
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    return runs.assign(variant_seconds=round(seconds, 1))


def ablation() -> Any:
    for name in MADE:
        data_file(name)
    # A fresh process for each variant, so that its processor time is its own.
    with multiprocessing.Pool(WORKERS, maxtasksperchild=1) as pool:
        return pd.concat(pool.map(variant, PARTS, chunksize=1))


def time_both(name: str) -> dict[str, Any]:
    """Both train on four fifths of the rows, as `skerry fit` does. The best time counts."""
    inputs, labels = sklearn_peers.read(data_file(name))
    inputs = sklearn_peers.encoder().fit_transform(inputs)
    tries = range(3 if len(labels) < 100_000 else 1)
    fits = [json.loads(run("skerry", "fit", data_file(name), "--method", "memetic", "--threads", 1,
                           "--json")) for _ in tries]
    chosen = np.random.RandomState(1).permutation(len(labels))[:fits[0]["train_rows"]]
    mlp = sklearn_peers.PEERS["MLPClassifier"](random_state=1)
    return {"dataset": name, "train_rows": len(chosen), "inputs": inputs.shape[1],
            "memetic_seconds": min(fit["train_seconds"] for fit in fits),
            "mlp_seconds": min(sklearn_peers.timed_fit(mlp, inputs[chosen], labels[chosen])
                               for _ in tries)}


def speed() -> Any:
    names = [name for group in GROUPS.values() for names in group.values() for name in names]
    return pd.DataFrame(map(time_both, names + ["million-rows"])).round(4)


STEPS: dict[str, Callable[[], Any]] = {
    **{group: partial(ours, group) for group in GROUPS},
    **{f"{group}-peers": partial(peers, group) for group in GROUPS},
    "seeds": seeds, "ablation": ablation, "speed": speed}

if __name__ == "__main__":
    for step in set(sys.argv[1:]) - set(STEPS):
        print(f"beyond: unknown step '{step}'; see --help", file=sys.stderr)
        sys.exit(2)
    RESULTS.mkdir(parents=True, exist_ok=True)
    commit = built_commit()
    for step in sys.argv[1:] or STEPS:
        STEPS[step]().assign(commit=commit).to_csv(RESULTS / f"{step}.csv", index=False)
