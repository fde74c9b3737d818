// The gradient engine for a pruned network, whose work is in proportion to the live weights. Its
// bits depend neither on the threads nor on whether AVX2 or AVX-512 runs it.

#pragma once

#include "kernel/gradient/parts.hpp"
#include "net/wiring.hpp"
#include "skerry/kernel/gradient.hpp"

namespace skerry {

/// The cross-entropy or, for a regression, the squared error.
inline Loss natural_loss(const Dataset& data) {
  return data.is_regression() ? Loss::squared_error : Loss::cross_entropy;
}

// As for a Network, under the natural loss.
double loss_and_gradient(const Wiring& wiring, const Dataset& data, std::span<float> gradient);
std::vector<float> answers(const Wiring& wiring, const Dataset& data);

/// The second derivatives of the loss among some adjacent weights of one unit.
struct CurvatureBlock {
  std::size_t first = 0;
  std::size_t size = 0;
  /// Row by row. Only the lower triangle is filled in.
  std::vector<float> matrix;
};

/// The Gauss-Newton estimate, in blocks of at most `block_size` weights that together hold them
/// all. It is scaled up to all rows from about `sample_rows`, which are spread evenly.
std::vector<CurvatureBlock> curvature(const Wiring& wiring, const Dataset& data,
                                      std::size_t block_size, std::size_t sample_rows);

}  // namespace skerry
