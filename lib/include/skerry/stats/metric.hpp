#pragma once

#include <string>
#include <string_view>

namespace skerry {

/// Errors this many percentage points apart, or fewer, count as equivalent.
inline constexpr double default_margin = 1;

/// The figure of a run that is compared.
struct Metric {
  /// `error`, or a column of the run file.
  std::string column = "error";
  bool higher_is_better = false;
  /// Differences up to this count as equivalent. With 0 none does.
  double margin = default_margin;

  bool is_error() const { return column == "error"; }
  bool is_percent() const { return is_error() || column.ends_with("_percent"); }
  /// As the heading of a column.
  std::string heading() const { return is_error() ? "test error %" : column; }
};

/// Takes a column's name, with hyphens or spaces for its underscores, or `balanced-error`, `size`
/// or `time`. Only percentages and the AUC have a margin by default, since no other scale is known.
Metric metric_named(std::string_view name);

}  // namespace skerry
