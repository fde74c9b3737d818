#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "skerry/data/encoding.hpp"
#include "skerry/methods/method.hpp"

namespace skerry {

/// A column that a model reads.
struct ModelInput {
  std::string name;
  /// Empty for a number. "" is the category of a missing cell.
  std::vector<std::string> categories;
};

/// A model's errors on some rows.
struct Measured {
  /// If false, these are the rows that the model was trained on.
  bool held_out = false;
  std::size_t rows = 0;
  std::size_t errors = 0;
  /// Of always answering the largest class of the rows trained on.
  std::size_t baseline_errors = 0;

  double percent(std::size_t count) const {
    return 100 * static_cast<double>(count) / static_cast<double>(rows);
  }
};

/// How a model was made.
struct Training {
  std::string method;
  /// As Settings::record.
  std::string settings;
  std::uint64_t seed = 0;
  /// Validation rows too.
  std::size_t rows = 0;
  std::uint64_t evaluations = 0;
  Stop stop = Stop::finished;
  Measured measured;
  std::vector<FrontPoint> front;
};

/// A classifier as its user keeps it: from a file's raw values to a label.
struct Model {
  std::string target;
  std::vector<std::string> classes;
  std::vector<ModelInput> inputs;
  /// One entry for each input of the network. Its `column` is an index into `inputs`.
  Encoding encoding;
  /// Every weight is a float's value.
  Network network;
  /// Of the training file, without the notes.
  Source source;
  Training training;
};

/// Keeps the columns that `network` reads, and rounds its weights to floats. Of `table` it needs
/// only the names.
Model make_model(const Table& table, const Encoding& encoding, Network network);

/// `finished`, `capped` or `interrupted`.
std::string_view stop_name(Stop stop);

}  // namespace skerry
