#include "report/rivals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "harness/comparison_document.hpp"
#include "harness/table.hpp"
#include "skerry/study/scores.hpp"

namespace skerry {
namespace {

/// Another tool's run need not give its protocol or seed.
bool same_splits(const RunRecord& theirs, const RunRecord& ours) {
  return theirs.dataset == ours.dataset &&
         (theirs.protocol.empty() || theirs.protocol == ours.protocol) &&
         (theirs.seed == 0 || theirs.seed == ours.seed);
}

/// Each series' mean size. Trees have no weights, and a file may lack the column. It is then 0.
class Sizes {
 public:
  explicit Sizes(std::span<const RunRecord> runs) {
    for (const RunRecord& run : runs)
      weights_[key(run)].push_back(static_cast<double>(run.weights));
  }
  double of(const Series& series) const { return summarize(weights_.at(key(series))).mean; }

 private:
  using Key = std::array<std::string, 4>;
  static Key key(const auto& one) { return {one.dataset, one.method, one.settings, one.protocol}; }

  std::map<Key, std::vector<double>> weights_;
};

std::string weights_text(double weights) {
  return weights == 0 ? "" : fmt::format("{:.0f}", weights);
}

std::vector<std::string> figures(const Series& series, const Summary& error, const Sizes& sizes) {
  return {series.dataset, series.name, fmt::to_string(error.count), mean_and_deviation(error),
          weights_text(sizes.of(series))};
}

/// Each method's means over the datasets, if there are several and every method ran on them all.
Document means(const std::vector<Series>& all, const Sizes& sizes) {
  std::map<std::string, std::vector<const Series*>> by_name;
  std::set<std::string> datasets;
  for (const Series& series : all) {
    by_name[series.name].push_back(&series);
    datasets.insert(series.dataset);
  }
  if (datasets.size() < 2 || all.size() != by_name.size() * datasets.size()) return {};
  Grid grid{{fmt::format("over the {} datasets", datasets.size()), "mean test error %",
             "geometric mean of weights"}};
  grid.caption = "The means over the datasets";
  for (const auto& [name, own] : by_name) {
    double error = 0;
    double log_weights = 0;
    for (const Series* series : own) {
      error += series->error_percent().mean / static_cast<double>(own.size());
      log_weights += std::log(sizes.of(*series)) / static_cast<double>(own.size());
    }
    grid.rows.push_back({name, fmt::format("{:.2f}", error), weights_text(std::exp(log_weights))});
  }
  return {{grid}};
}

Document losses(const std::string& method, const std::vector<Comparison>& pairs) {
  Bullets list;
  for (const Comparison& pair : pairs) {
    const double gap = printed_difference(pair);
    if (gap <= 0) continue;
    list.items.push_back(fmt::format("On {}, {} is {:.2f} points better, which is {}significant.",
                                     pair.dataset, pair.b, gap, pair.significant() ? "" : "not "));
  }
  return {{Paragraph{fmt::format("The mean error of {} is the higher one in {} of {} comparisons.",
                                 method, list.items.size(), pairs.size())},
           list}};
}

}  // namespace

std::vector<RunRecord> read_all(std::span<const std::string> files) {
  std::vector<RunRecord> runs;
  for (const std::string& file : files) {
    std::ranges::move(read_runs(file).runs, std::back_inserter(runs));
  }
  return runs;
}

std::vector<RunRecord> read_rivals(std::span<const std::string> files,
                                   std::span<const RunRecord> ours) {
  std::vector<RunRecord> theirs;
  std::ranges::copy_if(read_all(files), std::back_inserter(theirs), [&](const RunRecord& run) {
    return std::ranges::any_of(ours, [&](const RunRecord& own) { return same_splits(run, own); });
  });
  std::vector<RunRecord> runs;
  std::ranges::copy_if(ours, std::back_inserter(runs), [&](const RunRecord& run) {
    return run.method == flagship_method &&
           std::ranges::any_of(theirs, [&](const RunRecord& other) {
             return other.dataset == run.dataset && other.repeat == run.repeat;
           });
  });
  std::ranges::move(theirs, std::back_inserter(runs));
  return runs;
}

Document describe_rivals(std::span<const RunRecord> runs, const std::string& method) {
  const Grouping grouping = group_scores(scores_of(runs));
  Grid grid{{"dataset", "method", "runs", "test error %", "weights", method + " on those runs",
             method + " minus it (95% interval)", "Holm's p", "verdict"}};
  grid.caption = method + " against each other method";
  std::vector<Comparison> pairs;
  std::vector<std::size_t> rows_of_pairs;
  const Sizes sizes(runs);
  std::vector<bool> shown(grouping.series.size());
  for (const std::vector<std::size_t>& own : by_dataset(grouping.series)) {
    for (const std::size_t index : own) {
      const Series& ours = grouping.series[index];
      if (shown[index] || ours.method != method) continue;
      grid.rows.push_back(figures(ours, ours.error_percent(), sizes));
      for (const std::size_t other : own) {
        const Series& rival = grouping.series[other];
        if (other == index || !ours.comparable(rival)) continue;
        shown[other] = true;
        const Comparison& pair = pairs.emplace_back(compare(ours, rival));
        const bool compared = pair.test.difference.has_value();
        rows_of_pairs.push_back(grid.rows.size());
        grid.rows.push_back(figures(rival, compared ? pair.of_b : rival.error_percent(), sizes));
        grid.rows.back().push_back(
            pair.of_a.count < ours.runs.size() ? mean_and_deviation(pair.of_a) : "");
      }
    }
  }
  if (pairs.empty())
    return {{Paragraph{"No other method ran on the same splits as " + method + "."}}};

  adjust(pairs);
  auto position = rows_of_pairs.begin();
  for (const Comparison& pair : pairs) {
    std::vector<std::string>& row = grid.rows[*position++];
    row.insert(row.end(), {difference_and_interval(pair),
                           pair.test.defined() ? p_text(pair.p_holm) : "", pair.verdict()});
  }
  for (std::vector<std::string>& row : grid.rows) row.resize(grid.header.size());
  grid.drop_empty_columns();
  return losses(method, pairs)
      .add(grid)
      .append(means(grouping.series, sizes))
      .add(Bullets{grouping.problems});
}

}  // namespace skerry
