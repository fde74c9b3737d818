#include "skerry/kernel/gradient.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "skerry/base/error.hpp"
#include "skerry/net/reference.hpp"
#include "support/genomes.hpp"
#include "support/networks.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {

namespace {

struct Case {
  Dataset data;
  Network network;
  Loss loss;
};

/// Shapes that fill no tile and no vector and, half the time, class weights.
Case random_case(std::size_t rows, Loss loss, Rng rng) {
  const std::size_t classes = 2 + rng.below(2) * rng.below(9);
  Dataset data = random_dataset(rows, 1 + rng.below(12), classes, rng.fork("data"));
  if (rng.below(2) == 0) balance_classes(data);
  Network network = random_network(data, rng);
  if (loss == Loss::squared_error)
    network.layers.back().activation = static_cast<Activation>(rng.below(5));
  return {data, network, loss};
}

/// Row by row, in double, from the definitions.
double plain_cross_entropy(const Network& network, const Dataset& data) {
  double loss = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    std::vector<double> sources;
    std::vector<double> sums;
    for (const std::size_t input : network.inputs) sources.push_back(data.input(input)[row]);
    for (const Layer& layer : network.layers) {
      sums.clear();
      for (auto bias = layer.weights.begin(); bias != layer.weights.end();
           bias += 1 + std::ssize(sources)) {
        sums.push_back(std::inner_product(sources.begin(), sources.end(), bias + 1, *bias));
      }
      if (!network.shortcuts) sources.clear();
      for (const double x : sums) {
        const double smooth_relu = x < -1 ? 0 : x > 1 ? x : (x + 1) * (x + 1) / 4;
        const std::array values = {
            x, std::tanh(x), 1 / (1 + std::exp(-x)), x / (1 + std::abs(x)), smooth_relu, 0.0};
        sources.push_back(values[static_cast<std::size_t>(layer.activation)]);
      }
    }
    if (sums.size() == 1) sums.insert(sums.begin(), 0);
    double total = 0;
    for (const double sum : sums) total += std::exp(sum - sums[data.labels[row]]);
    loss += data.class_weights[data.labels[row]] * std::log(total);
  }
  return loss;
}

double loss_in_double(const Case& given) {
  if (given.loss == Loss::cross_entropy) return plain_cross_entropy(given.network, given.data);
  return assess(given.network, given.data).squared_error * static_cast<double>(given.data.rows());
}

std::vector<double> finite_differences(Case given) {
  std::vector<double> slopes;
  for (Layer& layer : given.network.layers) {
    for (std::size_t at = 0; at < layer.weights.size(); ++at) {
      const double middle = layer.weights[at];
      layer.weights[at] = middle + 1e-6;
      const double above = loss_in_double(given);
      layer.weights[at] = middle - 1e-6;
      slopes.push_back(layer.is_pruned(at) ? 0 : (above - loss_in_double(given)) / 2e-6);
      layer.weights[at] = middle;
    }
  }
  return slopes;
}

std::pair<double, std::vector<float>> from_the_engine(const Case& given) {
  // Whatever stands in a pruned weight's place must count as zero.
  std::vector<float> weights = given.network.flat_weights();
  std::ranges::replace(weights, 0.0F, 9.0F);
  std::vector<float> gradient(weights.size(), NAN);
  const double loss = loss_and_gradient(given.network, weights, given.data, given.loss, gradient);
  BOOST_TEST(loss_and_gradient(given.network, weights, given.data, given.loss, {}) == loss);
  return {loss, gradient};
}

constexpr std::array losses = {Loss::cross_entropy, Loss::squared_error};

}  // namespace

BOOST_AUTO_TEST_CASE(each_loss_and_its_gradient_match_finite_differences_in_double) {
  constexpr std::array sizes = {1, 2, 7, 15, 16, 17, 31, 63, 65, 100, 127, 128, 129, 300};
  for (std::size_t seed = 0; seed < 86; ++seed) {
    const std::size_t rows = seed < 84 ? sizes[seed / 6] : 2100;
    const Case given = random_case(rows, losses[seed % 2], Rng(1).fork(seed));
    const double expected = loss_in_double(given);
    const std::vector<double> slopes = finite_differences(given);
    const double tolerance = 2e-5 * (static_cast<double>(rows) + expected);
    on_every_simd_target([&](const std::string& target) {
      const auto [loss, gradient] = from_the_engine(given);
      BOOST_TEST(std::abs(loss - expected) < tolerance, target << ", seed " << seed);
      for (std::size_t at = 0; at < slopes.size(); ++at) {
        BOOST_TEST(std::abs(gradient[at] - slopes[at]) < tolerance,
                   target << ", seed " << seed << ", weight " << at);
      }
    });
  }
}

BOOST_AUTO_TEST_CASE(row_scores_add_up_to_the_reference_paths_errors) {
  for (std::size_t rows = 1; rows < 600; rows += 23) {
    const Case given = random_case(rows, Loss::cross_entropy, Rng(2).fork(rows));
    const Assessment expected = assess(given.network, given.data, 1e-4);
    const auto mean = [&](const std::vector<float>& scores) {
      BOOST_TEST(scores.size() == rows);
      return std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(rows);
    };
    on_every_simd_target([&](const std::string& target) {
      const RowScores scores = score_rows(given.network, given.data);
      BOOST_TEST(std::abs(mean(scores.brier) - expected.squared_error) < 1e-5, target);
      BOOST_TEST(
          std::abs(mean(scores.wrong) - expected.weighted_error) < 1e-6 + expected.boundary_share,
          target);
    });
  }
}

BOOST_AUTO_TEST_CASE(the_gradient_has_the_same_bits_on_any_threads) {
  for (const std::size_t rows : {2049, 4097, 9000, 20002}) {
    const Case given = random_case(rows, losses[rows % 2], Rng(3).fork(rows));
    const auto with = [&](int threads) {
      const ThreadCount count(threads);
      return from_the_engine(given);
    };
    BOOST_TEST((with(2) == with(1) && with(5) == with(1)));
  }
}

BOOST_AUTO_TEST_CASE(the_gradient_has_the_same_bits_on_avx2_and_avx512, *needs_avx512()) {
  for (std::size_t rows = 5; rows < 5000; rows += 211) {
    const Case given = random_case(rows, losses[rows % 2], Rng(3).fork(rows));
    select_simd("avx2");
    const auto narrow = from_the_engine(given);
    select_simd("avx512");
    BOOST_TEST((from_the_engine(given) == narrow));
  }
}

BOOST_AUTO_TEST_CASE(huge_weights_give_a_finite_cross_entropy_and_gradient) {
  for (std::size_t index = 0; index < 10; ++index) {
    Case given = random_case(50, Loss::cross_entropy, Rng(4).fork(index));
    std::vector<float> weights = given.network.flat_weights();
    for (float& weight : weights) weight *= 1e6F;
    given.network.set_weights(weights);
    on_every_simd_target([&](const std::string& target) {
      const auto [loss, gradient] = from_the_engine(given);
      BOOST_TEST(std::isfinite(loss), target);
      BOOST_TEST(std::ranges::all_of(gradient, [](float slope) { return std::isfinite(slope); }));
    });
  }
}

BOOST_AUTO_TEST_CASE(the_engine_refuses_what_it_cannot_compute) {
  const Dataset data = random_dataset(20, 2, 3, Rng(1));
  const Network network = make_network(2, {{3, Activation::softmax}});
  const std::vector<float> weights(9);
  for (const Network& unfit : {make_network(3, {{3}}), make_network(2, {{1}}),
                               make_network(2, {{2, Activation::softmax}, {3}})}) {
    BOOST_CHECK_THROW(loss_and_gradient(unfit, unfit.flat_weights(), data, Loss::cross_entropy, {}),
                      InputError);
    BOOST_CHECK_THROW(score_rows(unfit, data), InputError);
    BOOST_CHECK_THROW(assess(unfit, data), InputError);
  }
  BOOST_CHECK_THROW(loss_and_gradient(network, weights, data, Loss::squared_error, {}), InputError);
  BOOST_CHECK_THROW(
      loss_and_gradient(network, std::span(weights).first(8), data, Loss::cross_entropy, {}),
      InputError);
}

}  // namespace skerry::testing
