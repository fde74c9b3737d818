#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "skerry/stats/comparison.hpp"

namespace skerry {

/// What a paper says about one method on one dataset.
struct Published : PublishedError {
  /// The figures that it gives, by column: `error`, `deviation`, `runs`, `hidden`, `inputs`,
  /// `train_error`, `test_errors`, `train_rmse` and `test_rmse`.
  std::map<std::string, double> figures;

  std::optional<double> figure(const std::string& column) const;
};

/// Reads a CSV file with the columns `dataset`, `method` and `error`, and any others of
/// Published::figures. Throws InputError with the file and line.
std::vector<Published> read_published(const std::filesystem::path& path);

}  // namespace skerry
