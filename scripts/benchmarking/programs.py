"""Skerry's programs, as scripts/benchmark has built them."""
import hashlib
import json
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .data import InputError, Run, read_folds
from .store import read_csv

BUILD = Path(__file__).resolve().parents[2] / "build"


@dataclass(frozen=True)
class Method:
    name: str
    program: str
    flags: tuple[str, ...]
    is_ablation: bool = False


MEMETIC = Method("memetic", "skerry", ("--method", "memetic"))
UNPRICED = Method("memetic-size-price-0", "skerry", (*MEMETIC.flags, "--set", "size-price=0"))
OURS = [MEMETIC, UNPRICED]


def run(program: str, *arguments: Any) -> str:
    done = subprocess.run([BUILD / "bin" / program, *map(str, arguments)], capture_output=True,
                          text=True, errors="replace")
    if done.returncode != 0:
        lines = done.stderr.strip().splitlines()
        raise InputError(lines[-1] if lines else f"{program} ended with code {done.returncode}")
    return done.stdout


@cache
def fingerprint(program: str) -> str:
    """A commit would not tell two builds of uncommitted work apart."""
    return "h" + hashlib.sha256((BUILD / "bin" / program).read_bytes()).hexdigest()[:8]


def listed_methods(program: str) -> list[str]:
    rows = run(program, "methods").split("\n\n")[0].splitlines()[2:]
    return [row.split()[0] for row in rows]


def ablations() -> list[Method]:
    usual = listed_methods("skerry")
    return [Method(name, "skerry-ablations", ("--method", name), is_ablation=True)
            for name in listed_methods("skerry-ablations") if name not in usual]


def read_study_runs(path: Path) -> Any:
    """A run file. If it lies in a study's folder, its runs get that study's version and CPU."""
    runs = read_csv(path)
    manifest = path.with_name("study.json")
    if path.name != "runs.csv" or not manifest.exists():
        return runs
    maker = json.loads(manifest.read_text())["made_by"][-1]
    return runs.assign(version=f"skerry {maker['version']} {maker['commit']}", cpu=maker["cpu"])


def processor_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cross_validate(program: str, *flags: Any) -> tuple[Any, list[Run]]:
    """Returns the runs and their folds."""
    with tempfile.TemporaryDirectory() as name:
        study = Path(name)
        start, spent = time.perf_counter(), processor_seconds_of_children()
        run(program, "cv", *flags, "--split", "random", "--threads", 1, "--write-folds", "--alone",
            "--out", study)
        # Skerry times its runs by the clock, which on a busy machine includes waiting for a core.
        share = (processor_seconds_of_children() - spent) / (time.perf_counter() - start)
        runs = read_study_runs(study / "runs.csv")
        runs["seconds"] = (runs.seconds * min(share, 1)).round(6)
        return runs, read_folds(study / "folds.csv")
