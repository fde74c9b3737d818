#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/comparison_document.hpp"
#include "report/claims.hpp"

namespace skerry {
namespace {

/// In the order of Verdict.
constexpr std::array verdict_names = {"reproduced", "not reproduced", "inconclusive",
                                      "not testable"};

constexpr const char* reading_caution =
    "Agreement with the island-DE paper is not independent confirmation. That paper leaves many "
    "choices open, and our reading was picked among about 14 by its closeness to the published "
    "test errors, and its stopping rule by the published sizes. It also gives no strengths for "
    "weight decay and elimination, so those verdicts "
    "hold for the strengths that we chose by validation cost.";

constexpr const char* verdict_rules =
    "Figures are test errors in percent, unless the claim is about inputs or neurons. A difference "
    "is ours minus the reference. Two errors match if two one-sided tests (TOST) put them within 1 "
    "point of each other, and fail to match if they differ and the whole interval lies further "
    "out. They differ if Holm's p, taken across all claims, is below 0.05. A claim is inconclusive "
    "where the runs show neither it nor its opposite.";

std::string evidence(const Comparison& comparison, Relation relation) {
  const TTest& test = comparison.test;
  if (!test.defined()) return test.undefined;
  std::string text = fmt::format("{}: Holm's p {}", test.name, p_text(comparison.p_holm));
  if (relation != Relation::lower) {
    text += fmt::format(", TOST {}", p_text(test.equivalence_p(default_margin)));
  }
  return text;
}

std::string reference_text(const Judgement& judgement) {
  if (judgement.reference.count == 0) return "";
  const Reference& b = judgement.claim->b;
  return fmt::format("{} ({})", mean_and_deviation(judgement.reference),
                     b.kind == Reference::Kind::published ? "published" : b.name);
}

Grid claims_grid(const Paper& paper, const std::vector<Judgement>& judgements) {
  Grid grid{{"claim", "data", "verdict", "ours", "reference", "difference (95% interval)", "test"}};
  std::string previous;
  for (const Judgement& judgement : judgements) {
    if (judgement.paper != &paper) continue;
    const Claim& claim = *judgement.claim;
    grid.rows.push_back({claim.text == previous ? "" : claim.text, judgement.comparison.dataset,
                         verdict_names.at(static_cast<std::size_t>(judgement.verdict)),
                         mean_and_deviation(judgement.ours), reference_text(judgement),
                         difference_and_interval(judgement.comparison.test),
                         evidence(judgement.comparison, claim.relation)});
    previous = claim.text;
  }
  return grid;
}

Grid tally(const std::vector<Judgement>& judgements) {
  Grid grid{{"claims of"}};
  grid.header.insert(grid.header.end(), verdict_names.begin(), verdict_names.end());
  for (const Paper& paper : both_papers()) {
    std::array<std::size_t, verdict_names.size()> counts{};
    for (const Judgement& judgement : judgements) {
      if (judgement.paper == &paper) ++counts.at(static_cast<std::size_t>(judgement.verdict));
    }
    auto& row = grid.rows.emplace_back(1, paper.title);
    for (const std::size_t count : counts) row.push_back(fmt::to_string(count));
  }
  return grid;
}

Bullets failures(const std::vector<Judgement>& judgements) {
  Bullets list;
  for (const Judgement& judgement : judgements) {
    if (judgement.verdict != Verdict::not_reproduced) continue;
    list.items.push_back(fmt::format(
        "{}, on {}: {} against {}.", judgement.claim->text, judgement.comparison.dataset,
        mean_and_deviation(judgement.ours), reference_text(judgement)));
  }
  return list;
}

}  // namespace

Document describe_claims(const TableRows& rows) {
  const std::vector<Judgement> judgements = judge(both_papers(), rows);
  Document document{{tally(judgements), Paragraph{reading_caution}}};
  if (const Bullets failed = failures(judgements); !failed.items.empty()) {
    document.add(Paragraph{"These claims were not reproduced:"}).add(failed);
  }
  for (const Paper& paper : both_papers()) {
    document.add(Heading{paper.title, 3}).add(claims_grid(paper, judgements));
  }
  return document.add(Paragraph{verdict_rules});
}

}  // namespace skerry
