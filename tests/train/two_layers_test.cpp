#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernel/verify.hpp"
#include "skerry/net/reference.hpp"
#include "skerry/train/problem.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

struct Data {
  Dataset training = random_dataset(300, 7, 3, Rng(1));
  Dataset validation = random_dataset(90, 7, 3, Rng(2));
  Settings settings;
  Job job{training, validation, settings, Rng(2)};
  Problem problem{job, {.hidden_layers = 2}};

  Batch scored_networks(std::size_t hidden) {
    Rng rng(hidden);
    Batch batch(5, problem.dimension(hidden));
    for (std::size_t at = 0; at < batch.size(); ++at) {
      for (float& gene : batch[at]) gene = static_cast<float>(rng.uniform(-1, 1));
    }
    problem.evaluate(batch);
    return batch;
  }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(two_hidden_layers)

BOOST_AUTO_TEST_CASE(genes_lie_pair_by_pair) {
  const Dataset data = random_dataset(20, 1, 2, Rng(1));
  const Problem problem({data, {}, {}, Rng(1)}, {.hidden = 3, .hidden_layers = 2});
  std::vector<float> genes(problem.dimension());
  std::iota(genes.begin(), genes.end(), 1.0F);
  // The output biases are 1 and 2, and the pairs start at 3, 9 and 17.
  const Network network = problem.network(genes);
  using Weights = std::vector<double>;
  BOOST_REQUIRE(network.layers.size() == 3U);
  BOOST_TEST(network.layers[0].weights == Weights({3, 4, 9, 10, 17, 18}));
  BOOST_TEST(network.layers[1].weights == Weights({5, 6, 11, 19, 12, 13, 14, 20, 21, 22, 23, 24}));
  BOOST_TEST(network.layers[2].weights == Weights({1, 7, 15, 25, 2, 8, 16, 26}));
}

// The widths cover every way in which the kernel groups neurons.
BOOST_FIXTURE_TEST_CASE(costs_match_the_reference_path_on_every_target, Data) {
  const auto agrees = [](double cost, const Network& network, const Dataset& data) {
    const Assessment reference = assess(network, data, 1e-4);
    return std::abs(cost - 100 * (reference.weighted_error + reference.squared_error / 3)) <
           1e-3 + 100 * reference.boundary_share;
  };
  on_every_simd_target([&](const std::string& target) {
    for (std::size_t hidden = 1; hidden <= 14; ++hidden) {
      const Batch batch = scored_networks(hidden);
      for (std::size_t at = 0; at < batch.size(); ++at) {
        const Network network = problem.network(batch[at]);
        BOOST_TEST(agrees(batch.costs[at], network, training), target << hidden);
        BOOST_TEST(agrees(problem.validation_cost(batch[at]), network, validation),
                   target << hidden);
      }
    }
  });
}

BOOST_FIXTURE_TEST_CASE(a_migrant_padded_with_zeros_keeps_its_cost_to_the_bit, Data) {
  for (std::size_t hidden = 1; hidden <= 8; ++hidden) {
    const Batch lower = scored_networks(hidden);
    Batch upper(lower.size(), problem.dimension(hidden + 1));
    for (std::size_t at = 0; at < lower.size(); ++at) upper.copy(at, lower, at);
    std::ranges::fill(upper.costs, 0);
    problem.evaluate(upper);
    BOOST_TEST(upper.costs == lower.costs);
  }
}

BOOST_FIXTURE_TEST_CASE(a_gene_that_is_not_a_number_spoils_only_its_own_network, Data) {
  const Batch small = scored_networks(2);
  Batch large = scored_networks(3);
  for (float& gene : large[0]) {
    const float sound = std::exchange(gene, NAN);
    BOOST_TEST(std::isinf(problem.validation_cost(large[0])));
    BOOST_TEST(std::isfinite(problem.validation_cost(small[0])));
    gene = sound;
  }
}

BOOST_FIXTURE_TEST_CASE(verification_notices_a_wrong_weight_in_any_layer, Data) {
  const Network network = problem.network(scored_networks(3)[0]);
  const Assessment reference = assess(network, training);
  const Errors loss{reference.weighted_error, reference.squared_error};
  const Evaluator evaluator(training, {}, 2);
  BOOST_CHECK_NO_THROW(verify_loss(evaluator, network, loss));
  for (std::size_t layer = 0; layer < 3; ++layer) {
    Network wrong = network;
    wrong.layers[layer].weights[0] += 0.5;
    BOOST_CHECK_THROW(verify_loss(evaluator, wrong, loss), std::logic_error);
  }
}

// The output weights multiply the error of tanh by 2,000, and the biases keep the sums small.
BOOST_AUTO_TEST_CASE(verification_allows_for_the_error_that_the_output_layer_magnifies) {
  const Dataset data{{0}, {0}, {0}, {1, 1}};
  const Problem problem({data, {}, {}, Rng(1)}, {.hidden_layers = 2});
  for (const float bias : {0.25F, 0.5F, 1.0F, 2.0F, 3.0F}) {
    const auto level = static_cast<float>(-2000 * std::tanh(0.1 * std::tanh(bias) + 1));
    const std::vector<float> genes = {level, level - 1, bias, 0, 1, 0.1F, 2000, 2000};
    BOOST_CHECK_NO_THROW(problem.network(genes));
  }
}

BOOST_FIXTURE_TEST_CASE(unsupported_architectures_and_lengths_are_refused, Data) {
  const auto refused = [&](Architecture architecture) {
    return refusal([&] { const Problem unused(job, architecture); });
  };
  BOOST_TEST(mentions(refused({2, Activation::logistic, false, 2}), "needs tanh units"));
  BOOST_TEST(mentions(refused({2, Activation::tanh, true, 2}), "no switches"));
  BOOST_TEST(mentions(refused({.hidden_layers = 0}), "1 or 2 hidden layers"));
  BOOST_TEST(mentions(refused({.hidden_layers = 3}), "1 or 2 hidden layers"));
  Batch batch(1, problem.dimension(2) + 1);
  BOOST_TEST(mentions(refusal([&] { problem.evaluate(batch); }), "dimension is 16"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
