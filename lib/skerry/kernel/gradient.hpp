#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

/// A network as the gradient kernel takes it: smooth ReLUs in one hidden layer, or none, and
/// outputs that are the classes' log-odds. A lone output is those of class 1 against class 0.
struct Perceptron {
  /// The dataset inputs that it reads, in rising order.
  std::vector<std::size_t> inputs;
  std::size_t hidden = 0;
  std::size_t outputs = 0;
  /// The hidden neurons, then the outputs; for each the bias, then a weight for each source.
  std::vector<float> weights;

  /// The units that read the inputs.
  std::size_t first_units() const { return hidden > 0 ? hidden : outputs; }
  /// Where the weights of those units end.
  std::size_t first_weights() const { return first_units() * (1 + inputs.size()); }
  std::size_t weight_count() const {
    return first_weights() + (hidden > 0 ? outputs * (1 + hidden) : 0);
  }
};

Network to_network(const Perceptron& perceptron);

/// The cross-entropy summed over rows, by class weight. Its derivatives go to `gradient`, laid out
/// as the weights. The bits depend neither on the threads nor on which target with FMA runs.
double cross_entropy(const Perceptron& perceptron, const Dataset& data, std::span<float> gradient);

/// One figure for each row, times its class weight.
struct RowScores {
  /// The squared error of the class probabilities.
  std::vector<float> brier;
  /// 1 if the row is misclassified.
  std::vector<float> wrong;
};

RowScores score_rows(const Perceptron& perceptron, const Dataset& data);

}  // namespace skerry
