#include "skerry/stats/t_test.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>
#include <numeric>

namespace skerry {
namespace {

double upper_tail(double t, double df) {
  return cdf(complement(boost::math::students_t(df), t));
}

double variance_of_mean(const Summary& sample, double test_to_training_rows) {
  return sample.deviation * sample.deviation *
         (1 / static_cast<double>(sample.count) + test_to_training_rows);
}

double degrees(const Summary& sample) {
  return static_cast<double>(sample.count) - 1;
}

}  // namespace

double TTest::t() const {
  return difference.value_or(0) / standard_error;
}

double TTest::p() const {
  return 2 * upper_tail(std::abs(t()), df);
}

std::pair<double, double> TTest::interval() const {
  const double reach =
      quantile(complement(boost::math::students_t(df), significance_level / 2)) * standard_error;
  return {difference.value_or(0) - reach, difference.value_or(0) + reach};
}

double TTest::p_above(double bound) const {
  return upper_tail((difference.value_or(0) - bound) / standard_error, df);
}

double TTest::p_below(double bound) const {
  return upper_tail((bound - difference.value_or(0)) / standard_error, df);
}

double TTest::equivalence_p(double margin) const {
  return std::max(p_above(-margin), p_below(margin));
}

TTest welch_test(const Summary& a, const Summary& b, double test_to_training_rows) {
  TTest test{.name = "welch", .overlap = test_to_training_rows > 0};
  if (a.count > 0 && b.count > 0) test.difference = a.mean - b.mean;
  if (a.count < 2 || b.count < 2) {
    test.undefined = "each side needs at least two runs";
  } else if (a.deviation == 0 && b.deviation == 0) {
    test.undefined = "neither side varies from run to run";
  } else {
    const double of_a = variance_of_mean(a, test_to_training_rows);
    const double of_b = variance_of_mean(b, test_to_training_rows);
    test.standard_error = std::sqrt(of_a + of_b);
    test.df = (of_a + of_b) * (of_a + of_b) / (of_a * of_a / degrees(a) + of_b * of_b / degrees(b));
  }
  return test;
}

TTest corrected_resampled_test(const Summary& differences, double test_to_training_rows) {
  TTest test{.name = "corrected", .overlap = true};
  if (differences.count > 0) test.difference = differences.mean;
  if (differences.count < 2) {
    test.undefined = "it needs at least two runs on shared splits";
  } else if (differences.deviation == 0) {
    test.undefined = differences.mean == 0 ? "the figures are identical on every split"
                                           : "the difference is the same on every split";
  } else {
    test.standard_error = std::sqrt(variance_of_mean(differences, test_to_training_rows));
    test.df = degrees(differences);
  }
  return test;
}

TTest one_sample_test(const Summary& a, double reference, double test_to_training_rows) {
  TTest test{.name = "one-sample", .overlap = test_to_training_rows > 0};
  if (a.count > 0) test.difference = a.mean - reference;
  if (a.count < 2) {
    test.undefined = "it needs at least two runs";
  } else if (a.deviation == 0) {
    test.undefined = "the error does not vary from run to run";
  } else {
    test.standard_error = std::sqrt(variance_of_mean(a, test_to_training_rows));
    test.df = degrees(a);
  }
  return test;
}

std::vector<double> holm(std::span<const double> p_values, std::size_t family) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
  std::vector<double> adjusted(p_values.size());
  auto untested = static_cast<double>(std::max(p_values.size(), family));
  double floor = 0;
  for (const std::size_t index : order) {
    floor = std::clamp(untested-- * p_values[index], floor, 1.0);
    adjusted[index] = floor;
  }
  return adjusted;
}

Summary summarize(std::span<const double> values) {
  if (values.size() < 2) return {values.size(), values.empty() ? 0 : values.front()};
  const auto [mean, variance] =
      boost::math::statistics::mean_and_sample_variance(values.begin(), values.end());
  return {values.size(), mean, std::sqrt(variance)};
}

}  // namespace skerry
