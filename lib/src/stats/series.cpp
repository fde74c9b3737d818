#include "skerry/stats/series.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <set>

#include "skerry/base/settings.hpp"

namespace skerry {
namespace {

std::set<std::string> assignments(const std::string& settings) {
  const std::vector<std::string> words = split_settings(settings);
  return {words.begin(), words.end()};
}

/// What the series of one dataset have between them. Each entry takes in every series that is
/// comparable with one of that protocol, so that no series has to look at each of the others.
struct Company {
  struct Namesakes {
    std::size_t count = 0;
    std::set<std::string> shared_settings;
    bool one_lacks_a_protocol = false;
  };
  std::map<std::string, Namesakes> methods;
  std::set<SplitKey> splits;
};

std::string distinct_name(const Series& series, const Company::Namesakes& namesakes) {
  std::set<std::string> distinct;
  std::ranges::set_difference(assignments(series.settings), namesakes.shared_settings,
                              std::inserter(distinct, distinct.end()));
  if (namesakes.one_lacks_a_protocol && !series.protocol.empty()) distinct.insert(series.protocol);
  if (distinct.empty()) return series.method;
  return fmt::format("{} ({})", series.method, fmt::join(distinct, " "));
}

/// Whether repeat and fold alone would mistake runs of several seeds for copies of one.
bool needs_seed(const std::vector<const Score*>& scores) {
  std::map<SplitKey, std::optional<std::uint64_t>> seeds;
  return std::ranges::any_of(scores, [&](const Score* score) {
    const SplitKey key{.repeat = score->repeat, .fold = score->fold};
    return seeds.try_emplace(key, score->seed).first->second != score->seed;
  });
}

using Copies = std::map<SplitKey, std::vector<const Score*>>;

void join(Company& company, const Series& series, const Copies& found) {
  for (const auto& [key, copies] : found) company.splits.insert(key);
  Company::Namesakes& namesakes = company.methods[series.method];
  const std::set<std::string> own = assignments(series.settings);
  if (namesakes.count++ == 0) namesakes.shared_settings = own;
  std::erase_if(namesakes.shared_settings,
                [&](const std::string& one) { return !own.contains(one); });
  namesakes.one_lacks_a_protocol |= series.protocol.empty();
}

void take_runs(Series& series, const Copies& found, std::vector<std::string>& problems) {
  for (const auto& [key, copies] : found) {
    const Score& first = *copies.front();
    const bool agree = std::ranges::all_of(copies, [&](const Score* s) { return *s == first; });
    if (agree) series.runs.emplace(key, first);
    if (copies.size() == 1) continue;
    problems.push_back(fmt::format("{}, {}: {} is doubled. Its {} copies {}.", series.dataset,
                                   series.name, key.text(), copies.size(),
                                   agree ? "agree and count once" : "differ and are left out"));
  }
}

void name_missing_runs(const Series& series, const Copies& found,
                       const std::set<SplitKey>& expected, std::vector<std::string>& problems) {
  const auto present = [&](const SplitKey& key) { return found.contains(key); };
  std::size_t last_repeat = 0;
  for (const auto& [key, copies] : found) last_repeat = std::max(last_repeat, key.repeat);
  const auto planned = [&](const SplitKey& key) {
    return present(key) || key.repeat > last_repeat;
  };
  if (std::ranges::all_of(expected, planned)) return;
  auto gap = std::find_if_not(expected.begin(), expected.end(), present);
  while (gap != expected.end()) {
    const auto end = std::find_if(gap, expected.end(), present);
    const auto length = std::distance(gap, end);
    problems.push_back(fmt::format("{}, {}: {} missing.", series.dataset, series.name,
                                   length == 1
                                       ? gap->text() + " is"
                                       : fmt::format("the {} runs from {} to {} are", length,
                                                     gap->text(), std::prev(end)->text())));
    gap = std::find_if_not(end, expected.end(), present);
  }
}

template <class Measure>
Summary summarize(const Series& series, Measure measure) {
  std::vector<double> values;
  values.reserve(series.runs.size());
  for (const auto& [key, run] : series.runs)
    values.push_back(static_cast<double>(std::invoke(measure, run)));
  return skerry::summarize(values);
}

}  // namespace

std::string SplitKey::text() const {
  return fmt::format("{}repeat {} fold {}", seed ? fmt::format("seed {} ", *seed) : "", repeat,
                     fold);
}

Summary Series::error_percent() const {
  return summarize(*this, &Score::error_percent);
}

Summary Series::values() const {
  return summarize(*this, &Score::value);
}

double Series::mean_evaluations() const {
  return summarize(*this, &Score::evaluations).mean;
}

bool Series::comparable(const Series& other) const {
  return dataset == other.dataset &&
         (protocol == other.protocol || protocol.empty() || other.protocol.empty());
}

std::vector<std::vector<std::size_t>> by_dataset(std::span<const Series> all) {
  std::vector<std::vector<std::size_t>> lists;
  std::map<std::string_view, std::size_t> places;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto [entry, fresh] = places.try_emplace(all[index].dataset, lists.size());
    if (fresh) lists.emplace_back();
    lists[entry->second].push_back(index);
  }
  return lists;
}

Grouping group_scores(std::span<const Score> scores) {
  Grouping grouping;
  std::vector<Series>& all = grouping.series;
  std::vector<std::vector<const Score*>> members;
  std::map<std::array<std::string_view, 4>, std::size_t> positions;
  for (const Score& score : scores) {
    const auto [entry, fresh] = positions.try_emplace(
        {score.dataset, score.method, score.settings, score.protocol}, all.size());
    if (fresh) {
      all.push_back({score.dataset, score.method, score.settings, score.protocol});
      members.emplace_back();
    }
    members[entry->second].push_back(&score);
  }

  std::set<std::string> keyed_by_seed;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (needs_seed(members[index])) keyed_by_seed.insert(all[index].dataset);
  }
  std::vector<Copies> found(all.size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    const bool by_seed = keyed_by_seed.contains(all[index].dataset);
    for (const Score* score : members[index]) {
      found[index][{by_seed ? score->seed : std::nullopt, score->repeat, score->fold}].push_back(
          score);
    }
  }

  for (const std::vector<std::size_t>& own : by_dataset(all)) {
    std::map<std::string, Company> by_protocol;
    for (const std::size_t index : own) {
      Series& series = all[index];
      const auto [entry, fresh] = by_protocol.try_emplace(series.protocol);
      Company& company = entry->second;
      for (auto other = own.begin(); fresh && other != own.end(); ++other) {
        if (series.comparable(all[*other])) join(company, all[*other], found[*other]);
      }
      series.name = distinct_name(series, company.methods[series.method]);
      take_runs(series, found[index], grouping.problems);
      name_missing_runs(series, found[index], company.splits, grouping.problems);
    }
  }
  return grouping;
}

}  // namespace skerry
