#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "skerry/base/progress.hpp"
#include "skerry/data/encoding.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

/// A column that a model reads.
struct ModelInput {
  std::string name;
  /// Empty for a number. "" is the category of a missing cell.
  std::vector<std::string> categories;
  /// How its numbers were written in training, if that is known.
  std::optional<NumberStyle> style;
  /// As Column::origin: the raw value is the number minus this. Seldom anything but 0.
  double origin = 0;
};

/// The class is answered whenever its score is at least this, and never otherwise.
struct Threshold {
  Label label = 0;
  float score = 0.5;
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
  /// How many of the rows each class has. Empty if that is not known.
  std::vector<std::size_t> class_rows;
  /// How the rows of `measured` were chosen.
  SplitKind split = SplitKind::random;
  std::string split_reason;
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
  /// Empty, or for each class what is added to its output before the largest is chosen. They carry
  /// the class weights, and leave the scores alone.
  std::vector<float> decision_offsets;
  std::optional<Threshold> threshold;
};

/// A model with every column of the table and no network, by which another file can be read alike.
Model outline_model(const Table& table);

/// Keeps the columns that `network` reads, and rounds its weights to floats. Of `table` it needs
/// only the names.
Model make_model(const Table& table, const Encoding& encoding, Network network);

/// For a network that was trained with balanced classes, which had these numbers of rows. It takes
/// the weights out of the scores, which become probabilities again, and keeps them in the decision.
void unweigh_scores(Model& model, std::span<const std::size_t> class_rows);

/// `finished`, `capped` or `interrupted`.
std::string_view stop_name(Stop stop);

}  // namespace skerry
