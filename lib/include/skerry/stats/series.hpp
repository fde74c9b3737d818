#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "skerry/data/table.hpp"
#include "skerry/stats/t_test.hpp"

namespace skerry {

/// Errors this many percentage points apart, or fewer, count as equivalent.
inline constexpr double default_margin = 1;
/// So do a regression's errors that differ by at most this share of the lower one.
inline constexpr double default_relative_margin = 0.02;

/// The figure of a run that is compared.
struct Metric {
  /// `error`, or a column of the run file.
  std::string column = "error";
  bool higher_is_better = false;
  /// Differences up to this count as equivalent. With 0 none does.
  double margin = default_margin;
  /// Whether the margin is a share of the smaller of the two means that are compared.
  bool relative_margin = false;
  /// Such figures have another scale on each dataset, so across datasets only their ratios count.
  bool in_target_units = false;

  bool is_error() const { return column == "error"; }
  bool is_percent() const { return is_error() || column.ends_with("_percent"); }
  /// As the heading of a column.
  std::string heading() const { return is_error() ? "test error %" : column; }
};

/// Takes a column's name, with hyphens or spaces for its underscores, or `balanced-error`, `size`
/// or `time`. An empty name is the task's own metric: the error or the RMSE. Only percentages, the
/// AUC, R² and errors in the target's units have a margin by default, since no other scale is
/// known.
Metric metric_named(std::string_view name, TaskKind task = TaskKind::classification);

/// What the statistics need of one run. Other tools may give no settings, protocol or seed.
struct Score {
  std::string dataset;
  std::string method;
  std::string settings;
  std::string protocol;
  std::optional<std::uint64_t> seed;
  std::size_t repeat = 0;
  std::size_t fold = 0;
  std::size_t train_rows = 0;
  std::size_t test_rows = 0;
  std::size_t test_errors = 0;
  /// If set, it is compared in place of the error: a size, for instance.
  std::optional<double> figure;
  /// 0 if it is not known.
  std::uint64_t evaluations = 0;

  double error_percent() const {
    return 100 * static_cast<double>(test_errors) / static_cast<double>(test_rows);
  }
  double value() const { return figure.value_or(error_percent()); }
  bool operator==(const Score&) const = default;
};

/// Runs are paired by this. It holds the seed only where one repeat and fold has several.
struct SplitKey {
  std::optional<std::uint64_t> seed;
  std::size_t repeat = 0;
  std::size_t fold = 0;

  std::string text() const;
  bool operator<(const SplitKey& other) const {
    return std::tie(seed, repeat, fold) < std::tie(other.seed, other.repeat, other.fold);
  }
};

/// The runs of one method with one set of settings, on one dataset under one protocol.
struct Series {
  std::string dataset;
  std::string method;
  std::string settings;
  std::string protocol;
  /// The method, and where that is not unique on the dataset, the settings that set it apart.
  std::string name;
  std::map<SplitKey, Score> runs;

  Summary error_percent() const;
  /// Of Score::value.
  Summary values() const;
  double mean_evaluations() const;
  /// Whether both are on one dataset and their protocols, as far as they are known, agree.
  bool comparable(const Series& other) const;
};

/// For each dataset, in the order of their first series, where its series stand.
std::vector<std::vector<std::size_t>> by_dataset(std::span<const Series> all);

struct Grouping {
  /// In the order of their first runs.
  std::vector<Series> series;
  /// A sentence for each run that is missing or doubled. To have made fewer repeats than another
  /// series, each of them whole, is no problem.
  std::vector<std::string> problems;
};

/// A doubled run counts once if its copies agree, and not at all if they differ.
Grouping group_scores(std::span<const Score> scores);

}  // namespace skerry
