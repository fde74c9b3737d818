#pragma once

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "kernel/simd.hpp"
#include "skerry/base/aligned.hpp"
#include "skerry/base/rng.hpp"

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

/// For a test that compares AVX2 with AVX-512. Unless both run here, it is reported as skipped.
inline boost::unit_test::precondition needs_avx512() {
  return boost::unit_test::precondition(
      [](boost::unit_test::test_unit_id /*test*/) { return simd_targets().front() == "avx512"; });
}

}  // namespace skerry::testing
