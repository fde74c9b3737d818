#pragma once

#include "skerry/optim/optimizer.hpp"

namespace skerry {

enum class CovarianceForm { full, diagonal };

/// The covariance matrix C of a search distribution, kept only as its Cholesky factor: C = R'R.
class Covariance {
 public:
  /// Starts as the identity. Throws InputError if a full matrix would be too large.
  Covariance(std::size_t dimension, CovarianceForm form);

  void reset();

  /// Turns the standard normal vectors from `first` up to `end` into steps with this covariance.
  void correlate(const Batch& normals, std::size_t first, std::size_t end, Batch& steps) const;

  /// C becomes `decay` C + the sum of vv' over the vectors, which it may overwrite.
  void update(double decay, Batch& vectors);

  /// Whether C is so nearly singular, or so large, that floats could not take it much further.
  bool is_degenerate() const;

 private:
  /// Where R's diagonal entry of that row is stored.
  std::size_t pivot(std::size_t row) const;

  std::size_t dimension_;
  CovarianceForm form_;
  /// The padded rows of R, or only its diagonal.
  AlignedVector<float> factor_;
};

}  // namespace skerry
