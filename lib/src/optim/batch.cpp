#include "skerry/optim/optimizer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "skerry/base/error.hpp"

namespace skerry {

Batch::Batch(std::size_t size, std::size_t dimension) : dimension_(dimension) {
  resize(size);
}

void Batch::check_size(std::size_t size, std::size_t dimension) {
  // A search keeps a second batch, for the generation that it is building.
  const double gibibytes = 2.0 * static_cast<double>(size) *
                           static_cast<double>(padded(dimension) * sizeof(float)) / 0x1p30;
  if (gibibytes <= 1) return;
  throw InputError(
      "a population of {} networks with {} genes needs {:.1f} GiB, and the limit is 1; lower the "
      "setting 'population' or 'hidden'",
      size, dimension, gibibytes);
}

void Batch::resize(std::size_t size) {
  check_size(size, dimension_);
  genes_.resize(size * padded(dimension_));
  costs.resize(size, HUGE_VAL);
}

void Batch::copy(std::size_t index, const Batch& from, std::size_t from_index) {
  if (from.dimension_ > dimension_)
    throw InputError("cannot copy {} genes into {}", from.dimension_, dimension_);
  const std::span<float> to = (*this)[index];
  std::fill(std::ranges::copy(from[from_index], to.begin()).out, to.end(), 0.0F);
  costs[index] = from.costs[from_index];
}

std::size_t Batch::best() const {
  return std::ranges::min_element(costs) - costs.begin();
}

std::vector<std::size_t> Batch::ranking() const {
  std::vector<std::size_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t at) { return std::pair(costs[at], at); });
  return order;
}

}  // namespace skerry
