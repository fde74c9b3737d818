#include <algorithm>
#include <cmath>

#include "report/claims.hpp"
#include "skerry/study/scores.hpp"

namespace skerry {
namespace {

/// No t-test applies to a result that never varies. After this many runs it is taken as it stands.
constexpr std::size_t runs_that_settle = 10;

Summary measure(const TableRow& row, Measure what) {
  if (what == Measure::error) return row.summary(&RunRecord::error_percent);
  return row.summary(what == Measure::hidden ? &RunRecord::hidden : &RunRecord::inputs);
}

Series series_of(const TableRow& row) {
  return group_scores(scores_of(row.runs)).series.at(0);
}

TableRow always_largest_class(TableRow row) {
  for (RunRecord& run : row.runs) run.test_errors = run.largest_class_errors;
  return row;
}

const TableRow* find_row(const TableRows& rows, const std::string& dataset, const Reference& side) {
  const auto found = std::ranges::find_if(rows, [&](const TableRow& row) {
    const bool quoted = side.kind == Reference::Kind::published;
    return row.entry.dataset == dataset &&
           (quoted ? row.entry.published : row.entry.name()) == side.name;
  });
  return found == rows.end() ? nullptr : &*found;
}

void test_against_ours(Judgement& judgement, const TableRow& a, const TableRow& b) {
  const Measure what = judgement.claim->measure;
  judgement.reference = measure(b, what);
  judgement.comparison.test = what == Measure::error
                                  ? compare(series_of(a), series_of(b)).test
                                  : welch_test(judgement.ours, judgement.reference);
}

void test_against_published(Judgement& judgement, const TableRow& a, const Published& b) {
  const Measure what = judgement.claim->measure;
  TTest& test = judgement.comparison.test;
  test = compare(series_of(a), b).test;
  // A count of 1 stands for a mean whose spread is not known.
  judgement.reference = {b.deviation ? b.runs.value_or(1) : 1, b.mean, b.deviation.value_or(0)};
  if (what != Measure::error) {
    judgement.reference = {1, b.figures.at(what == Measure::hidden ? "hidden" : "inputs")};
    const std::string single_run = b.runs == 1U ? test.undefined : "";
    test = one_sample_test(judgement.ours, judgement.reference.mean);
    if (!single_run.empty()) test.undefined = single_run;
  }
  if (b.runs == 1U) judgement.verdict = Verdict::not_testable;
}

/// Leaves the verdict inconclusive if there is a test to decide it.
Judgement gather(const Claim& claim, const std::string& dataset, const TableRows& rows) {
  Judgement judgement{.claim = &claim, .comparison = {dataset, claim.a, claim.b.name}};
  const TableRow* const a = find_row(rows, dataset, {Reference::Kind::ours, claim.a});
  const bool baseline = claim.b.kind == Reference::Kind::largest_class;
  const TableRow* const b = baseline ? a : find_row(rows, dataset, claim.b);
  std::string& obstacle = judgement.comparison.test.undefined;
  if (claim.b.kind == Reference::Kind::none) {
    obstacle = claim.b.name;
  } else if (a == nullptr || b == nullptr) {
    obstacle = "it was not run";
  } else if (a->on_stand_in() || b->on_stand_in()) {
    obstacle = "it needs PROBEN1's files";
  } else {
    judgement.verdict = Verdict::inconclusive;
    judgement.ours = measure(*a, claim.measure);
    if (claim.b.kind == Reference::Kind::published && b->published) {
      test_against_published(judgement, *a, *b->published);
    } else {
      test_against_ours(judgement, *a, baseline ? always_largest_class(*b) : *b);
    }
  }
  return judgement;
}

Verdict decide(const Judgement& judgement) {
  const Comparison& comparison = judgement.comparison;
  const TTest& test = comparison.test;
  const double difference = test.difference.value_or(0);
  const bool quoted = judgement.claim->b.kind == Reference::Kind::published;
  const bool settled = !test.defined() && test.difference &&
                       judgement.ours.count >= runs_that_settle &&
                       (quoted || judgement.reference.count >= runs_that_settle);
  if (!test.defined() && !settled) return Verdict::inconclusive;

  const bool differs = settled ? difference != 0 : comparison.significant();
  const bool within =
      settled ? std::abs(difference) < default_margin : comparison.equivalent(default_margin);
  const auto [low, high] = settled ? std::pair(difference, difference) : test.interval();
  const bool beyond = differs && (low > default_margin || high < -default_margin);
  const bool below = differs && difference < 0;
  const bool above = differs && difference > 0;

  const auto verdict = [](bool holds, bool fails) {
    if (fails) return Verdict::not_reproduced;
    return holds ? Verdict::reproduced : Verdict::inconclusive;
  };
  switch (judgement.claim->relation) {
    case Relation::similar:
      return verdict(within, beyond);
    case Relation::lower:
      return verdict(below, above || (settled && !below));
    case Relation::much_lower:
      return verdict(below && beyond, above || within);
    case Relation::not_lower:
      return verdict(above || within, below);
  }
  return Verdict::inconclusive;
}

}  // namespace

std::vector<Judgement> judge(std::span<const Paper> papers, const TableRows& rows) {
  std::vector<Judgement> judgements;
  std::vector<Comparison> comparisons;
  for (const Paper& paper : papers) {
    for (const Claim& claim : paper.claims) {
      for (const std::string& dataset : claim.datasets) {
        judgements.emplace_back(gather(claim, dataset, rows)).paper = &paper;
        comparisons.push_back(judgements.back().comparison);
      }
    }
  }
  adjust(comparisons);
  for (std::size_t index = 0; index < judgements.size(); ++index) {
    Judgement& judgement = judgements[index];
    judgement.comparison = comparisons[index];
    if (judgement.verdict != Verdict::not_testable) judgement.verdict = decide(judgement);
  }
  return judgements;
}

}  // namespace skerry
