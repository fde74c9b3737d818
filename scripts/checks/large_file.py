"""The work of scripts/checks/large-file. Arguments: SKERRY FOLDER"""
import json
import os
import random
import subprocess
import sys
from pathlib import Path

ROWS, COLUMNS, COPIES = 1_000_000, 50, 20
PANDAS = ("import pandas, time; start = time.perf_counter(); pandas.read_csv('large.csv');"
          "print(time.perf_counter() - start)")


def write_files() -> None:
    """Row by row, since a child's peak memory starts from its parent's."""
    rng = random.Random(1)
    with open("small.csv", "w") as small:
        print(*(f"x{column}" for column in range(COLUMNS)), "class", sep=",", file=small)
        for _ in range(ROWS // COPIES):
            x = [rng.gauss(0, 1) for _ in range(COLUMNS)]
            label = "yes" if x[0] + x[1] * x[2] > 0 else "no"
            print(*(f"{value:.6f}" for value in x), label, sep=",", file=small)
    with open("large.csv", "w") as large:
        subprocess.run(["awk", "NR == 1 || FNR > 1"] + COPIES * ["small.csv"], stdout=large,
                       check=True)


def peak_megabytes(*command: str) -> float:
    with open("output", "w") as output:
        child = subprocess.Popen(command, stdout=output)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return float(usage.ru_maxrss) * 1024 / 1e6


def seconds_with_copies(skerry: str, rows: int) -> float:
    """Each row twice. Columns of few values are the slow case, since chance must be ruled out."""
    rng = random.Random(1)
    lines = "".join(",".join(rng.choices("01234", k=21)) + "\n" for _ in range(rows // 2))
    Path("copies.csv").write_text(2 * lines)
    fit = json.loads(subprocess.check_output([skerry, "fit", "copies.csv", "--json"]))
    if fit["split"] != "copies":
        sys.exit("the copies were not found")
    return float(fit["read_seconds"])


def main(skerry: str, folder: str) -> None:
    os.chdir(folder)
    write_files()
    ours, theirs, peaks = [], [], []
    for method in "memetic", "island-de", "rprop":
        theirs.append(float(subprocess.check_output([sys.executable, "-c", PANDAS])))
        peaks.append(peak_megabytes(skerry, "fit", "large.csv", "--method", method, "--json",
                                    "--split", "random", "--time-limit", "10",
                                    "-o", f"{method}.json"))
        ours.append(json.loads(Path("output").read_text())["read_seconds"])
        print(f"{method}: read in {ours[-1]:.2f} s (pandas {theirs[-1]:.2f} s), "
              f"peak {peaks[-1]:.0f} MB", flush=True)
    small, large = (peak_megabytes(skerry, "predict", "memetic.json", data)
                    for data in ("small.csv", "large.csv"))
    print(f"predict: peak {large:.0f} MB, and {small:.0f} MB on a twentieth of the rows")
    tenth, whole = (seconds_with_copies(skerry, rows) for rows in (ROWS // 10, ROWS))
    print(f"reading and finding copies: {whole:.2f} s, and {tenth:.2f} s on a tenth of the rows")
    if whole > 20 * tenth:
        sys.exit("finding copies is not linear in the rows")
    if min(ours) > min(theirs):
        sys.exit("reading is slower than pandas")
    if max(peaks) >= 3 * ROWS * COLUMNS * 4 / 1e6:
        sys.exit("fit peaks above three times the data's size")
    if large > small + 2:
        sys.exit("predict's memory grows with the rows")


if __name__ == "__main__":
    main(*sys.argv[1:])
