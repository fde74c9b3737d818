#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/kernel/squared_error.hpp"
#include "skerry/net/reference.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

Network random_network(const Dataset& data, Rng& rng) {
  std::vector<Layer> layers(1 + rng.below(3));
  for (Layer& layer : layers) layer = {1 + rng.below(4), static_cast<Activation>(rng.below(4))};
  layers.back().units = data.classes() == 2 ? 1 + rng.below(2) : data.classes();
  Network network = make_network(data.inputs() - 1, layers, rng.below(2) == 0);
  // It skips the first input, so that a mix-up of input and position shows.
  for (std::size_t& input : network.inputs) ++input;
  for (Layer& layer : network.layers) {
    for (double& weight : layer.weights) weight = rng.uniform(-1, 1);
  }
  return network;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_gradient_matches_finite_differences_on_random_networks) {
  constexpr double nudge = 1e-6;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Rng rng(seed);
    const std::size_t rows = 1 + rng.below(600);
    const std::size_t inputs = 2 + rng.below(4);
    Dataset data = random_dataset(rows, inputs, 2 + rng.below(3), rng.fork("data"));
    if (seed % 2 == 0) balance_classes(data);
    Network network = random_network(data, rng);
    const Gradient gradient = squared_error_gradient(network, data);
    BOOST_TEST(gradient.squared_error == assess(network, data).squared_error);
    for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
      auto slope = gradient.layers[layer].begin();
      for (double& weight : network.layers[layer].weights) {
        const double middle = weight;
        weight = middle + nudge;
        const double above = assess(network, data).squared_error;
        weight = middle - nudge;
        const double below = assess(network, data).squared_error;
        weight = middle;
        BOOST_TEST(std::abs(*slope++ - (above - below) / (2 * nudge)) < 1e-6, "seed " << seed);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_kernel_gradient_matches_the_reference_on_every_target) {
  constexpr std::array kinds = {Activation::linear, Activation::logistic, Activation::softsign};
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Rng rng(seed);
    const std::size_t rows = 1 + rng.below(seed < 55 ? 400 : 5000);
    const std::size_t inputs = 2 + rng.below(9);
    Dataset data = random_dataset(rows, inputs, 3 + rng.below(4), rng.fork("data"));
    if (seed % 2 == 0) balance_classes(data);
    Network network = random_network(data, rng);
    for (Layer& layer : network.layers) layer.activation = kinds[rng.below(kinds.size())];
    const Gradient expected = squared_error_gradient(network, data);
    const double tolerance = 2e-5 * (1 + expected.squared_error);
    on_every_simd_target([&](const std::string& target) {
      const Gradient gradient = kernel_gradient(network, data);
      BOOST_TEST(gradient.squared_error == kernel_squared_error(network, data));
      double gap = std::abs(gradient.squared_error - expected.squared_error);
      for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
        auto slope = gradient.layers[layer].begin();
        for (const double wanted : expected.layers[layer]) {
          const double error = std::abs(*slope++ - wanted);
          gap = error <= gap || std::isnan(gap) ? gap : error;
        }
      }
      BOOST_TEST(gap < tolerance, target << " seed " << seed << ": " << gap);
    });
  }
}

}  // namespace skerry::testing
