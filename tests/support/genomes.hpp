#pragma once

#include <algorithm>

#include "skerry/base/aligned.hpp"
#include "skerry/base/rng.hpp"
#include "skerry/kernel/simd.hpp"

namespace skerry::testing {

/// Uniform within `range` of zero, and padded with zeros to whole cache lines.
inline AlignedVector<float> random_genes(std::size_t count, double range, Rng& rng) {
  AlignedVector<float> genes(padded(count));
  std::generate_n(genes.begin(), count,
                  [&] { return static_cast<float>(rng.uniform(-range, range)); });
  return genes;
}

template <class Test>
void on_every_simd_target(const Test& test) {
  for (const std::string& target : simd_targets()) {
    select_simd(target);
    test(target);
  }
  select_simd("auto");
}

}  // namespace skerry::testing
