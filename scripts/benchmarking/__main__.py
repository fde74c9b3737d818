"""The command line of scripts/benchmark, which has the help and builds the programs."""
import argparse
import re
import sys
from pathlib import Path

from . import programs, report
from .data import TASKS, InputError
from .peers import PEERS
from .runs import read_added, run_ours, run_peers
from .store import add_runs, check_replaceable, runs_folder, write_whole
from .tables import LIST_COLUMNS, find_tables, list_text


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("benchmark", "%(prog)s FOLDER [OPTION]...; see --help",
                                     add_help=False, allow_abbrev=False)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--out", type=Path, default=programs.BUILD / "benchmark" / "results")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", action="extend", default=[])
    parser.add_argument("--add", nargs="+", action="append", default=[])
    for flag in ("--ablations", "--shaped-defaults", "--report-only"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    if options.report_only and (options.folder or options.only or options.add):
        parser.error("--report-only takes no FOLDER, --only or --add")
    if not options.report_only and not options.folder:
        parser.error("give a folder of tables, before any --only or --add")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    for name, *files in options.add:
        # The name becomes that of a file.
        if not files or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]*", name):
            parser.error("--add takes a name of letters, digits, '.', '_' and '-', and run files")
    return options


def check_names(options: argparse.Namespace, known: list[str]) -> None:
    for name in options.only:
        if name not in known:
            raise InputError(f"--only: there is no method '{name}'; there are {', '.join(known)}")
    for name, *_ in options.add:
        if name.lower() in map(str.lower, known):
            raise InputError(f"--add: the name '{name}' is taken")


def drop_other_ablations(out: Path, known: list[str]) -> None:
    """An ablation that the program no longer has is one of an earlier method."""
    for task in TASKS:
        for path in runs_folder(out, task, ablations=True).glob("*.csv"):
            if path.stem not in known:
                path.unlink()


def make_runs(options: argparse.Namespace) -> None:
    out: Path = options.out
    ours = programs.OURS + (programs.ablations() if options.ablations else [])
    known = [method.name for method in ours] + [peer.name for peer in PEERS]
    check_names(options, known)
    check_replaceable(out / "tables.csv", ",".join(LIST_COLUMNS))
    tables, left_out = find_tables(options.folder, out, options.repeats)
    added = [(runs_folder(out, table.task) / f"{name}.csv", runs) for name, *files in options.add
             for file in files for table, runs in read_added(name, Path(file), tables)]

    write_whole(out / "tables.csv", list_text(tables, left_out))
    for path, runs in added:
        add_runs(path, runs)
    if options.ablations:
        drop_other_ablations(out, known)
    chosen, again = options.only or known, bool(options.only)
    run_ours([method for method in ours if method.name in chosen], tables, out, again)
    run_peers([peer for peer in PEERS if peer.name in chosen], tables, out, again)


def main() -> int:
    options = parse_options()
    page = options.out / "README.md"
    try:
        check_replaceable(page, report.OPENING)
        if not options.report_only:
            make_runs(options)
        write_whole(page, report.report_text(options.out, options.ablations,
                                             options.shaped_defaults))
    except (InputError, OSError) as error:
        print(f"benchmark: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("benchmark: interrupted; the finished runs are kept", file=sys.stderr)
        return 130
    print(f"The report is {page}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
