"""The check behind scripts/checks/benchmark. It works in the current folder, which is empty."""
import csv
import random
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import Any

ROOT = Path(sys.argv[1])
METHODS = ["memetic", "memetic-size-price-0", "LightGBM", "CatBoost", "random-forest", "MLP"]
OUT = Path("out")
AWKWARD = "=a|*b*"


def write_tables() -> None:
    """Only the colour tells the class. It also moves the numbers by more than the noise does."""
    Path("tables/regression").mkdir(parents=True)
    Path("tables/notes.csv").write_text("Three tables\nwith known rules\n")
    draw = random.Random(1)
    for name, flipped in ((AWKWARD, 0.0), ("007", 0.2), ("regression/levels", 0.0)):
        lines = ["colour,x,target"]
        for row in range(200):
            level = draw.randrange(3)
            colour = ["red", "None", ""][level]
            x = "NA" if row % 10 == 0 else f"{draw.random():.3f}"
            label = "yes" if (level == 1) != (draw.random() < flipped) else "no"
            # Six whole numbers would be read as classes, but for the folder's name.
            number = 1000 + 10 * level + draw.choice((-1, 1))
            lines.append(f"{colour},{x},{number if 'levels' in name else label}")
        Path(f"tables/{name}.csv").write_text("\n".join(lines) + "\n")


def benchmark(*arguments: str, code: int = 0) -> str:
    done = subprocess.run([ROOT / "scripts/benchmark", *arguments, "--out", OUT, "--repeats", "1"],
                          capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    return done.stderr


def trained(*arguments: str) -> set[tuple[str, str]]:
    return set(re.findall(r"^(.+): 5 runs of (\S+) in", benchmark("tables", *arguments), re.M))


def stored(task: str, method: str) -> list[dict[str, Any]]:
    return list(csv.DictReader((OUT / task / f"{method}.csv").read_text().splitlines()))


def report() -> str:
    return (OUT / "README.md").read_text()


def every_method_learns_the_rules_and_is_reported_as_it_ran() -> None:
    assert len(trained()) == 3 * len(METHODS)
    assert sorted(path.name for path in Path().iterdir()) == ["out", "tables"]
    for method in METHODS:
        runs = stored("classification", method)
        clean = [run for run in runs if run["dataset"] != "007"]
        noisy = [run for run in runs if run["dataset"] == "007"]
        assert sum(int(run["test_errors"]) for run in clean) == 0, method
        # With a fifth of the labels flipped, the best Brier score is 2 × 0.2 × 0.8.
        assert 0.25 < mean(float(run["brier"]) for run in noisy) < 0.55, method
        error = sum(int(run["test_errors"]) for run in runs) / 400
        assert f"\n| {method} | {100 * error:.2f} |" in report(), method
        # The noise is 1, and always answering the mean gives 8.
        rmse = mean(float(run["rmse"]) for run in stored("regression", method))
        assert 0.9 < rmse < 2, (method, rmse)
    # Three colours and x feed 100 neurons, which feed one output.
    assert {run["weights"] for run in stored("regression", "MLP")} == {str(5 * 100 + 101)}
    assert "\n| LightGBM | 1.000 |" in report() and "Friedman" in report()
    assert "\n| =a\\|\\*b\\* | 200 | 2 | 2 |" in report() and "\n| 007 | 200 |" in report()
    assert "no usable table: notes.csv." in report()
    assert not any(str(Path.cwd()) in path.read_text() for path in OUT.rglob("*.*"))


def the_report_is_rebuilt_from_the_stored_runs() -> None:
    before = report()
    (OUT / "README.md").unlink()
    benchmark("--report-only")
    assert report() == before


def only_a_changed_table_or_a_named_method_runs_again() -> None:
    with Path("tables/007.csv").open("a") as table:
        table.write("red,0.5,no\n")
    assert trained() == {("007", method) for method in METHODS}
    assert {method for _, method in trained("--only", "LightGBM")} == {"LightGBM"}
    assert len(stored("classification", "LightGBM")) == 10


def a_perfect_rival_is_listed_as_a_loss_but_not_from_other_folds() -> None:
    runs = [run | {"test_errors": 0} for run in stored("classification", "memetic")]
    for file, rows in (("perfect.csv", runs), ("short.csv", runs[1:])):
        lines = [rows[0].keys(), *(row.values() for row in rows)]
        Path(file).write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    assert "its folds" in benchmark("tables", "--add", "short", "short.csv", code=2)
    assert not (OUT / "classification/short.csv").exists()
    assert not trained("--add", "perfect", "perfect.csv")
    assert "lower mean on 1 of 2 tables" in report() and "\n- 007: **perfect by " in report()


write_tables()
every_method_learns_the_rules_and_is_reported_as_it_ran()
the_report_is_rebuilt_from_the_stored_runs()
only_a_changed_table_or_a_named_method_runs_again()
a_perfect_rival_is_listed_as_a_loss_but_not_from_other_folds()
print("The benchmark passed on three tables.")
