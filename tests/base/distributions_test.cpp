#include "base/log_sum.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>
#include <vector>

#include "skerry/base/rng.hpp"

namespace skerry {

namespace {

/// Kolmogorov and Smirnov's statistic, which is above 1.95 once in a thousand times.
template <class Draw, class Cumulative>
double distance(Draw draw, Cumulative cumulative) {
  constexpr double count = 200'000;
  std::vector<double> draws(static_cast<std::size_t>(count));
  std::ranges::generate(draws, draw);
  std::ranges::sort(draws);
  double largest = 0;
  for (double rank = 0.5; const double x : draws)
    largest = std::max(largest, std::abs(cumulative(x) - rank++ / count));
  return largest * std::sqrt(count);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_log_sum_matches_libm_even_where_the_product_would_overflow) {
  LogSum sum;
  double expected = 0;
  for (int term = 1; term < 2000; ++term) {
    sum.add(1 + term / 7.0);
    expected += std::log(1 + term / 7.0);
    BOOST_TEST(std::abs(LogSum(sum).value() - expected) < 1e-8);
  }
}

BOOST_AUTO_TEST_CASE(normal_and_cauchy_draws_follow_their_distributions) {
  Rng rng(1);
  BOOST_TEST(distance([&] { return rng.normal(3, 2); },
                      [](double x) { return std::erfc((3 - x) / 2 / std::numbers::sqrt2) / 2; }) <
             1.95);
  BOOST_TEST(distance([&] { return rng.cauchy(-1, 5); },
                      [](double x) { return 0.5 + std::atan((x + 1) / 5) / std::numbers::pi; }) <
             1.95);
}

// Every compiler and processor that runs the tests must give these bits.
BOOST_AUTO_TEST_CASE(normal_and_cauchy_draws_have_the_same_bits_everywhere) {
  Rng rng(7);
  double normals = 0;
  double cauchys = 0;
  for (int draw = 0; draw < 1000; ++draw) {
    normals += rng.normal();
    cauchys += rng.cauchy();
  }
  BOOST_TEST(normals == -20.784203639979339);
  BOOST_TEST(cauchys == -5732.3529825523965);
}

}  // namespace skerry
