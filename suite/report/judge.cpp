#include "report/judge.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "report/decision.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {
namespace {

using enum Reference::Kind;

template <class Fits>
const TableRow* find_row(const TableRows& rows, const std::string& dataset, Fits fits) {
  const auto found = std::ranges::find_if(
      rows, [&](const TableRow& row) { return row.entry.dataset == dataset && fits(row); });
  return found == rows.end() ? nullptr : &*found;
}

Series always_largest_class(TableRow row, const std::string& name) {
  for (RunRecord& run : row.runs) run.test_errors = run.largest_class_errors;
  Series series = row.series();
  series.name = name;
  return series;
}

/// The spread of a count grows with the square root of its mean, so a larger mean gets more than
/// ours.
double borrowed_deviation(const Summary& own, double mean) {
  return own.mean == 0 ? 0 : own.deviation * std::sqrt(std::max(mean / own.mean, 1.0));
}

/// A published mean is never taken as exact: if it has no deviation, it borrows ours.
Trial against_published(const Series& own, const Published& figure, const std::string& measure,
                        Splits reading) {
  PublishedError theirs = figure;
  const bool has_deviation = measure == "error" && figure.deviation;
  if (measure != "error") theirs.mean = figure.figures.at(measure);
  if (!has_deviation) theirs.deviation = borrowed_deviation(own.values(), theirs.mean);
  theirs.runs = figure.runs.value_or(assumed_runs(reading));
  Comparison comparison = compare(own, theirs);
  comparison.b = "published";
  // Only what the paper gives may be shown as published.
  if (!has_deviation) comparison.of_b = {1, theirs.mean};
  return {reading, comparison, figure.runs == 1U ? Verdict::not_testable : Verdict::inconclusive};
}

/// Leaves a trial inconclusive if there is a test to decide it.
void add_reading(Judgement& judgement, Splits reading, const TableRows& rows) {
  const Claim& claim = *judgement.claim;
  const auto ran = [&](auto fits) {
    return find_row(rows, judgement.dataset, [&](const TableRow& row) {
      return !row.runs.empty() && row.splits() == reading && fits(row.entry);
    });
  };
  const auto named = [&](const std::string& name) {
    return ran([&](const Entry& entry) { return entry.name() == name; });
  };
  const auto untestable = [&](const std::string& reason) {
    judgement.readings.push_back({reading, {.test = {.undefined = reason}}});
  };
  if (claim.b.kind == none) return untestable(claim.b.name);
  const TableRow* const a = named(claim.a);
  const TableRow* b = claim.b.kind == ours ? named(claim.b.name) : a;
  if (claim.b.kind == published) {
    b = find_row(rows, judgement.dataset, [&](const TableRow& row) {
      return row.published && row.entry.published == claim.b.name;
    });
  }
  if (a == nullptr || b == nullptr) return untestable(not_run_reason);
  judgement.needs_proben1 = a->on_stand_in() || b->on_stand_in();
  if (judgement.needs_proben1) return untestable("it needs PROBEN1's files");

  const Series own = a->series({claim.measure});
  const auto against = [&](const Series& other) {
    return Trial{reading, compare(own, other), Verdict::inconclusive};
  };
  if (claim.b.kind != published || !b->published) {
    judgement.readings.push_back(against(claim.b.kind == ours
                                             ? b->series({claim.measure})
                                             : always_largest_class(*b, claim.b.name)));
    return;
  }
  judgement.readings.push_back(against_published(own, *b->published, claim.measure, reading));
  const TableRow* const rival = ran([&](const Entry& entry) {
    return entry.name() != claim.a &&
           (entry.published == claim.b.name || entry.reading_of == claim.b.name);
  });
  if (rival != nullptr) judgement.head_to_head.push_back(against(rival->series({claim.measure})));
}

Verdict agreement(std::span<const Trial> readings) {
  const auto agreeing = std::ranges::count(readings, readings.front().verdict, &Trial::verdict);
  return agreeing == std::ssize(readings) ? readings.front().verdict : Verdict::inconclusive;
}

void decide_all(std::vector<Judgement>& judgements, std::vector<Trial> Judgement::*list) {
  std::vector<Question> questions;
  for (Judgement& judgement : judgements) {
    for (Trial& trial : judgement.*list) questions.push_back({judgement.claim->relation, &trial});
  }
  decide(questions);
}

}  // namespace

const char* verdict_name(Verdict verdict) {
  constexpr std::array names = {"reproduced", "not reproduced", "inconclusive", "not testable"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::vector<Judgement> judge(std::span<const Paper> papers, const TableRows& rows) {
  std::vector<Judgement> judgements;
  for (const Paper& paper : papers) {
    for (const Claim& claim : paper.claims) {
      for (const auto& [dataset, readings] : claim.cases) {
        Judgement& judgement = judgements.emplace_back(Judgement{&paper, &claim, dataset});
        judgement.depends_on_mu = claim.b.kind != none && find_method(claim.a).defaults.has("mu");
        for (const Splits reading : readings) add_reading(judgement, reading, rows);
      }
    }
  }
  decide_all(judgements, &Judgement::readings);
  decide_all(judgements, &Judgement::head_to_head);
  for (Judgement& judgement : judgements) judgement.verdict = agreement(judgement.readings);
  return judgements;
}

}  // namespace skerry
