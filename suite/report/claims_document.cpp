#include "report/claims_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/comparison_document.hpp"

namespace skerry {
namespace {

constexpr const char* reading_caution =
    "Agreement with the island-DE paper is not independent confirmation. That paper leaves many "
    "choices open, and our reading was picked among about 14 by its closeness to the published "
    "test errors, and its stopping rule by the published sizes. It also gives no strength μ for "
    "weight decay and elimination. Ours barely acts, so a verdict \"at our μ\" says little about "
    "the paper; the table of error against μ shows which strength would explain it.";

constexpr const char* verdict_rules =
    "Figures are test errors in percent, unless the claim is about inputs or neurons. A difference "
    "is ours minus the reference. Where a paper leaves its protocol open, the claim has a line for "
    "each reading, under which it holds, fails or stays open, and it has a verdict only if they "
    "agree. Runs on resampled splits share their rows, and every test allows for that on both "
    "sides (Nadeau and Bengio). A published mean without a deviation borrows ours, and one without "
    "a count stands for 300 folds or 10 runs. On diabetes and thyroid, that leaves the published "
    "side alone too uncertain for any number of our runs to show equivalence. A head-to-head line "
    "is against our own runs of the rival, and decides nothing. Each p is after Holm's correction "
    "across all tests of its kind, but the intervals are not corrected, so a line can stay open "
    "though its interval is clear of zero. docs/tables.md has the rules.";

std::string reading_name(Splits reading) {
  constexpr std::array names = {"PROBEN1's", "10-fold", "50/25/25", "90/10", "in order"};
  return names.at(static_cast<std::size_t>(reading));
}

std::string evidence(const Trial& trial, Relation relation) {
  const TTest& test = trial.comparison.test;
  if (!trial.p_difference) return test.undefined;
  constexpr std::array outcomes = {"holds", "fails", "open"};
  std::string text = outcomes.at(static_cast<std::size_t>(trial.verdict));
  if (!test.defined()) return fmt::format("{}: {}", text, test.undefined);
  // The test that decided or, if none did, the one that came nearest.
  const bool by_margin =
      trial.p_difference >= significance_level && trial.p_margin.value_or(2) <= trial.p_difference;
  constexpr std::array differences = {"a gap over 1 point", "a difference",
                                      "a gain other than 1 point", "a gain"};
  const char* const margin = relation == Relation::similar ? "equivalence" : "a gain under 1 point";
  return fmt::format("{}: {} is {}shown (p {})", text,
                     by_margin ? margin : differences.at(static_cast<std::size_t>(relation)),
                     trial.verdict == Verdict::inconclusive ? "not " : "",
                     p_text((by_margin ? trial.p_margin : trial.p_difference).value_or(1)));
}

std::string verdict_text(const Judgement& judgement) {
  const bool qualified = judgement.depends_on_mu && judgement.verdict != Verdict::not_testable;
  return fmt::format("{}{}", verdict_name(judgement.verdict), qualified ? " at our μ" : "");
}

Grid claims_grid(const Paper& paper, std::span<const Judgement> judgements) {
  Grid grid{.header = {"claim", "data", "verdict", "splits", "ours", "reference",
                       "difference (95% interval)", "test"},
            .caption = "The claims of " + paper.title};
  std::string previous;
  for (const Judgement& judgement : judgements) {
    if (judgement.paper != &paper) continue;
    const Claim& claim = *judgement.claim;
    std::array<std::string, 3> lead = {claim.text == previous ? "" : claim.text, judgement.dataset,
                                       verdict_text(judgement)};
    const auto add = [&](const Trial& trial, std::string_view kind) {
      const Comparison& pair = trial.comparison;
      const bool compared = pair.of_b.count > 0;
      grid.rows.push_back(
          {lead[0], lead[1], lead[2],
           claim.a.empty() ? "" : fmt::format("{}{}", reading_name(trial.reading), kind),
           mean_and_deviation(pair.of_a),
           compared ? fmt::format("{}, {}", mean_and_deviation(pair.of_b), pair.b) : "",
           difference_and_interval(pair), evidence(trial, claim.relation)});
      lead = {};
    };
    for (const Trial& trial : judgement.readings) add(trial, "");
    for (const Trial& trial : judgement.head_to_head) add(trial, ", head to head");
    previous = claim.text;
  }
  return grid;
}

}  // namespace

Document describe_claims(std::span<const Judgement> judgements) {
  Document document{{Paragraph{reading_caution}, Paragraph{verdict_rules}}};
  for (const Paper& paper : both_papers()) {
    document.add(Heading{paper.title, 3}).add(claims_grid(paper, judgements));
  }
  return document;
}

Grid verdict_figures(std::span<const Judgement> judgements, std::span<const Provenance> made_by) {
  constexpr std::array relations = {"similar", "lower", "much_lower", "not_lower"};
  Grid grid{{"claim", "dataset", "verdict", "depends_on_mu", "splits", "head_to_head", "relation",
             "measure", "a", "b", "published", "outcome", "difference", "p_difference", "p_margin",
             "commit"}};
  const auto number = [](std::optional<double> value) {
    return value ? fmt::to_string(*value) : "";
  };
  for (const Judgement& judgement : judgements) {
    const Claim& claim = *judgement.claim;
    for (const auto* trials : {&judgement.readings, &judgement.head_to_head}) {
      for (const Trial& trial : *trials) {
        grid.rows.push_back(
            {claim.text, judgement.dataset, verdict_name(judgement.verdict),
             judgement.depends_on_mu ? "1" : "0",
             claim.a.empty() ? "" : reading_name(trial.reading),
             trials == &judgement.readings ? "0" : "1",
             relations.at(static_cast<std::size_t>(claim.relation)), claim.measure, claim.a,
             trial.comparison.b, claim.b.kind == Reference::Kind::published ? claim.b.name : "",
             verdict_name(trial.verdict), number(trial.comparison.test.difference),
             number(trial.p_difference), number(trial.p_margin), commits_of(made_by)});
      }
    }
  }
  return grid;
}

}  // namespace skerry
