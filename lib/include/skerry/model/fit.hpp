#pragma once

#include <optional>

#include "skerry/data/splits.hpp"
#include "skerry/model/evaluation.hpp"
#include "skerry/train/method.hpp"

namespace skerry {

inline constexpr std::string_view default_method = "memetic";

struct FitOptions {
  std::uint64_t seed = 1;
  /// The share of rows held out for testing. If unset, a fifth; but none of a table so small that
  /// the test would say little and cost much.
  std::optional<double> test_share;
  /// A split that came with the data, to use instead.
  std::optional<Split> split;
  Observer observer = [](const Progress&) { return true; };
  /// Rows to test on instead, from read_test_rows with the table's outline_model.
  std::optional<Table> test;
  /// For classification only.
  std::optional<Threshold> threshold;
};

struct Fit {
  Model model;
  /// Of the rows that `model.training.measured` speaks of.
  Evaluation evaluation;
  /// Of preparing the rows and training.
  double seconds = 0;
  /// As RunRecord::training_cost.
  std::optional<double> training_cost;
};

/// Trains a model and measures it. Move the table in, so that it is freed before training starts.
Fit fit(Table table, const Method& method, const Settings& settings,
        const FitOptions& options = {});

/// With the default method and its default settings.
Fit fit(Table table, const FitOptions& options = {});

}  // namespace skerry
