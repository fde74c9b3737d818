#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "kernel/gradient/sparse.hpp"

namespace skerry {

/// Hassibi and Stork's Optimal Brain Surgeon (1993), within each block of the curvature. It removes
/// the weights whose loss the others of their unit can best make up for, and moves those others to
/// do so. A neuron goes with the last weight that reads it. The outputs' biases always stay.
class Surgeon {
 public:
  /// `ridge` is the curvature that a penalty adds to each weight. The wiring must outlive this, and
  /// is of no use to others until `finish`.
  Surgeon(Wiring& wiring, const std::vector<CurvatureBlock>& curvature, float ridge);

  /// Cuts until at most `count` weights are left, or only the outputs' biases.
  void keep_weights(std::size_t count);
  /// Cuts whole columns of the table until at most `count` are read. `columns` is Dataset::columns.
  void keep_columns(std::span<const std::size_t> columns, std::size_t count);
  /// Takes the cut weights out of the wiring.
  void finish();

  /// After `finish`, multiplies by the inverse of the remaining weights' curvature.
  void precondition(std::span<float> vector) const;

 private:
  struct Block {
    Eigen::Index first;
    Eigen::MatrixXf inverse;
  };

  /// Twice the rise in the loss that cutting the weight would bring.
  float saliency(std::size_t weight) const;
  /// The block's live weight that costs least for each weight that would go with it, and that cost.
  std::pair<float, std::size_t> weakest(const Block& block) const;
  void cut(std::size_t weight);
  void remove(std::size_t weight);

  Wiring& wiring_;
  std::vector<Block> blocks_;
  std::vector<std::size_t> block_of_;
  std::vector<bool> live_;
  std::size_t left_;
  /// Each node's live weights, and those that read it.
  std::vector<std::size_t> fan_in_;
  std::vector<std::size_t> fan_out_;
};

}  // namespace skerry
