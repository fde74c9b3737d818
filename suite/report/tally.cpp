// The report's first screen.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/claims_document.hpp"

namespace skerry {
namespace {

Grid tally(std::span<const Judgement> judgements) {
  Grid grid{.header = {"claims of"}, .caption = "The verdicts on the papers' claims"};
  std::array<std::size_t, 4> counts{};
  for (std::size_t at = 0; at < counts.size(); ++at)
    grid.header.emplace_back(verdict_name(static_cast<Verdict>(at)));
  for (const Paper& paper : both_papers()) {
    for (const bool apart : {false, true}) {
      counts = {};
      for (const Judgement& judgement : judgements) {
        if (judgement.paper == &paper && judgement.depends_on_mu == apart)
          ++counts.at(static_cast<std::size_t>(judgement.verdict));
      }
      if (std::ranges::max(counts) == 0) continue;
      auto& row = grid.rows.emplace_back(1, paper.title + (apart ? ", at our μ" : ""));
      for (const std::size_t count : counts) row.push_back(fmt::to_string(count));
    }
  }
  return grid;
}

Bullets obstacles(std::span<const Judgement> judgements) {
  std::size_t without_files = 0;
  std::size_t not_run = 0;
  std::size_t unstated = 0;
  for (const Judgement& judgement : judgements) {
    const bool lacks_runs = std::ranges::any_of(judgement.readings, [](const Trial& trial) {
      return trial.comparison.test.undefined == not_run_reason;
    });
    if (judgement.needs_proben1 || lacks_runs || judgement.verdict == Verdict::not_testable)
      ++(judgement.needs_proben1 ? without_files : lacks_runs ? not_run : unstated);
  }
  Bullets list;
  const auto add = [&](std::size_t count, std::string_view what) {
    if (count > 0) list.items.push_back(fmt::format("{} claims {}", count, what));
  };
  add(without_files,
      "are not testable because PROBEN1's files are missing. Run scripts/fetch-proben1, and then "
      "scripts/reproduce again.");
  add(not_run,
      "have no verdict because a table or a protocol was not run. scripts/reproduce runs them "
      "all, unless it is given --quick.");
  add(unstated, "are not testable because the paper gives a single run, or no figure.");
  return list;
}

}  // namespace

Document describe_tally(std::span<const Judgement> judgements) {
  Bullets notes = obstacles(judgements);
  std::size_t only_as_published = 0;
  std::vector<std::size_t> runs;
  for (const Judgement& judgement : judgements) {
    const auto count = [](const std::vector<Trial>& trials, Verdict verdict) {
      return static_cast<std::size_t>(std::ranges::count(trials, verdict, &Trial::verdict));
    };
    const Comparison& first = judgement.readings.front().comparison;
    if (const std::size_t failing = count(judgement.readings, Verdict::not_reproduced);
        failing > 0) {
      notes.items.push_back(fmt::format(
          "\"{}\" fails on {}{}, with {:.2f} against {:.2f} ({}){}.", judgement.claim->text,
          judgement.dataset, judgement.depends_on_mu ? " at our μ" : "", first.of_a.mean,
          first.of_b.mean, first.b,
          failing < judgement.readings.size() ? ", but not under every reading of the protocol"
                                              : ""));
    }
    if (judgement.verdict == Verdict::reproduced &&
        count(judgement.head_to_head, Verdict::reproduced) < judgement.head_to_head.size())
      ++only_as_published;
    for (const Trial& trial : judgement.readings) runs.push_back(trial.comparison.of_a.count);
  }
  if (only_as_published > 0) {
    notes.items.push_back(
        fmt::format("{} claims hold against a rival's published figure, but do not show against "
                    "our own runs of it.",
                    only_as_published));
  }
  std::erase(runs, 0);
  if (!runs.empty()) {
    const auto [fewest, most] = std::ranges::minmax(runs);
    notes.items.push_back(fmt::format("A test has from {} to {} of our runs.", fewest, most));
  }
  notes.items.emplace_back(
      "Inconclusive means that the runs show neither the claim nor its opposite. Our reading of "
      "island DE was picked to match the paper, so agreement is no independent confirmation. That "
      "paper does not give μ, the strength of its penalties, so the verdicts that depend on ours "
      "are counted apart.");
  return {{tally(judgements), notes}};
}

}  // namespace skerry
