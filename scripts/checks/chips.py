"""The work of scripts/checks/chips. Arguments: SKERRY CHECKOUT FOLDER [FIT-FLAG...]"""
import csv
import json
import random
import re
import sys
from pathlib import Path
from typing import Any

from chips_boards import BOARDS, COMPILERS, FEW_ROWS, Chip, run

# For thyroid: bytes, and the mean of instructions.
LIMITS = {("float", "Cortex-M4F"): (700, 450), ("int16", "Cortex-M0"): (600, 700)}
LEAST_INT16_AGREEMENT = 0.998
WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Wshadow", "-Wdouble-promotion",
            "-Wcast-align", "-Wcast-qual", "-Werror"]
OTHER_KINDS = [("tanh", "--method rprop --ignore amount --class-weight balanced --threshold c=0.3"),
               ("softsign", "--method rprop --ignore amount --set layers=2"),
               ("logistic", "--method rprop --ignore amount --class-weight balanced"),
               ("smooth_relu", "--ignore y --target amount")]
EVERY_FUNCTION = """
#include "model.h"
float answer(const float *raw) { return (float)model_predict(raw); }
#if !defined(INTEGERS) && !defined(model_target_mean)
int score(const float *raw, float *scores) { return model_scores(raw, scores); }
#endif
"""


def write_parts(path: Path) -> None:
    """A table in which each of 150 categories shifts the boundary."""
    rng = random.Random(1)
    shifts = [rng.gauss(0, 2) for _ in range(150)]
    lines = ["part,x,y"]
    for _ in range(3000):
        part, x = rng.randrange(len(shifts)), rng.gauss(0, 1)
        lines.append(f"p{part},{x:.2f},{'yes' if shifts[part] + x > 0 else 'no'}")
    path.write_text("\n".join(lines) + "\n")


def write_mixed(path: Path) -> None:
    """Numbers with gaps and with a heavy tail, a category, and a target of each kind."""
    rng = random.Random(3)
    lines = ["x,size,hue,amount,y"]
    for row in range(400):
        x, size, hue = rng.gauss(0, 1), rng.gauss(0, 2), rng.randrange(3)
        amount = x + size + hue
        lines.append(f"{x if row % 9 else ''},{2 ** size},h{hue},{amount},"
                     f"{'abc'[(amount > 0) + (amount > 3)]}")
    path.write_text("\n".join(lines) + "\n")


def raw_rows(data: Path, inputs: list[dict[str, Any]]) -> list[list[str]]:
    def literal(cell: str, categories: list[str]) -> str:
        if not cell:
            return "NAN"
        if categories:
            return str(categories.index(cell) if cell in categories else -1)
        return f"{float(cell)!r}f"

    with data.open(newline="") as file:
        return [[literal(row[one["name"]], one["categories"]) for one in inputs]
                for row in csv.DictReader(file)]


def check_compilers(folder: Path, integers: bool) -> list[str]:
    """No compiler warns, and none calls more than its own routines, which are not for doubles."""
    (folder / "every.c").write_text(EVERY_FUNCTION)
    faults = []
    clang_for_arm = ["clang", "--target=thumbv7em-none-eabihf", "-ffreestanding"]
    for compiler in [*COMPILERS.values(), ["clang"], clang_for_arm]:
        for flags in (["-std=c99", "-O0"], ["-std=c99", "-Os"], ["-std=c99", "-O3"],
                      ["-x", "c++", "-std=c++11", "-fno-exceptions", "-O2"]):
            run(folder, *compiler, *flags, *WARNINGS, *["-DINTEGERS"] * integers, "-c", "every.c")
            called = run(folder, "nm", "--undefined-only", "--just-symbols", "every.o").split()
            faults += [f"{compiler[0]} {flags[-1]} calls {name}" for name in called
                       if not name.startswith("__") or re.search("mem|aeabi_d|2d$|df", name)]
    return faults


def check(skerry: str, folder: Path, data: Path, flags: list[str]) -> list[str]:
    run(folder, skerry, "fit", str(data), "-o", "model.json", *flags)
    model = json.loads((folder / "model.json").read_text())
    rows = raw_rows(data, model["inputs"])
    printed = run(folder, skerry, "predict", "model.json", str(data)).splitlines()
    predicted = [model["classes"].index(label) for label in printed[1:1 + len(rows)]]
    weights = sum(weight is not None for layer in model["layers"] for neuron in layer["neurons"]
                  for weight in neuron)
    print(f"\n{data.stem}: {weights} weights, {len(model['inputs'])} inputs\n"
          "type   chip        flash  static RAM  steps a row   most  rows that differ")
    faults = []
    for kind in "float", "int16":
        integers = kind == "int16"
        report = run(folder, skerry, "export", "model.json", "--type", kind, "-o", "model.h",
                     "--check", str(data))
        faults += check_compilers(folder, integers)
        expected = Chip("host", folder, integers).answers(rows)[0]
        equal = sum(a == b for a, b in zip(expected, predicted))
        if equal < len(rows) * (LEAST_INT16_AGREEMENT if integers else 1):
            faults.append(f"{kind} agrees with predict on {equal} of {len(rows)} rows")
        if f" {equal} of {len(rows)} rows" not in report:
            faults.append(f"{kind} agrees on {equal} rows, but export printed: {report}")
        for chip in (Chip(name, folder, integers) for name in COMPILERS if name != "host"):
            flash, ram = chip.memory()
            mean, most = chip.steps(rows[:FEW_ROWS])
            tried = rows if chip.name in BOARDS else rows[:FEW_ROWS]
            answers = chip.answers(tried)[0]
            differ = sum(a != b for a, b in zip(answers, predicted))
            print(f"{kind:6} {chip.name:10} {flash:6} {ram:11} {mean:12} {most:6}  "
                  f"{differ} of {len(tried)}", flush=True)
            if answers != expected[:len(tried)]:
                faults.append(f"{kind} on the {chip.name} gives other classes than on this machine")
            if ram > 0:
                faults.append(f"{kind} on the {chip.name} takes static RAM")
            limits = LIMITS.get((kind, chip.name)) if data.stem == "thyroid" else None
            if limits and (flash > limits[0] or mean > limits[1]):
                faults.append(f"{kind} on the {chip.name} is over {limits[0]} bytes or "
                              f"{limits[1]} instructions")
    return [f"{data.stem}: {fault}" for fault in faults]


def check_kind(skerry: str, folder: Path, activation: str, flags: list[str]) -> list[str]:
    """For a model of another kind: the compilers, and extreme integers with a 16-bit int."""
    run(folder, skerry, "fit", "mixed.csv", "-o", "model.json", *flags)
    model = json.loads((folder / "model.json").read_text())
    for layer in model["layers"][:-1]:
        layer["activation"] = activation
    (folder / "model.json").write_text(json.dumps(model))
    faults = []
    for kind in "float", "int16":
        run(folder, skerry, "export", "model.json", "--type", kind, "-o", "model.h")
        faults += check_compilers(folder, kind == "int16")
    rng = random.Random(2)
    ends = [32767, -32767, 32767, -32767, -32768, 0, 1, 2]
    rows = [[str(rng.choice([*ends, rng.randint(-32767, 32767)])) for _ in range(6)]
            for _ in range(FEW_ROWS)]
    trapping = ("-DAS_GIVEN", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")
    own, on_chip = (Chip(name, folder, True, trapping).answers(rows)[0]
                    for name in ("host", "ATmega328P"))
    if own != on_chip or len(own) != len(rows):
        faults.append("extreme integers overflow, or give other answers with a 16-bit int")
    print(f"{activation:12} {' '.join(flags):74} {'FAILED' if faults else 'passed'}", flush=True)
    return [f"{activation}: {fault}" for fault in faults]


def main(skerry: str, checkout: str, scratch: str, *flags: str) -> None:
    root, folder = Path(checkout), Path(scratch)
    write_parts(folder / "parts.csv")
    faults = check(skerry, folder, root / "datasets/thyroid.csv", ["--max-weights", "45", *flags])
    for data in folder / "parts.csv", root.parent / "shared/cases/avr-ram.csv":
        if data.exists():
            faults += check(skerry, folder, data, list(flags))
    write_mixed(folder / "mixed.csv")
    print("\nother kinds of model")
    for activation, more in OTHER_KINDS:
        faults += check_kind(skerry, folder, activation, more.split())
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
