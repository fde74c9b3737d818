#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skerry/base/progress.hpp"
#include "skerry/data/table.hpp"

namespace skerry {

/// One row of runs.csv. Each member is the column of the same name. For a regression, the members
/// that count errors or classes are 0, and their cells are empty.
struct RunRecord {
  std::string dataset;
  std::string method;
  /// As Settings::record.
  std::string settings;
  /// `fixed`, `holdout` or `cv`; empty if another tool's file does not say.
  std::string protocol;
  std::uint64_t seed = 0;
  std::uint64_t repeat = 0;
  std::uint64_t fold = 0;

  /// Every row that is not tested, validation rows too. So too for the other `train_` columns.
  std::uint64_t train_rows = 0;
  std::uint64_t test_rows = 0;
  std::uint64_t test_errors = 0;
  /// The size of the network.
  std::uint64_t inputs = 0;
  std::uint64_t hidden = 0;
  std::uint64_t weights = 0;
  std::uint64_t evaluations = 0;
  /// Of preparing the rows and training.
  double seconds = 0;

  std::uint64_t train_errors = 0;
  std::uint64_t validation_rows = 0;
  std::uint64_t validation_errors = 0;
  /// Error percentage plus squared error percentage, by class weight; 0 with no validation rows.
  double validation_cost = 0;
  /// Over rows and outputs, with targets 0 and 1. For a regression, in the target's units.
  double train_rmse = 0;
  double test_rmse = 0;
  /// As Assessment::threshold_errors.
  std::uint64_t train_threshold_errors = 0;
  std::uint64_t test_threshold_errors = 0;
  /// On the test rows: the mean over classes of the percentage misclassified.
  double balanced_error_percent = 0;
  /// The test errors of always answering the largest class of the rows not tested.
  std::uint64_t largest_class_errors = 0;
  /// Whether the network gives one answer for every row of the dataset.
  bool constant = false;
  /// The table's columns that the network reads, counted from 0, in rising order.
  std::vector<std::size_t> kept_columns;
  /// `finished`, `capped` or `interrupted`.
  std::string stop;

  /// As in Protocol and NamedDataset.
  std::uint64_t folds = 0;
  double test_share = 0;
  std::string data_hash;

  /// For each class, its test rows and their errors.
  std::vector<std::size_t> class_test_rows;
  std::vector<std::size_t> class_test_errors;

  /// As in Evaluation, on the test rows. Unset where no row defines one, or the file has none.
  std::optional<double> auc;
  std::optional<double> log_loss;
  /// The lowest that the run reached, as Budget measures it.
  std::optional<double> training_cost;

  /// A regression's, on the test rows and in the target's units. Unset if the network overflowed,
  /// and R² also if the test rows' targets are all equal.
  std::optional<double> rmse;
  std::optional<double> mae;
  std::optional<double> r2;
  /// Of always answering the mean of the rows not tested.
  std::optional<double> baseline_rmse;
  std::optional<double> baseline_mae;

  /// No column of runs.csv: a regression's row is one without `test_errors`.
  TaskKind task = TaskKind::classification;
  /// No column of runs.csv: a study that keeps traces has it in traces.csv.
  std::vector<Milestone> trace;

  double error_percent() const {
    return 100 * static_cast<double>(test_errors) / static_cast<double>(test_rows);
  }
  bool is_regression() const { return task == TaskKind::regression; }
  bool capped() const { return stop == "capped"; }

  bool operator==(const RunRecord&) const = default;
};

struct RunFile {
  /// A column that the file lacks, or an empty cell in one that is not required, is 0 or empty.
  std::vector<RunRecord> runs;
  /// The line on which each run stands.
  std::vector<std::size_t> lines;
  /// The header, for telling a column of zeros from one that is absent.
  std::vector<std::string> columns;
  /// Each run's number in the column that was asked for, unless its cell is empty.
  std::vector<std::optional<double>> figures;

  bool has(std::string_view column) const;
};

/// Reads our runs.csv or another tool's. Only `dataset`, `method`, `repeat`, `fold`, `train_rows`,
/// `test_rows` and either `test_errors` or `rmse` are required, in any order; unknown columns are
/// ignored. Throws InputError with the file and line for a missing column, a non-number or an
/// impossible count. `figure` may name any column of numbers, which the file must then have.
RunFile read_runs(const std::filesystem::path& path, std::string_view figure = "");

/// The columns of runs.csv that hold one number for that task, and a run's number in one of them.
std::vector<std::string> figure_columns(TaskKind task = TaskKind::classification);
std::optional<double> figure_of(const RunRecord& run, std::string_view column);

/// As read_runs, with `source` standing for the file in messages.
RunFile parse_runs(const std::string& text, const std::string& source);

/// The first line of runs.csv, and the lines that follow it. Numbers read back exactly.
std::string runs_header();
std::string runs_lines(std::span<const RunRecord> runs);

}  // namespace skerry
