#pragma once

#include <span>

#include "kernel/population/genome.hpp"
#include "kernel/population/tiles.hpp"
#include "skerry/data/dataset.hpp"

namespace skerry {

struct LossOptions {
  /// The target of every output but the class's own, whose target is 1: 0 or -1.
  float low_target = 0;
  double squared_weight = 1;
};

/// Scores tanh networks with one or two hidden layers on one dataset, which must outlive it.
class Evaluator {
 public:
  Evaluator(const Dataset& data, LossOptions options, std::size_t hidden_layers = 1);

  /// Threads may call this at once. Called from serial code on large data, it splits the rows
  /// between threads itself.
  void evaluate(std::span<Candidate> candidates) const;

  /// Whether the data is too large for each thread to read all of it.
  bool splits_rows() const;

  /// Reorders the rows by their loss under these candidates. No result changes.
  void put_hardest_rows_first(std::span<const Candidate> typical);

  Shape shape(std::size_t hidden) const {
    return {tiles_.inputs, hidden, tiles_.classes, hidden_layers_};
  }
  const Dataset& data() const { return data_; }
  /// The most that rounding each row's loss can change Errors::squared or Errors::error.
  double rounding_error() const;

 private:
  Runner start(const Candidate& candidate) const;
  void scan(std::span<Runner> runners, float* row_losses) const;

  const Dataset& data_;
  LossOptions options_;
  std::size_t hidden_layers_;
  Rows grouped_rows_;
  Rows order_;
  Tiles tiles_;
  double square_price_ = 0;
};

}  // namespace skerry
