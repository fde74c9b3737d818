#include "stats/interval.hpp"

#include <boost/test/unit_test.hpp>
#include <vector>

#include "skerry/base/rng.hpp"

namespace skerry {
namespace {

BOOST_AUTO_TEST_CASE(independent_rows_get_wilson_s_interval) {
  std::vector<Cluster> rows(200, {1, 0});
  std::fill_n(rows.begin(), 15, Cluster{1, 1});
  // From scipy.stats.binomtest(15, 200).proportion_ci(method="wilson").
  BOOST_TEST(std::abs(error_interval(rows)[0] - 0.0459749172) < 1e-9);
  BOOST_TEST(std::abs(error_interval(rows)[1] - 0.1200436102) < 1e-9);
}

BOOST_AUTO_TEST_CASE(the_interval_covers_the_truth_when_subjects_err_together) {
  Rng rng(1);
  int covered = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<Cluster> subjects(15, {40, 0});
    for (Cluster& subject : subjects) {
      const double own_error = rng.uniform(0, 0.6);
      for (std::size_t row = 0; row < subject.rows; ++row)
        subject.errors += rng.uniform() < own_error ? 1 : 0;
    }
    const auto [low, high] = error_interval(subjects);
    covered += low <= 0.3 && 0.3 <= high ? 1 : 0;
  }
  BOOST_TEST((covered >= 930 && covered <= 980), covered);
}

}  // namespace
}  // namespace skerry
