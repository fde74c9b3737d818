#pragma once

// The columns of runs.csv, in their order.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "skerry/study/run_file.hpp"

namespace skerry {

struct RunField {
  /// Any run may have the figure, every run must, or only the runs of one task do.
  enum Use { any, required, classification, regression };

  std::string_view name;
  std::variant<std::string RunRecord::*, std::uint64_t RunRecord::*, double RunRecord::*,
               bool RunRecord::*, std::optional<double> RunRecord::*,
               std::vector<std::size_t> RunRecord::*>
      member;
  Use use = any;

  /// Whether a run of that task leaves the cell empty.
  bool is_blank_for(TaskKind task) const {
    return use == (task == TaskKind::regression ? classification : regression);
  }
};

inline constexpr auto run_fields = std::to_array<RunField>({
    {"dataset", &RunRecord::dataset, RunField::required},
    {"method", &RunRecord::method, RunField::required},
    {"settings", &RunRecord::settings},
    {"protocol", &RunRecord::protocol},
    {"seed", &RunRecord::seed},
    {"repeat", &RunRecord::repeat, RunField::required},
    {"fold", &RunRecord::fold, RunField::required},
    {"train_rows", &RunRecord::train_rows, RunField::required},
    {"test_rows", &RunRecord::test_rows, RunField::required},
    {"test_errors", &RunRecord::test_errors, RunField::classification},
    {"inputs", &RunRecord::inputs},
    {"hidden", &RunRecord::hidden},
    {"weights", &RunRecord::weights},
    {"evaluations", &RunRecord::evaluations},
    {"seconds", &RunRecord::seconds},
    {"train_errors", &RunRecord::train_errors, RunField::classification},
    {"validation_rows", &RunRecord::validation_rows},
    {"validation_errors", &RunRecord::validation_errors, RunField::classification},
    {"validation_cost", &RunRecord::validation_cost},
    {"train_rmse", &RunRecord::train_rmse},
    {"test_rmse", &RunRecord::test_rmse},
    {"train_threshold_errors", &RunRecord::train_threshold_errors, RunField::classification},
    {"test_threshold_errors", &RunRecord::test_threshold_errors, RunField::classification},
    {"balanced_error_percent", &RunRecord::balanced_error_percent, RunField::classification},
    {"largest_class_errors", &RunRecord::largest_class_errors, RunField::classification},
    {"constant", &RunRecord::constant},
    {"kept_columns", &RunRecord::kept_columns},
    {"stop", &RunRecord::stop},
    {"folds", &RunRecord::folds},
    {"test_share", &RunRecord::test_share},
    {"data_hash", &RunRecord::data_hash},
    {"class_test_rows", &RunRecord::class_test_rows, RunField::classification},
    {"class_test_errors", &RunRecord::class_test_errors, RunField::classification},
    {"auc", &RunRecord::auc, RunField::classification},
    {"log_loss", &RunRecord::log_loss, RunField::classification},
    {"training_cost", &RunRecord::training_cost},
    {"rmse", &RunRecord::rmse, RunField::regression},
    {"mae", &RunRecord::mae, RunField::regression},
    {"r2", &RunRecord::r2, RunField::regression},
    {"baseline_rmse", &RunRecord::baseline_rmse, RunField::regression},
    {"baseline_mae", &RunRecord::baseline_mae, RunField::regression},
});

}  // namespace skerry
