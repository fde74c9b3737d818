#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/stats/comparison.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

using testing::mentions;

bool agrees(double value, double worked) {
  return std::abs(value - worked) < 5e-7;
}

/// Five folds to a repeat, each testing 1000 rows after training on 4000.
std::vector<Score> scores(const std::string& method, const std::vector<std::size_t>& errors,
                          const Score& like = {.protocol = "cv"}) {
  std::vector<Score> result;
  result.reserve(errors.size());
  for (const std::size_t count : errors) {
    result.push_back({"data", method, like.settings, like.protocol, like.seed, result.size() / 5,
                      result.size() % 5, 4000, 1000, count});
  }
  return result;
}

std::vector<Score> operator+(std::vector<Score> first, const std::vector<Score>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// These differ by 1.2, 0.4, -0.3, 0.9, 1.5, 0.2, 0.8, 1.1, -0.1 and 0.6 points.
const std::vector<std::size_t> worse = {62, 34, 67, 29, 55, 92, 18, 71, 79, 46};
const std::vector<std::size_t> better = {50, 30, 70, 20, 40, 90, 10, 60, 80, 40};

}  // namespace

BOOST_AUTO_TEST_CASE(welchs_test_gives_the_worked_values) {
  const TTest test = welch_test({30, 1.11, 0.68}, {60, 1.38, 0.49});
  BOOST_TEST(agrees(test.t(), -1.937738));
  BOOST_TEST(agrees(test.df, 44.537337));
  // From SciPy's ttest_ind_from_stats and t.interval.
  BOOST_TEST(agrees(test.p(), 0.059012));
  BOOST_TEST(agrees(test.interval().first, -0.550721));
  BOOST_TEST(agrees(test.interval().second, 0.010721));
}

BOOST_AUTO_TEST_CASE(the_one_sample_test_agrees_with_scipy) {
  const TTest test = one_sample_test(summarize(std::vector{3.1, 2.4, 2.9, 3.6, 2.2, 2.8}), 3.08);
  BOOST_TEST(agrees(test.t(), -1.206807));
  BOOST_TEST(agrees(test.p(), 0.281482));
}

BOOST_AUTO_TEST_CASE(equivalence_gives_the_worked_value_from_either_side) {
  const Summary a{30, 4.50, 0.80};
  const Summary b{60, 4.52, 0.70};
  BOOST_TEST(agrees(welch_test(a, b).equivalence_p(0.5), 0.003636));
  BOOST_TEST(agrees(welch_test(b, a).equivalence_p(0.5), 0.003636));
}

BOOST_AUTO_TEST_CASE(holm_gives_the_worked_values_and_never_exceeds_one) {
  BOOST_TEST(std::ranges::equal(holm(std::vector{0.01, 0.04, 0.03, 0.005}),
                                std::vector{0.03, 0.06, 0.06, 0.02}, agrees));
  BOOST_TEST(holm(std::vector{0.9, 0.6}) == (std::vector{1.0, 1.0}));
}

BOOST_AUTO_TEST_CASE(runs_pair_by_repeat_and_fold_in_any_row_order) {
  std::vector<Score> all = scores("a", worse) + scores("b", better);
  Rng(1).shuffle(std::span(all).subspan(1));
  const Comparisons result = compare_all(all);
  BOOST_TEST_REQUIRE(result.pairs.size() == 1U);
  const TTest& test = result.pairs[0].test;
  BOOST_TEST(test.name == "corrected");
  BOOST_TEST(agrees(test.t(), 1.831975));
  BOOST_TEST(agrees(test.p(), 0.100181));
  BOOST_TEST(result.runs.problems.empty());
}

BOOST_AUTO_TEST_CASE(the_protocol_picks_the_test) {
  const auto pairs = [](const std::string& first, const std::string& second) {
    return compare_all(scores("a", worse, {.protocol = first}) +
                       scores("b", better, {.protocol = second}))
        .pairs;
  };
  BOOST_TEST(pairs("fixed", "fixed").at(0).test.name == "welch");
  BOOST_TEST(pairs("holdout", "holdout").at(0).test.name == "corrected");
  BOOST_TEST(pairs("", "").at(0).test.name == "corrected");
  BOOST_TEST(pairs("fixed", "").at(0).test.name == "corrected");
  BOOST_TEST(pairs("cv", "holdout").empty());
}

BOOST_AUTO_TEST_CASE(methods_that_a_protocol_or_a_spelling_keeps_apart_are_named) {
  const auto problems = [](const std::vector<Score>& other) {
    return compare_all(scores("a", worse) + other).runs.problems;
  };
  BOOST_TEST(problems(scores("b", better, {.protocol = "holdout"})).at(0) ==
             "data, a: not compared with b, whose protocol is 'holdout'.");
  std::vector<Score> elsewhere = scores("b", better);
  for (Score& score : elsewhere) score.dataset = "Data";
  BOOST_TEST(mentions(problems(elsewhere).at(0), "whose dataset is 'Data'"));
  for (Score& score : elsewhere) score.dataset = "other";
  BOOST_TEST(problems(elsewhere).empty());
}

BOOST_AUTO_TEST_CASE(what_is_published_picks_the_test) {
  const Series ours = group_scores(scores("a", worse)).series.at(0);
  BOOST_TEST(compare(ours, {"data", "b", 5, 0.5, 30}).test.name == "welch");
  BOOST_TEST(compare(ours, {"data", "b", 5, 0.5}).test.p() ==
             compare(ours, {"data", "b", 5, 0.5, 10}).test.p());
  const Series fixed = group_scores(scores("a", worse, {.protocol = "fixed"})).series.at(0);
  BOOST_TEST(compare(fixed, {"data", "b", 5, 0.5}).test.name == "one-sample");
  BOOST_TEST(compare(ours, {"data", "b", 5, {}, 30}).test.name == "one-sample");
  BOOST_TEST(mentions(compare(ours, {"data", "b", 5, {}, 1}).verdict(), "single run"));
  const std::vector<PublishedError> misspelt = {{"Data", "b", 5}};
  BOOST_TEST(mentions(compare_all(scores("a", worse), misspelt).runs.problems.at(0), "no runs"));
}

BOOST_AUTO_TEST_CASE(overlapping_folds_are_not_independent_against_a_published_figure_either) {
  const auto test = [](const std::string& protocol, const PublishedError& figure) {
    return compare(group_scores(scores("a", worse, {.protocol = protocol})).series.at(0), figure)
        .test;
  };
  // There are 10 runs, and the ratio of test to training rows is 0.25.
  constexpr double variance = 5.5112222;
  const PublishedError bare{"data", "b", 5};
  const PublishedError whole{"data", "b", 5, 2, 40};
  for (const char* protocol : {"cv", "holdout", ""}) {
    BOOST_TEST(agrees(test(protocol, bare).standard_error, std::sqrt(variance * 0.35)));
    BOOST_TEST(
        agrees(test(protocol, whole).standard_error, std::sqrt(variance * 0.35 + 4 * 0.275)));
  }
  BOOST_TEST(agrees(test("fixed", whole).standard_error, std::sqrt(variance / 10 + 0.1)));
}

BOOST_AUTO_TEST_CASE(fewer_whole_repeats_are_planned_but_a_broken_one_is_missing_runs) {
  const auto compared = [](std::ptrdiff_t runs) {
    return compare_all(scores("a", worse) + scores("b", {better.begin(), better.begin() + runs}));
  };
  BOOST_TEST(compared(5).runs.problems.empty());
  BOOST_TEST(agrees(compared(5).pairs.at(0).of_a.mean, 4.94));
  BOOST_TEST(mentions(compared(4).runs.problems.at(0), "the 6 runs from repeat 0 fold 4"));
}

BOOST_AUTO_TEST_CASE(different_settings_are_never_pooled) {
  const Comparisons result =
      compare_all(scores("a", worse, {.settings = "x=1 y=2"}) +
                  scores("a", better, {.settings = "x=1 y=3"}) + scores("b", better));
  BOOST_TEST_REQUIRE(result.pairs.size() == 3U);
  BOOST_TEST(result.pairs[0].a == "a (y=2)");
  BOOST_TEST(result.pairs[0].b == "a (y=3)");
  BOOST_TEST(result.pairs[1].b == "b");
  // The third pair is undefined, so Holm's correction counts two.
  BOOST_TEST(agrees(result.pairs[0].p_holm, 2 * result.pairs[0].test.p()));
}

BOOST_AUTO_TEST_CASE(missing_and_doubled_runs_are_named_and_never_counted_twice) {
  std::vector<Score> all = scores("a", worse) + scores("b", better);
  all.push_back(all[1]);
  all.push_back(all[2]);
  ++all.back().test_errors;
  all.erase(all.begin() + 17);
  const Comparisons result = compare_all(all);
  BOOST_TEST(result.pairs.at(0).test.df == 7);
  BOOST_TEST(result.runs.problems ==
                 (std::vector<std::string>{
                     "data, a: repeat 0 fold 1 is doubled. Its 2 copies agree and count once.",
                     "data, a: repeat 0 fold 2 is doubled. Its 2 copies differ and are left out.",
                     "data, b: repeat 1 fold 2 is missing."}),
             boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(several_seeds_are_further_runs_and_unlike_seeds_are_pointed_out) {
  const std::vector<Score> a = scores("a", worse, {.seed = 1});
  const std::vector<Score> b = scores("b", better, {.seed = 2});
  const Comparisons both =
      compare_all(a + b + scores("a", worse, {.seed = 2}) + scores("b", better, {.seed = 1}));
  BOOST_TEST(both.pairs.at(0).test.df == 19);
  BOOST_TEST(both.runs.problems.empty());
  BOOST_TEST(mentions(compare_all(a + b).runs.problems.at(0), "different seeds"));
}

BOOST_AUTO_TEST_CASE(a_test_without_variance_or_shared_splits_is_undefined_with_the_reason) {
  const auto verdict = [](const std::vector<Score>& all) {
    return compare_all(all).pairs.at(0).verdict();
  };
  const Score fixed{.protocol = "fixed"};
  BOOST_TEST(mentions(verdict(scores("a", {3}) + scores("b", {4})), "undefined: it needs"));
  BOOST_TEST(mentions(verdict(scores("a", worse) + scores("b", worse)), "identical"));
  BOOST_TEST(mentions(verdict(scores("a", {1, 7, 33}) + scores("b", {2, 8, 34})), "the same"));
  BOOST_TEST(mentions(verdict(scores("a", {1, 1, 1}, fixed) + scores("b", {7, 7, 7}, fixed)),
                      "neither side varies"));
  std::vector<Score> unlike = scores("a", worse) + scores("b", better);
  unlike.back().test_rows = 999;
  BOOST_TEST(mentions(verdict(unlike), "the splits differ"));
}

BOOST_AUTO_TEST_CASE(no_significant_difference_is_not_equivalence) {
  const auto verdict = [](double difference, double deviation) {
    std::vector<Comparison> pairs = {
        {"data", "a", "b", one_sample_test({25, difference, deviation}, 0)}};
    adjust(pairs);
    return pairs[0].verdict();
  };
  BOOST_TEST(mentions(verdict(0.1, 5), "inconclusive"));
  BOOST_TEST(verdict(0.1, 1) == "equivalent within 1 point");
  BOOST_TEST(verdict(0.5, 0.5) == "b has the lower error, by less than 1 point");
  BOOST_TEST(verdict(-3, 1) == "a has the lower error");
}

}  // namespace skerry
