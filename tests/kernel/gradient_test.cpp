#include "skerry/kernel/gradient.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "skerry/kernel/simd.hpp"
#include "skerry/net/reference.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {
namespace {

struct Case {
  Dataset data;
  Perceptron net;
};

/// Shapes that fill no tile and no vector, with skipped inputs and, half the time, class weights.
Case random_case(std::size_t rows, Rng rng) {
  const std::size_t classes = 2 + rng.below(2) * rng.below(9);
  Case result{random_dataset(rows, 1 + rng.below(12), classes, rng.fork("data")),
              {.hidden = rng.below(11), .outputs = classes == 2 ? 1 : classes}};
  if (rng.below(2) == 0) balance_classes(result.data);
  for (std::size_t input = 0; input < result.data.inputs(); ++input) {
    if (rng.below(4) > 0) result.net.inputs.push_back(input);
  }
  result.net.weights.resize(result.net.weight_count());
  for (float& weight : result.net.weights) weight = static_cast<float>(rng.uniform(-1.5, 1.5));
  return result;
}

/// Row by row, in double, from the definitions.
double plain_loss(const Case& given, const std::vector<double>& weights) {
  const auto& [data, net] = given;
  double loss = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    std::vector<double> values;
    values.reserve(net.inputs.size());
    for (const std::size_t input : net.inputs) values.push_back(data.input(input)[row]);
    const double* weight = weights.data();
    const auto layer = [&](std::size_t units) {
      std::vector<double> sums(units);
      for (double& sum : sums) {
        sum = std::inner_product(values.begin(), values.end(), weight + 1, *weight);
        weight += 1 + values.size();
      }
      values = sums;
    };
    if (net.hidden > 0) {
      layer(net.hidden);
      for (double& x : values) x = x < -1 ? 0 : x > 1 ? x : (x + 1) * (x + 1) / 4;
    }
    layer(net.outputs);
    if (net.outputs == 1) values.insert(values.begin(), 0);
    double total = 0;
    for (const double value : values) total += std::exp(value - values[data.labels[row]]);
    loss += data.class_weights[data.labels[row]] * std::log(total);
  }
  return loss;
}

std::pair<double, std::vector<float>> loss_and_gradient(const Case& given) {
  std::vector<float> gradient(given.net.weights.size(), NAN);
  const double loss = cross_entropy(given.net, given.data, gradient);
  return {loss, gradient};
}

template <class Check>
void on_every_target(const Check& check) {
  for (const std::string& target : simd_targets()) {
    select_simd(target);
    BOOST_TEST_CONTEXT(target) {
      check();
    }
  }
  select_simd("auto");
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_cross_entropy_and_its_gradient_match_finite_differences_in_double) {
  for (const std::size_t rows : {1, 2, 7, 15, 16, 17, 31, 63, 65, 100, 127, 128, 129, 300, 2100}) {
    const Case given = random_case(rows, Rng(1).fork(rows));
    const std::vector<double> weights(given.net.weights.begin(), given.net.weights.end());
    std::vector<double> slopes;
    for (std::size_t at = 0; at < weights.size(); ++at) {
      std::vector<double> above = weights;
      std::vector<double> below = weights;
      above[at] += 1e-6;
      below[at] -= 1e-6;
      slopes.push_back((plain_loss(given, above) - plain_loss(given, below)) / 2e-6);
    }
    const double tolerance = 1e-5 * static_cast<double>(rows);
    on_every_target([&] {
      const auto [loss, gradient] = loss_and_gradient(given);
      BOOST_TEST(std::abs(loss - plain_loss(given, weights)) < tolerance, rows << " rows");
      for (std::size_t at = 0; at < slopes.size(); ++at) {
        BOOST_TEST(std::abs(gradient[at] - slopes[at]) < tolerance, rows << " rows, weight " << at);
      }
    });
  }
}

BOOST_AUTO_TEST_CASE(row_scores_add_up_to_the_reference_paths_errors) {
  for (std::size_t rows = 1; rows < 600; rows += 23) {
    const Case given = random_case(rows, Rng(2).fork(rows));
    const Assessment expected = assess(to_network(given.net), given.data, 1e-4);
    const auto mean = [&](const std::vector<float>& scores) {
      BOOST_TEST(scores.size() == rows);
      return std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(rows);
    };
    on_every_target([&] {
      const RowScores scores = score_rows(given.net, given.data);
      BOOST_TEST(std::abs(mean(scores.brier) - expected.squared_error) < 1e-5);
      BOOST_TEST(std::abs(mean(scores.wrong) - expected.weighted_error) <
                 1e-6 + expected.boundary_share);
    });
  }
}

BOOST_AUTO_TEST_CASE(the_gradient_has_the_same_bits_on_any_threads_and_on_avx2_and_avx512) {
  for (const std::size_t rows : {5, 77, 1001, 4097, 9000, 20001}) {
    const Case given = random_case(rows, Rng(3).fork(rows));
    const auto with = [&](int threads) {
      const ThreadCount count(threads);
      return loss_and_gradient(given);
    };
    const auto expected = with(1);
    BOOST_TEST((with(2) == expected));
    BOOST_TEST((with(5) == expected));
    if (selected_simd() != "avx512") continue;
    select_simd("avx2");
    BOOST_TEST((with(2) == expected));
    select_simd("auto");
  }
}

BOOST_AUTO_TEST_CASE(huge_weights_give_a_finite_loss_and_gradient) {
  for (std::size_t index = 0; index < 10; ++index) {
    Case given = random_case(50, Rng(4).fork(index));
    for (float& weight : given.net.weights) weight *= 1e6F;
    on_every_target([&] {
      const auto [loss, gradient] = loss_and_gradient(given);
      BOOST_TEST(std::isfinite(loss));
      BOOST_TEST(std::ranges::all_of(gradient, [](float slope) { return std::isfinite(slope); }));
    });
  }
}

}  // namespace skerry::testing
