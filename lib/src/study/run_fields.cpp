// A run's cells, as figures and as the text of runs.csv.

#include "study/run_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "csv/csv_writer.hpp"

namespace skerry {
namespace {

std::string written(const std::vector<std::size_t>& list) {
  return fmt::format("{}", fmt::join(list, " "));
}
std::string written(bool value) {
  return value ? "1" : "0";
}
/// A network that overflowed has no RMSE, and its errors still count.
std::string written(double value) {
  return std::isfinite(value) ? fmt::to_string(value) : "";
}
std::string written(const std::optional<double>& value) {
  return written(value.value_or(NAN));
}
std::string written(const auto& value) {
  return fmt::to_string(value);
}

}  // namespace

std::optional<double> figure_of(const RunRecord& run, std::string_view column) {
  const auto field = std::ranges::find(run_fields, column, &RunField::name);
  if (field == run_fields.end() || field->is_blank_for(run.task)) return std::nullopt;
  const auto number = [&]<class Value>(Value RunRecord::*member) -> std::optional<double> {
    if constexpr (std::is_constructible_v<std::optional<double>, Value>) return run.*member;
    return std::nullopt;
  };
  return std::visit(number, field->member);
}

std::vector<std::string> figure_columns(TaskKind task) {
  std::vector<std::string> names;
  for (const RunField& field : run_fields) {
    const bool may_be_unset =
        std::holds_alternative<std::optional<double> RunRecord::*>(field.member);
    if (!field.is_blank_for(task) && (may_be_unset || figure_of({.task = task}, field.name)))
      names.emplace_back(field.name);
  }
  return names;
}

std::string runs_header() {
  std::array<std::string, run_fields.size()> names;
  std::ranges::transform(run_fields, names.begin(), &RunField::name);
  return csv_row(names);
}

std::string runs_lines(std::span<const RunRecord> runs) {
  std::string lines;
  std::array<std::string, run_fields.size()> cells;
  for (const RunRecord& run : runs) {
    std::ranges::transform(run_fields, cells.begin(), [&](const RunField& field) {
      if (field.is_blank_for(run.task)) return std::string();
      return std::visit([&](auto member) { return written(run.*member); }, field.member);
    });
    lines += csv_row(cells, Formulas::escape);
  }
  return lines;
}

}  // namespace skerry
