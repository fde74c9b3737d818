#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "harness/comparison_document.hpp"
#include "harness/regression_table.hpp"
#include "harness/table.hpp"
#include "skerry/base/settings.hpp"

namespace skerry {
namespace {

double largest_class_percent(const RunRecord& run) {
  return 100 * static_cast<double>(run.largest_class_errors) / static_cast<double>(run.test_rows);
}

std::ptrdiff_t constant_runs(const TableRow& row) {
  return std::ranges::count(row.runs, true, &RunRecord::constant);
}

/// A run that tested no row of a small class says nothing about that class, and a mean of such runs
/// would flatter. So the runs are then pooled, class by class.
std::string balanced_error(const TableRow& row, int decimals) {
  if (row.runs.empty()) return "";
  std::vector<std::array<double, 2>> classes;
  bool lacks_a_class = false;
  for (const RunRecord& run : row.runs) {
    const std::size_t count = std::min(run.class_test_rows.size(), run.class_test_errors.size());
    classes.resize(std::max(classes.size(), count));
    for (std::size_t label = 0; label < count; ++label) {
      classes[label][0] += static_cast<double>(run.class_test_rows[label]);
      classes[label][1] += static_cast<double>(run.class_test_errors[label]);
      lacks_a_class = lacks_a_class || run.class_test_rows[label] == 0;
    }
  }
  std::vector<double> percents;
  for (const auto& [rows, errors] : classes) {
    if (rows > 0) percents.push_back(100 * errors / rows);
  }
  const Summary summary =
      lacks_a_class ? summarize(percents) : row.summary(&RunRecord::balanced_error_percent);
  return fmt::format("{:.{}f}", summary.mean, decimals);
}

std::string published_error(const TableRow& row) {
  if (!row.published) return "";
  std::string text = row.quote("error", 2);
  if (row.published->deviation) text += fmt::format(" ± {}", row.quote("deviation", 2));
  if (row.published->runs == 1U) text += " (one run)";
  if (row.on_stand_in()) text += fmt::format(" on {}", row.entry.dataset);
  return text;
}

Grid main_grid(const TableRows& rows) {
  Grid grid{{"dataset", "method", "runs", "test error %", "published error %", "hidden",
             "published hidden", "weights", "evaluations", "balanced error %", "largest class %",
             "constant runs"}};
  for (const TableRow& row : rows) {
    const bool ran = !row.runs.empty();
    const auto mean = [&](auto measure, int decimals) {
      return ran ? fmt::format("{:.{}f}", row.summary(measure).mean, decimals) : "";
    };
    grid.rows.push_back(
        {row.dataset(), row.entry.label(), ran ? fmt::to_string(row.runs.size()) : "",
         mean_and_deviation(row.summary(&RunRecord::error_percent)), published_error(row),
         mean(&RunRecord::hidden, 2), row.quote("hidden", 2), mean(&RunRecord::weights, 0),
         mean(&RunRecord::evaluations, 0), balanced_error(row, 2), mean(largest_class_percent, 2),
         ran ? fmt::to_string(constant_runs(row)) : ""});
  }
  grid.drop_empty_columns();
  return grid;
}

constexpr const char* stand_in_note =
    "PROBEN1's files were not given (--proben1), so cancer-a, cancer-b and cancer-c are "
    "permutations of our own. Their errors are not comparable with the published ones.";

Bullets cautions(const TableRows& rows) {
  Bullets notes;
  for (const TableRow& row : rows) {
    const auto note = [&](std::ptrdiff_t count, std::string_view what) {
      if (count == 0) return;
      notes.items.push_back(fmt::format("On {}, {} of {} runs of {} {}.", row.dataset(), count,
                                        row.runs.size(), row.entry.name(), what));
    };
    note(constant_runs(row), is_regression(rows)
                                 ? "gave one answer for every row"
                                 : "ended as a constant classifier, with one answer for every row");
    note(std::ranges::count_if(
             row.runs, [](const RunRecord& run) { return run.is_regression() && !run.rmse; }),
         "overflowed and have no RMSE, so the means leave them out");
    note(std::ranges::count_if(row.runs, [](const RunRecord& run) { return run.rmse && !run.r2; }),
         "have no R², since their test rows' targets do not vary");
    note(std::ranges::count_if(row.runs, &RunRecord::capped), "stopped at a cap in the settings");
  }
  return notes;
}

std::string protocol_text(const RunRecord& run) {
  if (run.protocol == "cv") return fmt::format("repeated {}-fold cross-validation", run.folds);
  if (run.protocol == "fixed") return "the dataset's own split";
  return fmt::format("a fresh {:g}% of the rows tested in each run", 100 * run.test_share);
}

}  // namespace

Document unlike_budgets(const TableRows& rows) {
  std::vector<Spending> spending;
  for (const TableRow& row : rows)
    spending.push_back(
        {row.dataset(), row.entry.name(), row.summary(&RunRecord::evaluations).mean});
  return unlike_budgets(spending);
}

Document describe_table(const TableSpec& table, const TableRows& rows) {
  std::vector<std::string> protocols;
  for (const TableRow& row : rows) {
    if (!row.runs.empty()) add_once(protocols, protocol_text(row.runs.front()));
  }
  Document document{{Paragraph{
      fmt::format("{} Protocol: {}.", table.introduction, fmt::join(protocols, ", or "))}}};
  if (table.has_main_grid) {
    Grid grid = is_regression(rows) ? regression_grid(rows) : main_grid(rows);
    grid.caption = table.title;
    document.add(grid).add(cautions(rows));
  }
  document.append(unlike_budgets(rows));
  if (std::ranges::any_of(rows, &TableRow::on_stand_in)) document.add(Paragraph{stand_in_note});
  return document.append(table.details(rows));
}

Grid table_figures(const TableRows& rows, std::span<const Provenance> made_by) {
  if (is_regression(rows)) return regression_figures(rows, made_by);
  Grid grid{{"dataset",
             "method",
             "runs",
             "error_mean",
             "error_deviation",
             "inputs",
             "hidden",
             "weights",
             "balanced_error",
             "largest_class_error",
             "constant_runs",
             "published_dataset",
             "published_error",
             "published_deviation",
             "published_hidden",
             "evaluations",
             "auc",
             "training_cost",
             "seconds",
             "commit"}};
  for (const TableRow& row : rows) {
    const auto mean = [&](auto measure) {
      return row.runs.empty() ? "" : fmt::format("{:.4f}", row.summary(measure).mean);
    };
    const auto mean_of = [&](const char* column) {
      const Summary values = row.series({column}).values();
      return values.count == 0 ? "" : fmt::format("{:.6g}", values.mean);
    };
    const Summary error = row.summary(&RunRecord::error_percent);
    grid.rows.push_back({row.dataset(),
                         row.entry.name(),
                         fmt::to_string(error.count),
                         mean(&RunRecord::error_percent),
                         error.count > 1 ? fmt::format("{:.4f}", error.deviation) : "",
                         mean(&RunRecord::inputs),
                         mean(&RunRecord::hidden),
                         mean(&RunRecord::weights),
                         balanced_error(row, 4),
                         mean(largest_class_percent),
                         fmt::to_string(constant_runs(row)),
                         row.published ? row.entry.dataset : "",
                         row.quote("error", 2),
                         row.quote("deviation", 2),
                         row.quote("hidden", 2),
                         mean(&RunRecord::evaluations),
                         mean_of("auc"),
                         mean_of("training_cost"),
                         mean(&RunRecord::seconds),
                         row.runs.empty() ? "" : commits_of(made_by)});
  }
  return grid;
}

Bullets describe_settings(const TableRows& rows) {
  std::vector<std::string> methods;
  for (const TableRow& row : rows) {
    if (!row.runs.empty()) add_once(methods, row.entry.method);
  }
  // What some entry fixes is listed with that entry, and the rest once for the method.
  Bullets settings;
  Bullets fixed;
  for (const std::string& method : methods) {
    std::vector<std::string> shared;
    for (const TableRow& row : rows) {
      const Entry& entry = row.entry;
      if (entry.method != method) continue;
      for (const std::string& setting : split_settings(row.runs.front().settings)) {
        if (std::ranges::count(entry.settings, setting) == 0) add_once(shared, setting);
      }
      // A name that spells out the settings says it all.
      if (entry.variant == fmt::format("{}", fmt::join(entry.settings, ","))) continue;
      const bool varies = std::ranges::any_of(rows, [&](const TableRow& other) {
        return other.entry.name() == entry.name() && other.entry.settings != entry.settings;
      });
      add_once(fixed.items,
               fmt::format("{}{}: {}", entry.name(), varies ? " on " + row.dataset() : "",
                           fmt::join(entry.settings, " ")));
    }
    settings.items.push_back(fmt::format("{}: {}", method, fmt::join(shared, " ")));
  }
  settings.items.insert(settings.items.end(), fixed.items.begin(), fixed.items.end());
  return settings;
}

}  // namespace skerry
