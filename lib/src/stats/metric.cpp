#include "skerry/stats/series.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace skerry {

Metric metric_named(std::string_view name) {
  static const std::map<std::string, std::string> aliases = {
      {"error_percent", "error"},
      {"balanced_error", "balanced_error_percent"},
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
  metric.higher_is_better = metric.column == "auc";
  if (!metric.is_percent()) metric.margin = metric.column == "auc" ? default_margin / 100 : 0;
  return metric;
}

}  // namespace skerry
