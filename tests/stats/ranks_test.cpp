#include "skerry/stats/ranks.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/stats/comparison.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

using Errors = std::vector<std::vector<std::size_t>>;

/// A row for each dataset, and a column for each of the methods a, b, c, ...
std::vector<Series> series_of(const Errors& errors) {
  std::vector<Score> scores;
  for (std::size_t dataset = 0; dataset < errors.size(); ++dataset) {
    char method = 'a';
    for (const std::size_t count : errors[dataset])
      scores.push_back({std::to_string(dataset), {method++}, "", "cv", {}, 0, 0, 2700, 300, count});
  }
  return group_scores(scores).series;
}

Ranking ranking_of(const Errors& errors, bool higher_is_better = false,
                   std::size_t candidates = 0) {
  return rank_methods(series_of(errors), higher_is_better, candidates).value_or(Ranking{});
}

/// 1, 2, 3, ... divided by `step` and rounded up, with every third one negative.
std::vector<double> differences(int count, int step = 1) {
  std::vector<double> all;
  for (int at = 1; at <= count; ++at)
    all.push_back(std::ceil(1.0 * at / step) * (at % 3 == 0 ? -1 : 1));
  return all;
}

const Errors tied = {{3, 5, 5}, {7, 9, 8}, {2, 2, 6}, {4, 8, 9}, {6, 5, 7}, {1, 4, 4}};

}  // namespace

// The worked values are from SciPy 1.18's friedmanchisquare and wilcoxon.

BOOST_AUTO_TEST_CASE(ranks_and_friedmans_test_agree_with_scipy_under_ties,
                     *boost::unit_test::tolerance(1e-6)) {
  const Ranking ranking = ranking_of(tied);
  BOOST_TEST_REQUIRE(ranking.methods.size() == 3U);
  BOOST_TEST(ranking.methods[0].name == "a");
  BOOST_TEST(ranking.methods[0].mean_rank == 7.5 / 6);
  BOOST_TEST(ranking.methods[2].mean_rank == 16.0 / 6);
  BOOST_TEST(ranking.friedman_p.value_or(0) == 0.0309249964);
  BOOST_TEST(ranking.pairs[0].p == 0.125);
  BOOST_TEST(ranking.pairs[0].wins == 4U);
  BOOST_TEST(ranking.pairs[0].losses == 1U);
  BOOST_TEST(ranking.pairs[1].p_holm == 3 * 2.0 / 64);
}

BOOST_AUTO_TEST_CASE(wilcoxons_test_agrees_with_scipy_exact_and_normal,
                     *boost::unit_test::tolerance(1e-6)) {
  BOOST_TEST(wilcoxon_p(differences(50)) == 0.0261669682);
  BOOST_TEST(wilcoxon_p(differences(51)) == 0.055852182);
  BOOST_TEST(wilcoxon_p(differences(13, 2)) == 0.302001953);
  BOOST_TEST(wilcoxon_p(differences(14, 2)) == 0.157094165);
  std::vector<double> with_zero = differences(20);
  with_zero.push_back(0);
  BOOST_TEST(wilcoxon_p(with_zero) == 0.116887638);
  BOOST_TEST(wilcoxon_p(std::vector{0.0, 0.0}) == 1);
}

BOOST_AUTO_TEST_CASE(a_metric_that_should_be_high_turns_the_ranks_round) {
  BOOST_TEST(ranking_of(tied, true).methods.at(0).name == "c");
}

BOOST_AUTO_TEST_CASE(methods_picked_from_many_are_corrected_for_all_their_pairs) {
  BOOST_TEST(ranking_of(tied, false, 5).pairs.at(1).p_holm == 10 * 2.0 / 64);
  const Errors seven(7, {1, 2, 3});
  BOOST_TEST(ranking_of(seven).can_tell_apart());
  BOOST_TEST(!ranking_of(seven, false, 4).can_tell_apart());
}

BOOST_AUTO_TEST_CASE(a_dataset_that_lacks_a_method_is_named_and_does_not_count) {
  Errors errors = tied;
  errors.push_back({9, 1});
  BOOST_TEST(ranking_of(errors).datasets == 6U);
  BOOST_TEST(ranking_of(errors).left_out == std::vector<std::string>{"6"});
  BOOST_TEST(!rank_methods(series_of({{1, 2}})));
  BOOST_TEST(!ranking_of({{1, 1}, {2, 2}}).friedman_p);
}

BOOST_AUTO_TEST_CASE(a_verdict_on_another_metric_names_it_and_knows_its_direction) {
  const auto verdict = [](const char* metric, double difference) {
    std::vector<Comparison> pairs = {{"data", "a", "b", one_sample_test({25, difference, 0.1}, 0)}};
    adjust(pairs);
    return pairs[0].verdict(metric_named(metric));
  };
  BOOST_TEST(verdict("AUC", 0.1) == "a has the higher auc");
  BOOST_TEST(verdict("time", 0.1) == "b has the lower seconds");
  // Within a second, but no margin is known for seconds.
  BOOST_TEST(verdict("time", 0.001) == "inconclusive: no significant difference");
  BOOST_TEST(verdict("balanced-error", 0.001) == "equivalent within 1 point");
}

}  // namespace skerry
