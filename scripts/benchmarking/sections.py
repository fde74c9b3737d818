"""The report's tables and lists for one task."""
import math
from typing import Any

from .comparison import Comparison, geometric_mean
from .markdown import counted, fixed, p_value, rounded, table, text
from .programs import MEMETIC, OURS

US = MEMETIC.name


def size_and_time(comparison: Comparison, method: str) -> list[str]:
    return [size_text(geometric_mean(comparison.size[method])),
            rounded(geometric_mean(comparison.seconds[method]), 2)]


def size_text(size: float) -> str:
    return rounded(size) if size >= 1000 else fixed(size, ".0f")


def rank_cells(ranks: Any, method: str) -> list[str]:
    rank = next(one["mean_rank"] for one in ranks["methods"] if one["name"] == method)
    for pair in ranks["pairs"]:
        if {pair["a"], pair["b"]} == {US, method}:
            counts = (pair["wins"], pair["losses"])
            wins, losses = counts if pair["a"] == US else counts[::-1]
            return [f"{rank:.2f}", str(wins), str(losses), p_value(pair["p_holm"])]
    return [f"{rank:.2f}", "", "", ""]


def summary(comparison: Comparison, reference: str, tests: Any) -> list[str]:
    error = comparison.error
    if comparison.regresses:
        means = error.div(error[reference], axis=0).apply(geometric_mean)
        header = [f"RMSE over {text(reference)}'s"]
        cells = {method: [fixed(mean, ".3f")] for method, mean in means.items()}
    else:
        means, brier = error.mean(), 100 * comparison.brier.mean(skipna=False)
        header = ["error %", "Brier × 100"]
        cells = {method: [f"{mean:.2f}", fixed(brier[method], ".2f")]
                 for method, mean in means.items()}
    ranks = tests.get("ranks")
    header = ["method", *header, "size", "seconds"]
    rows = [[text(method), *cells[method], *size_and_time(comparison, method),
             *(rank_cells(ranks, method) if ranks else [])] for method in means.sort_values().index]
    if not ranks:
        return [table(header, rows), "Ranks take two methods and two tables."]
    friedman = ("All methods tie on every table." if ranks["friedman_p"] is None else
                f"Friedman's p, of all methods ranking alike, is {p_value(ranks['friedman_p'])}.")
    return [table([*header, "mean rank", f"{US} wins", f"{US} loses", "Holm's p"], rows),
            f"{friedman} Holm's p is of Wilcoxon's test against {US} across the tables, corrected "
            "for all pairs of methods."]


def each_table(comparison: Comparison, units: Any) -> list[str]:
    facts = ["rows", "columns"] + ([] if comparison.regresses else ["classes"])
    known = units.groupby("dataset").first()
    ours = [method.name for method in OURS if method.name in comparison.methods][:1]
    rows = []
    for name, errors in comparison.error.iterrows():
        cells = [rounded(error, 4) if comparison.regresses else f"{error:.2f}" for error in errors]
        best = cells[errors.argmin()]
        rows.append([text(name), *(f"{known.at[name, fact]:,}" for fact in facts),
                     *(f"**{cell}**" if cell == best else cell for cell in cells),
                     *(size_text(comparison.size.at[name, method]) for method in ours)])
    header = ["table", *facts, *map(text, comparison.methods), *(f"{one}'s size" for one in ours)]
    return ["### Each table",
            f"The mean {'RMSE' if comparison.regresses else 'error %'}, with the lowest in bold.",
            table(header, rows)]


def losses(comparison: Comparison, tests: Any) -> list[str]:
    rivals = [name for name in comparison.methods if name not in [ours.name for ours in OURS]]
    if US not in comparison.methods or not rivals:
        return []
    clear = {(comparison.error.index[int(pair["dataset"])], frozenset((pair["a"], pair["b"])))
             for pair in tests["comparisons"] if pair["p"] is not None and pair["p"] < 0.05}
    gaps = comparison.error[rivals].apply(lambda rival: comparison.excess(US, rival.name))
    lines = []
    for name in gaps.max(axis=1).sort_values(ascending=False, kind="stable").index:
        winners = []
        for rival, gap in gaps.loc[name].sort_values(ascending=False, kind="stable").items():
            # Equal errors on different folds may differ in their sum's last bits.
            if gap > 1e-9:
                size = f"{-100 * math.expm1(-gap):.1f}%" if comparison.regresses else f"{gap:.2f}"
                mark = "**" if (name, frozenset((US, rival))) in clear else ""
                winners.append(f"{mark}{text(rival)} by {size}{mark}")
        if winners:
            lines.append(f"- {text(name)}: {', '.join(winners)}")
    heading = f"### Where {US} loses"
    if not lines:
        return [heading, "No rival has a lower mean on any table."]
    unit = f"a share of {US}'s RMSE" if comparison.regresses else "in points of error"
    return [heading,
            f"A rival has a lower mean on {len(lines)} of {counted(len(gaps), 'table')}. Gaps are "
            f"{unit}. Those in bold have p below 0.05 in the corrected resampled t-test, with no "
            "correction for the number of tests.", "\n".join(lines)]


def ablations(comparison: Comparison) -> list[str]:
    scale = 100 if comparison.regresses else 1
    rows = [[US, "", "", *size_and_time(comparison, US)]]
    for method in comparison.methods[1:]:
        excess = scale * comparison.excess(method, US)
        rows.append([text(method), fixed(excess.mean(), "+.2f"), fixed(excess.sem(), ".2f"),
                     *size_and_time(comparison, method)])
    figure = f"100 × log of RMSE over {US}'s" if comparison.regresses else f"error % minus {US}'s"
    return ["### Ablations",
            f"Each difference is paired by fold, and is a mean over "
            f"{counted(len(comparison.error), 'table')} with its standard error over them. Above "
            "0, the part that was left out lowers the error.",
            table(["method", figure, "standard error", "size", "seconds"], rows)]
