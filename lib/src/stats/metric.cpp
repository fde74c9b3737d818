#include "skerry/stats/series.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace skerry {

Metric metric_named(std::string_view name, TaskKind task) {
  const bool regression = task == TaskKind::regression;
  if (name.empty()) name = regression ? "rmse" : "error";
  static const std::map<std::string, std::string> aliases = {
      {"error_percent", "error"},
      {"balanced_error", "balanced_error_percent"},
      {"r²", "r2"},
      {"size", "weights"},
      {"time", "seconds"}};
  Metric metric{std::string(name)};
  for (char& letter : metric.column) {
    letter = letter == '-' || letter == ' '
                 ? '_'
                 : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  if (const auto alias = aliases.find(metric.column); alias != aliases.end())
    metric.column = alias->second;
  const std::string& column = metric.column;
  metric.higher_is_better = column == "auc" || column == "r2";
  // A classifier's train_rmse and test_rmse are of targets 0 and 1, on any dataset.
  metric.in_target_units = column == "rmse" || column == "mae" ||
                           (regression && (column.ends_with("_rmse") || column.ends_with("_mae")));
  metric.relative_margin = metric.in_target_units;
  if (metric.in_target_units) {
    metric.margin = default_relative_margin;
  } else if (!metric.is_percent()) {
    metric.margin = metric.higher_is_better ? default_margin / 100 : 0;
  }
  return metric;
}

}  // namespace skerry
