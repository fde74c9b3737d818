"""Recomputes a report's verdicts.csv from its run files, by the rules of docs/tables.md.

Of that file it trusts only what each claim says. It shares no code with the report.
"""
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

MARGIN = 1
LEVEL = 0.05
TABLES = ["cancer", "cv", "regularization", "holdout", "switching", "epnet"]
# The protocol and the tested share that each reading has in a run file.
READINGS = {"PROBEN1's": ("fixed", 0), "in order": ("fixed", 0), "10-fold": ("cv", 0),
            "50/25/25": ("holdout", 0.25), "90/10": ("holdout", 0.1)}
RPROP = {"P-BP": r"layers=\d.*shortcuts=yes", "N-BP": r"layers=\d.*shortcuts=no"}


def read_runs(folder: Path) -> Any:
    runs = pd.concat(pd.read_csv(folder / f"table-{name}" / "runs.csv") for name in TABLES)
    runs = runs.drop_duplicates(["dataset", "method", "settings", "protocol", "test_share",
                                 "repeat", "fold"])
    return runs.assign(error=100 * runs.test_errors / runs.test_rows,
                       baseline=100 * runs.largest_class_errors / runs.test_rows)


def select(runs: Any, trial: Any, label: str) -> Any:
    method, _, variant = label.split(" ")[0].partition("/")
    dataset = trial.dataset + ("-in-order" if trial.splits == "in order" else "")
    protocol, share = READINGS[trial.splits]
    return runs[(runs.dataset == dataset) & (runs.method == method) & (runs.protocol == protocol)
                & (runs.test_share == share) & runs.settings.str.contains(RPROP.get(variant, ""))
                ].set_index(["repeat", "fold"])


def welch(a: tuple[float, float, int], b: tuple[float, float, int], ratio: float) -> Any:
    """Each side is a mean, a deviation and a count. Overlap is folded into the deviation."""
    widened = [(mean, deviation * np.sqrt(1 + count * ratio), count)
               for mean, deviation, count in (a, b)]
    return lambda bound, side: stats.ttest_ind_from_stats(
        widened[0][0] - bound, *widened[0][1:], *widened[1], equal_var=False,
        alternative=side).pvalue


def describe(values: Any) -> tuple[float, float, int]:
    return values.mean(), values.std(), len(values)


def tails(runs: Any, published: Any, trial: Any) -> Any:
    """A function from a bound and a side to a one-sided p, or None if there is no test."""
    if not trial.a or (own := select(runs, trial, trial.a)).empty:
        return None
    a = own[trial.measure]
    fixed = READINGS[trial.splits][0] == "fixed"
    ratio = 0 if fixed else own.test_rows.sum() / own.train_rows.sum()
    if trial.published and not trial.head_to_head:
        figure = published.loc[trial.dataset, trial.published]
        if figure.runs == 1:
            return None
        known = trial.measure == "error" and not np.isnan(figure.deviation)
        assumed = 300 if trial.splits == "10-fold" else 10
        mean = figure[trial.measure]
        borrowed = a.std() * np.sqrt(max(mean / a.mean(), 1))
        return welch(describe(a), (mean, figure.deviation if known else borrowed,
                                   assumed if np.isnan(figure.runs) else figure.runs), ratio)
    b = (own.baseline if trial.b == "the largest class"
         else select(runs, trial, trial.b)[trial.measure])
    if fixed:
        return welch(describe(a), describe(b), 0)
    gaps = (a - b).dropna()
    widened = gaps.mean() + (gaps - gaps.mean()) * np.sqrt(1 + len(gaps) * ratio)
    return lambda bound, side: stats.ttest_1samp(widened, bound, alternative=side).pvalue


def evidence(relation: str, p: Any) -> tuple[float, float, float]:
    """The p of a difference that supports the claim, of one against it, and of the margin."""
    if relation == "similar":
        return (1, 2 * min(p(-MARGIN, "less"), p(MARGIN, "greater")),
                max(p(-MARGIN, "greater"), p(MARGIN, "less")))
    if relation == "not_lower":
        return 1, 2 * p(0, "less"), p(-MARGIN, "greater")
    bound = -MARGIN if relation == "much_lower" else 0
    return 2 * p(bound, "less"), 2 * p(bound, "greater"), np.nan


def holm(p: Any) -> Any:
    rising = p.dropna().sort_values()
    return (rising * np.arange(len(rising), 0, -1)).cummax().clip(upper=1).reindex(p.index)


def main(folder: Path, figures: Path) -> None:
    runs = read_runs(folder)
    published = pd.read_csv(figures).set_index(["dataset", "method"])
    theirs = pd.read_csv(folder / "verdicts.csv").fillna({"a": "", "b": "", "published": ""})
    tests = [tails(runs, published, trial) for trial in theirs.itertuples()]
    ours = pd.DataFrame([evidence(relation, p) if p else (np.nan,) * 3
                         for relation, p in zip(theirs.relation, tests)],
                        columns=["supports", "refutes", "margin"])
    difference = ours[["supports", "refutes"]].min(axis=1).clip(upper=1)
    families = [theirs.head_to_head, theirs.relation]
    ours["p_difference"] = difference.groupby(families).transform(holm)
    ours["p_margin"] = ours.margin.groupby(families).transform(holm)
    differs = ours.p_difference < LEVEL
    ours["outcome"] = np.select(
        [difference.isna(), differs & (ours.refutes < ours.supports),
         differs | (ours.p_margin < LEVEL)],
        ["not testable", "not reproduced", "reproduced"], "inconclusive")
    claims = [theirs.claim, theirs.dataset]
    ours["verdict"] = ours.outcome.where(theirs.head_to_head == 0).groupby(claims).transform(
        lambda found: found.iloc[0] if found.nunique() == 1 else "inconclusive")

    same = (ours[["outcome", "verdict"]] == theirs[["outcome", "verdict"]]).all(axis=1)
    for column in ("p_difference", "p_margin"):
        same &= np.isclose(ours[column], theirs[column], rtol=1e-6, atol=1e-12, equal_nan=True)
    if not same.all():
        sys.exit(f"These differ:\n{theirs[~same].to_string()}\nSciPy:\n{ours[~same].to_string()}")
    print(f"SciPy agrees on all {theirs.groupby(claims).ngroups} verdicts, "
          f"and on the p-values of {difference.count()} tests.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
