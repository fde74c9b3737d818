// The gradient engine: SIMD backpropagation in float, for any Network. Its bits depend neither on
// the threads nor on whether AVX2 or AVX-512 runs it.

#pragma once

#include <span>
#include <vector>

#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

enum class Loss {
  /// The outputs before their activation are the classes' log-odds. A lone output is the log-odds
  /// of class 1 against class 0.
  cross_entropy,
  /// Summed over the outputs, after their activation, which must not be a softmax. The target is 1
  /// for the row's class and 0 for the others. A lone output's target is the label itself.
  squared_error,
};

/// The rows from `first` up to `end`, or up to the last.
struct RowRange {
  std::size_t first = 0;
  std::size_t end = SIZE_MAX;
};

/// The loss summed over rows, by class weight, of the network with `weights` in place of its own.
/// They are laid out as Network::flat_weights. The derivatives go to `gradient`, unless that is
/// empty; a pruned weight's is zero. If the data has targets, either loss takes those for the
/// labels.
double loss_and_gradient(const Network& network, std::span<const float> weights,
                         const Dataset& data, Loss loss, std::span<float> gradient,
                         RowRange rows = {});

/// What the network says of each row, laid out as Dataset::targets: the classes' probabilities,
/// with the outputs taken as log-odds, or a regression's number.
std::vector<float> answers(const Network& network, const Dataset& data);

/// One figure for each row, times its class weight.
struct RowScores {
  /// The squared error of the class probabilities, with the outputs taken as log-odds.
  std::vector<float> brier;
  /// 1 if the row is misclassified.
  std::vector<float> wrong;
};

RowScores score_rows(const Network& network, const Dataset& data);

/// Replaces each sum with its activation, as both kernels compute it.
void activate(Activation activation, std::span<float> sums);

}  // namespace skerry
