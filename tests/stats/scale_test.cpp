#include <boost/test/unit_test.hpp>

#include "skerry/stats/comparison.hpp"
#include "skerry/stats/ranks.hpp"

namespace skerry {
namespace {

Score score(std::size_t dataset, const char* method, std::size_t fold, double figure) {
  return {std::to_string(dataset), method, "", "cv", {}, 0, fold, 90, 10, 0, figure};
}

/// On each dataset, b's RMSE is a's times the ratio.
Ranking ranking_of(const std::vector<double>& of_a, const std::vector<double>& ratios) {
  std::vector<Score> scores;
  for (std::size_t at = 0; at < of_a.size(); ++at) {
    scores.push_back(score(at, "a", 0, of_a[at]));
    scores.push_back(score(at, "b", 0, of_a[at] * ratios[at]));
  }
  return rank_methods(group_scores(scores).series, metric_named("rmse")).value_or(Ranking{});
}

}  // namespace

BOOST_AUTO_TEST_CASE(rmses_are_tested_across_datasets_as_scipy_tests_their_log_ratios) {
  // On the first of these, SciPy's p for the plain differences is 0.297.
  for (const std::vector<double>& scales :
       {std::vector<double>{1e-4, 2e-3, 0.5, 7, 30, 900, 4e8}, std::vector<double>(7, 1)}) {
    const RankedPair pair = ranking_of(scales, {1.5, 1.4, 1.3, 1.2, 1.1, 1.05, 0.99}).pairs.at(0);
    BOOST_TEST((pair.a == "a" && pair.wins == 6U && pair.losses == 1U));
    BOOST_CHECK_CLOSE(pair.p, 0.03125, 1e-9);
    BOOST_CHECK_CLOSE(pair.ratio.value_or(0), 0.8280617117281104, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(an_rmse_of_zero_wins_or_ties_and_leaves_no_ratio) {
  const RankedPair pair = ranking_of({0, 1, 2}, {1, 0, 0.5}).pairs.at(0);
  BOOST_TEST((pair.a == "b" && pair.wins == 2U && pair.losses == 0U && !pair.ratio));
  BOOST_CHECK_CLOSE(pair.p, 0.5, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_verdict_on_rmse_does_not_depend_on_the_target_s_unit) {
  for (const double scale : {3e-4, 1.0, 4e8}) {
    const auto verdict = [&](double gap, double noise) {
      std::vector<Score> scores;
      for (std::size_t fold = 0; fold < 10; ++fold) {
        scores.push_back(score(0, "a", fold, scale));
        scores.push_back(score(0, "b", fold, scale * (1 + gap + (fold % 2 == 0 ? noise : -noise))));
      }
      return compare_all(scores).pairs.at(0).verdict(metric_named("rmse"));
    };
    BOOST_TEST(verdict(0, 0.001) == "equivalent within 2%");
    BOOST_TEST(verdict(0.01, 0.001) == "a has the lower rmse, by less than 2%");
    BOOST_TEST(verdict(0.03, 0.001) == "a has the lower rmse");
    BOOST_TEST(verdict(0, 0.2).starts_with("inconclusive"));
  }
}

BOOST_AUTO_TEST_CASE(r2_is_better_higher_and_has_no_unit) {
  const Metric r2 = metric_named("R2");
  BOOST_TEST((r2.higher_is_better && !r2.in_target_units && r2.margin == 0.01));
  BOOST_TEST(metric_named("test-rmse", TaskKind::regression).in_target_units);
  BOOST_TEST(!metric_named("test-rmse").in_target_units);
}

}  // namespace skerry
