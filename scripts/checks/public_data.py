"""The work of scripts/checks/public-data. Arguments: SKERRY FOLDER [FIT-FLAG...]"""
import csv
import json
import subprocess
import sys
from pathlib import Path

# Reads the model's inputs from standard input, a cell to a line, as a user's program might.
DRIVER = r"""
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "model.h"

static float raw_value(int input, const char *cell) {
  if (strcmp(cell, "NA") == 0) return NAN;
  if (model_input_category_counts[input] == 0) return strtof(cell, NULL);
  for (int i = 0; model_input_categories[input][i]; ++i) {
    if (strcmp(cell, model_input_categories[input][i]) == 0) return (float)i;
  }
  return -1;
}

int main(void) {
  char cell[256];
  float raw[model_input_count + 1] = {0};
  while (scanf(" %255[^\n]", cell) == 1) { /* the row's number */
    for (int i = 0; i != model_input_count && scanf(" %255[^\n]", cell) == 1; ++i) {
      raw[i] = raw_value(i, cell);
    }
    puts(model_class_names[model_predict(raw)]);
  }
  return 0;
}
"""
COMPILERS = (["cc", "-std=c99"], ["c++", "-x", "c++", "-march=native"])
STRICT = ["-O2", "-Wall", "-Wextra", "-pedantic", "-Werror"]


def run(folder: Path, *command: str, given: str = "") -> str:
    done = subprocess.run(command, cwd=folder, input=given, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def check(skerry: str, data: Path, flags: list[str]) -> dict[str, int]:
    folder = data.parent
    fit = json.loads(run(folder, skerry, "fit", data.name, "--json", "-o", "model.json", *flags))
    run(folder, skerry, "export", "model.json", "-o", "model.h")
    predicted = run(folder, skerry, "predict", "model.json", data.name, "--raw").splitlines()[1:]
    with data.open(newline="") as file:
        rows = list(csv.DictReader(file))
    labels = {row[fit["target"]] for row in rows}
    if labels != set(fit["classes"]) or fit["train_rows"] + fit["rows"] != len(rows):
        sys.exit(f"{data.name}: rows or classes were misread")

    cells = "".join(f"{number}\n" + "".join(row[name] + "\n" for name in fit["columns"])
                    for number, row in enumerate(rows))
    for compiler in COMPILERS:
        run(folder, *compiler, *STRICT, "driver.c", "-o", "driver")
        if run(folder, "./driver", given=cells).splitlines() != predicted:
            sys.exit(f"{data.name}: the export, built by {compiler[0]}, differs from predict")

    inputs = json.loads((folder / "model.json").read_text())["inputs"]
    facts = {"rows": len(rows), "classes": len(labels), "weights": fit["weights"],
             "categorical": sum(bool(one["categories"]) for one in inputs),
             "missing": cells.count("\nNA")}
    print(f"{data.stem:26}", *(f"{name} {value:<5}" for name, value in facts.items()),
          f"error {fit['error_percent']:5.1f}%, baseline {fit['baseline_error_percent']:4.1f}%",
          flush=True)
    return facts


def main(skerry: str, folder: str, *flags: str) -> None:
    Path(folder, "driver.c").write_text(DRIVER)
    found = [check(skerry, data, list(flags)) for data in sorted(Path(folder).glob("*.csv"))]
    for name, least in ("rows", 50_001), ("classes", 21), ("categorical", 1), ("missing", 1):
        if len(found) < 6 or max(facts[name] for facts in found) < least:
            sys.exit(f"the check needs six datasets, and one with {name} of {least} or more")


if __name__ == "__main__":
    main(*sys.argv[1:])
