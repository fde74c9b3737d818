#include "report/decision.hpp"

#include <algorithm>
#include <map>

namespace skerry {
namespace {

/// No t-test applies to a result that never varies. After this many runs it is taken as it stands.
constexpr std::size_t runs_that_settle = 10;

bool is_settled(const Comparison& comparison) {
  return !comparison.test.defined() && comparison.test.difference &&
         comparison.of_a.count >= runs_that_settle &&
         (comparison.b == "published" || comparison.of_b.count >= runs_that_settle);
}

/// One-sided p-values, which are 0 or 1 for a settled result.
struct Tails {
  const TTest& test;

  double above(double bound) const {
    return test.defined() ? test.p_above(bound) : static_cast<double>(test.difference < bound);
  }
  double below(double bound) const {
    return test.defined() ? test.p_below(bound) : static_cast<double>(test.difference >= bound);
  }
};

/// Each p is small if what it names is clear. A test of a difference is two-sided, so it counts
/// twice its tail.
struct Evidence {
  double difference_for = 1;
  double difference_against = 1;
  std::optional<double> margin_for;
};

Evidence weigh(Relation relation, Tails tails) {
  constexpr double margin = default_margin;
  switch (relation) {
    case Relation::similar:
      return {1, 2 * std::min(tails.below(-margin), tails.above(margin)),
              std::max(tails.above(-margin), tails.below(margin))};
    case Relation::lower:
      return {2 * tails.below(0), 2 * tails.above(0)};
    case Relation::much_lower:
      return {2 * tails.below(-margin), 2 * tails.above(-margin)};
    case Relation::not_lower:
      return {1, 2 * tails.below(0), tails.above(-margin)};
  }
  return {};
}

void apply_holm(const std::vector<double*>& family) {
  std::vector<double> p_values(family.size());
  std::ranges::transform(family, p_values.begin(), [](const double* p) { return *p; });
  const std::vector<double> adjusted = holm(p_values);
  for (std::size_t at = 0; at < family.size(); ++at) *family[at] = adjusted[at];
}

}  // namespace

void decide(std::span<const Question> questions) {
  std::vector<std::pair<Trial*, bool>> tested;
  std::map<Relation, std::vector<double*>> differences;
  std::map<Relation, std::vector<double*>> margins;
  for (const auto& [relation, trial] : questions) {
    const Comparison& comparison = trial->comparison;
    if (trial->verdict == Verdict::not_testable) continue;
    if (!comparison.test.defined() && !is_settled(comparison)) continue;
    const Evidence evidence = weigh(relation, {comparison.test});
    differences[relation].push_back(&trial->p_difference.emplace(
        std::min({evidence.difference_for, evidence.difference_against, 1.0})));
    if (evidence.margin_for)
      margins[relation].push_back(&trial->p_margin.emplace(*evidence.margin_for));
    tested.emplace_back(trial, evidence.difference_for < evidence.difference_against);
  }
  for (const auto& [relation, family] : differences) apply_holm(family);
  for (const auto& [relation, family] : margins) apply_holm(family);

  for (const auto& [trial, supports] : tested) {
    if (trial->p_difference < significance_level) {
      trial->verdict = supports ? Verdict::reproduced : Verdict::not_reproduced;
    } else if (trial->p_margin.value_or(1) < significance_level) {
      trial->verdict = Verdict::reproduced;
    }
  }
}

}  // namespace skerry
