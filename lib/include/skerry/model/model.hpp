#pragma once

#include <array>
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

/// How far a regression's answers are from the targets, in the target's units.
struct RegressionErrors {
  double rmse = 0;
  double mae = 0;
  /// 1 less the squared error over the targets' own variance. NaN if they are all equal.
  double r2 = 0;
  /// Of always answering the mean of the rows trained on.
  double baseline_rmse = 0;
  double baseline_mae = 0;
  /// With about 95% confidence. NaN if there is only one row or group.
  std::array<double, 2> rmse_interval{};
};

/// A model's errors on some rows.
struct Measured {
  /// If false, these are the rows that the model was trained on.
  bool held_out = false;
  /// 0 if this network was never measured.
  std::size_t rows = 0;
  std::size_t errors = 0;
  /// Of always answering the largest class of the rows trained on.
  std::size_t baseline_errors = 0;
  /// For regression, in place of those two counts.
  std::optional<RegressionErrors> regression;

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
  /// Its networks read Model::front_inputs. `with_size` makes a model of one.
  std::vector<FrontPoint> front;
  /// How many of the rows each class has. Empty if that is not known.
  std::vector<std::size_t> class_rows;
  /// How the rows of `measured` were chosen.
  SplitKind split = SplitKind::random;
  std::string split_reason;
  /// For each of the model's inputs, its percentage of how far the answers move when one column of
  /// the training rows is shuffled. Empty if that is not known for this network.
  std::vector<float> importance;
};

/// Some columns, and the network inputs that are made from them.
struct InputSet {
  std::vector<ModelInput> columns;
  /// Each `column` is an index into `columns`.
  Encoding encoding;
};

/// A regression's answer is the mean plus the deviation times its network's one output.
struct NumericTarget {
  TargetScale scale;
  /// How its numbers were written in training, if that is known.
  std::optional<NumberStyle> style;
};

/// A network as its user keeps it: from a file's raw values to a label or a number.
struct Model {
  std::string target;
  /// Empty for regression.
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
  /// Set exactly if the model predicts a number.
  std::optional<NumericTarget> regression;
  /// All that the front's networks read. The model itself needs only `inputs`.
  InputSet front_inputs;

  TaskKind task() const { return regression ? TaskKind::regression : TaskKind::classification; }
};

/// A model with every column of the table and no network, by which another file can be read alike.
Model outline_model(const Table& table);

/// Keeps the columns that `network` reads, and rounds its weights to floats. Of `table` it needs
/// only the names.
Model make_model(const Table& table, const Encoding& encoding, Network network,
                 TargetScale target_scale = {});

/// Keeps a method's front, whose networks read `encoding`, as `model.training.front`. Of `table` it
/// needs only the names.
void keep_front(Model& model, const Table& table, const Encoding& encoding,
                std::vector<FrontPoint> front);

/// The model with its largest saved network of at most that many weights. It reads only that
/// network's columns, and decides as `model` does. Unless the network is `model`'s own, nothing is
/// measured and no importance is known. Throws InputError, and names the sizes that there are, if
/// none is so small or the front has no networks.
Model with_size(Model model, std::size_t max_weights);

/// For a network that was trained with balanced classes, which had these numbers of rows. It takes
/// the weights out of the scores, which become probabilities again, and keeps them in the decision.
/// The front's networks change alike.
void unweigh_scores(Model& model, std::span<const std::size_t> class_rows);

/// `finished`, `capped` or `interrupted`.
std::string_view stop_name(Stop stop);

}  // namespace skerry
