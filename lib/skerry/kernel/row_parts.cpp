#include "skerry/kernel/row_parts.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <vector>

#include "skerry/base/aligned.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {

double sum_over_parts(std::size_t rows, std::span<float> gradient, const PartSum& sum_part) {
  constexpr std::size_t most_parts = 256;
  const std::size_t part_rows =
      std::max<std::size_t>(2048, hwy::RoundUpTo(hwy::DivCeil(rows, most_parts), 128));
  const std::size_t parts = hwy::DivCeil(rows, part_rows);
  const std::size_t size = gradient.size();
  const auto sums_of = [&](std::size_t part) {
    return sum_part(part * part_rows, std::min(rows, (part + 1) * part_rows));
  };
  double loss = 0;
  std::ranges::fill(gradient, 0.0F);
  const auto add = [&](const float* sums) {
    for (std::size_t at = 0; at < size; ++at) gradient[at] += sums[at];
    loss += sums[size];
  };
  const std::size_t threads = parts > 1 ? available_threads() : 1;
  if (threads == 1) {
    for (std::size_t part = 0; part < parts; ++part) add(sums_of(part));
    return loss;
  }
  std::vector<float> sums(parts * (size + 1));
  parallel_for(parts, threads, [&](std::size_t part, std::size_t) {
    std::copy_n(sums_of(part), size + 1, &sums[part * (size + 1)]);
  });
  for (std::size_t part = 0; part < parts; ++part) add(&sums[part * (size + 1)]);
  return loss;
}

float* thread_scratch(std::size_t floats) {
  thread_local AlignedVector<float> memory;
  if (floats > memory.size()) memory.resize(floats);
  return memory.data();
}

}  // namespace skerry
