#include "optim/covariance.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/population/cholesky.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// Such a matrix takes 100 MB, and tens of millions of evaluations to learn.
constexpr std::size_t largest_full_dimension = 5000;
/// The pivots start at 1. Within this factor of that, their squares are far from a float's limits.
constexpr float pivot_range = 1e9F;

}  // namespace

Covariance::Covariance(std::size_t dimension, CovarianceForm form)
    : dimension_(dimension), form_(form) {
  if (form == CovarianceForm::full && dimension > largest_full_dimension) {
    throw InputError(
        "a full covariance matrix for {} weights is over the limit of {}; set 'covariance' to "
        "diagonal, or lower 'hidden'",
        dimension, largest_full_dimension);
  }
  factor_.resize(padded(pivot(dimension - 1) + 1));
  reset();
}

std::size_t Covariance::pivot(std::size_t row) const {
  return form_ == CovarianceForm::full ? row * padded(dimension_) + row : row;
}

void Covariance::reset() {
  std::ranges::fill(factor_, 0.0F);
  for (std::size_t row = 0; row < dimension_; ++row) factor_[pivot(row)] = 1;
}

void Covariance::correlate(const Batch& normals, std::size_t first, std::size_t end,
                           Batch& steps) const {
  if (form_ == CovarianceForm::full) {
    multiply_by_factor(factor_.data(), dimension_, normals[first].data(), end - first,
                       steps[first].data());
    return;
  }
  for (std::size_t member = first; member < end; ++member) {
    const std::span<const float> normal = normals[member];
    const std::span<float> step = steps[member];
    for (std::size_t gene = 0; gene < dimension_; ++gene) step[gene] = factor_[gene] * normal[gene];
  }
}

void Covariance::update(double decay, Batch& vectors) {
  if (form_ == CovarianceForm::full) {
    update_factor(factor_.data(), dimension_, decay, vectors[0].data(), vectors.size());
    return;
  }
  // The deviations are squared to variances, updated, and rooted again.
  for (float& entry : factor_) entry *= static_cast<float>(decay) * entry;
  for (std::size_t at = 0; at < vectors.size(); ++at) {
    const std::span<const float> vector = vectors[at];
    for (std::size_t gene = 0; gene < dimension_; ++gene)
      factor_[gene] += vector[gene] * vector[gene];
  }
  for (float& entry : factor_) entry = std::sqrt(entry);
}

bool Covariance::is_degenerate() const {
  for (std::size_t row = 0; row < dimension_; ++row) {
    const float entry = factor_[pivot(row)];
    if (!(entry > 1 / pivot_range && entry < pivot_range)) return true;
  }
  return false;
}

}  // namespace skerry
