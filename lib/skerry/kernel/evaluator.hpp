#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "skerry/data/dataset.hpp"
#include "skerry/kernel/genome.hpp"
#include "skerry/kernel/scan.hpp"
#include "skerry/kernel/shortcuts.hpp"

namespace skerry {

/// As Assessment's `weighted_error` and `squared_error`.
struct Loss {
  double error = 0;
  double squared = 0;

  bool operator==(const Loss&) const = default;
};

struct Candidate {
  /// Laid out as Shape says, on whole cache lines whose padding is finite.
  const float* weights = nullptr;
  std::size_t hidden = 0;
  /// If it has data, the only inputs whose weights are not zero, in rising order.
  std::span<const std::uint32_t> inputs;
  /// The candidate is of no interest if `error + squared_weight * squared` is above this.
  double ceiling = std::numeric_limits<double>::infinity();
  /// The result. Both parts are infinite if the ceiling was passed or a weight is not a number.
  Loss loss;
};

struct LossOptions {
  /// The target of every output but the class's own, whose target is 1: 0 or -1.
  float low_target = 0;
  double squared_weight = 1;
};

/// Scores tanh networks with one hidden layer on one dataset, which must outlive it.
class Evaluator {
 public:
  Evaluator(const Dataset& data, LossOptions options);

  /// Threads may call this at once. Called from serial code on large data, it splits the rows
  /// between threads itself.
  void evaluate(std::span<Candidate> candidates) const;
  Loss evaluate(const float* weights, std::size_t hidden) const;

  /// Whether the data is too large for each thread to read all of it.
  bool splits_rows() const;

  /// Reorders the rows by their loss under these candidates. No result changes.
  void put_hardest_rows_first(std::span<const Candidate> typical);

  Shape shape(std::size_t hidden) const { return {tiles_.inputs, hidden, tiles_.classes}; }
  const Dataset& data() const { return data_; }
  /// The most that rounding each row's loss can change Loss::squared or Loss::error.
  double rounding_error() const;

 private:
  Runner start(const Candidate& candidate) const;
  void scan(std::span<Runner> runners, float* row_losses) const;

  const Dataset& data_;
  LossOptions options_;
  Shortcuts shortcuts_ = shortcuts_in_use;
  Rows grouped_rows_;
  Rows order_;
  Tiles tiles_;
  double square_price_ = 0;
};

}  // namespace skerry
