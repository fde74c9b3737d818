#include "kernel/gradient/sparse.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "skerry/net/reference.hpp"
#include "support/genomes.hpp"
#include "support/networks.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {
namespace {

/// A regression, or 2 or 5 classes with soft targets half the time.
std::pair<Dataset, Network> random_case(std::size_t rows, std::size_t kind, Rng rng) {
  const std::size_t classes = std::array{1, 2, 5}[kind % 3];
  Dataset data = random_dataset(rows, 2 + rng.below(9), std::max<std::size_t>(classes, 2), rng);
  if (rng.below(2) == 0) balance_classes(data);
  Network network = random_network(data, rng);
  for (Layer& layer : std::span(network.layers).first(network.layers.size() - 1)) {
    layer.activation = Activation::smooth_relu;
  }
  if (classes == 1) {
    network.layers.back().activation = Activation::linear;
    data.labels.assign(rows, 0);
    data.class_weights = {1};
  }
  if (classes == 1 || kind % 2 == 0) {
    data.targets.assign(network.outputs() * rows, 0.2F);
    for (std::size_t row = 0; row < rows; ++row) {
      const auto shift = static_cast<float>(rng.uniform(0, 0.2));
      data.targets[row] += shift;
      if (classes == 5) data.targets[rows + row] -= shift;
    }
  }
  return {data, network};
}

std::pair<double, std::vector<float>> wired_gradient(const Wiring& wiring, const Dataset& data) {
  std::vector<float> gradient(wiring.size());
  const double loss = loss_and_gradient(wiring, data, gradient);
  return {loss, gradient};
}

/// Without neurons that nothing reads.
Wiring tidy(const Network& network) {
  Wiring wiring(network);
  for (std::size_t pass = 0; pass < network.layers.size(); ++pass) {
    std::vector<bool> live;
    for (const auto [source, unit] : wiring.links()) {
      live.push_back(unit >= wiring.first_output() || !wiring.readers(unit).empty());
    }
    wiring.keep(live);
  }
  return wiring;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_wiring_has_the_loss_gradient_and_answers_of_its_dense_network) {
  for (std::size_t seed = 0; seed < 60; ++seed) {
    const auto given = random_case(1 + seed * 11, seed, Rng(1).fork(seed));
    const Dataset& data = given.first;
    const Network& network = given.second;
    const Wiring wiring(network);
    std::vector<float> dense(network.stored_weights());
    const double expected =
        loss_and_gradient(network, network.flat_weights(), data, natural_loss(data), dense);
    const double tolerance = 1e-5 * (static_cast<double>(data.rows()) + expected);
    on_every_simd_target([&](const std::string& target) {
      const auto [loss, gradient] = wired_gradient(wiring, data);
      BOOST_TEST(std::abs(loss - expected) < tolerance, target << ", seed " << seed);
      auto own = gradient.begin();
      auto other = dense.begin();
      for (const Layer& layer : network.layers) {
        for (std::size_t at = 0; at < layer.weights.size(); ++at, ++other) {
          if (!layer.is_pruned(at)) BOOST_TEST(std::abs(*own++ - *other) < tolerance, seed);
        }
      }
      BOOST_TEST((answers(wiring, data) == answers(network, data)), target << ", seed " << seed);
    });
  }
}

BOOST_AUTO_TEST_CASE(soft_targets_give_the_mean_of_the_labels_losses_and_gradients) {
  auto [data, network] = random_case(90, 5, Rng(2));
  data.class_weights.assign(5, 1);
  std::vector<float> mean(network.weight_count());
  double mean_loss = 0;
  for (Label label = 0; label < 5; ++label) {
    data.labels.assign(90, label);
    const auto [loss, gradient] = wired_gradient(Wiring(network), data);
    const float share = static_cast<float>(label) / 10;
    mean_loss += share * loss;
    for (std::size_t at = 0; at < mean.size(); ++at) mean[at] += share * gradient[at];
    data.targets.clear();
  }
  for (const float share : {0.0F, 0.1F, 0.2F, 0.3F, 0.4F}) {
    data.targets.resize(data.targets.size() + 90, share);
  }
  const auto [loss, gradient] = wired_gradient(Wiring(network), data);
  BOOST_CHECK_CLOSE(loss, mean_loss, 1e-3);
  for (std::size_t at = 0; at < mean.size(); ++at)
    BOOST_TEST(std::abs(gradient[at] - mean[at]) < 1e-3);
}

BOOST_AUTO_TEST_CASE(a_wiring_gives_back_a_network_with_the_same_outputs_and_nothing_unread) {
  for (std::size_t seed = 0; seed < 40; ++seed) {
    const auto [data, before] = random_case(40, seed, Rng(3).fork(seed));
    const Wiring wiring = tidy(before);
    const Network after = wiring.network();
    BOOST_TEST(after.weight_count() == wiring.size());
    BOOST_CHECK_CLOSE(assess(after, data).squared_error, assess(before, data).squared_error, 1e-9);
    const Wiring again(after);
    for (std::size_t node = 1; node < again.first_output(); ++node) {
      BOOST_TEST(!again.readers(node).empty());
    }
  }
}

// Where the targets are the network's own answers, Gauss-Newton's matrix is the Hessian.
BOOST_AUTO_TEST_CASE(the_curvature_matches_finite_differences_of_the_gradient) {
  for (std::size_t seed = 0; seed < 9; ++seed) {
    auto [data, network] = random_case(3000, seed, Rng(4).fork(seed));
    Wiring wiring = tidy(network);
    data.targets = answers(wiring, data);
    std::size_t covered = 0;
    for (const auto& [first, size, matrix] : curvature(wiring, data, 5, data.rows())) {
      BOOST_TEST((first == covered && size <= 5));
      covered += size;
      const float middle = wiring.weights[first];
      wiring.weights[first] = middle + 0.01F;
      const std::vector<float> above = wired_gradient(wiring, data).second;
      wiring.weights[first] = middle - 0.01F;
      const std::vector<float> below = wired_gradient(wiring, data).second;
      wiring.weights[first] = middle;
      for (std::size_t at = 0; at < size; ++at) {
        // The softmax's is drawn at random, and the others' have a small floor.
        const double scale = std::sqrt(matrix[0] * matrix[at * size + at]);
        const double expected = (above[first + at] - below[first + at]) / 0.02;
        BOOST_TEST(
            std::abs(matrix[at * size] - expected) < (seed % 3 == 2 ? 0.2 : 0.03) * scale + 0.1,
            seed);
      }
    }
    BOOST_TEST(covered == wiring.size());
  }
}

BOOST_AUTO_TEST_CASE(a_wirings_gradient_has_the_same_bits_on_any_threads) {
  const auto given = random_case(9000, 2, Rng(5));
  const auto with = [&](int threads) {
    const ThreadCount count(threads);
    return wired_gradient(Wiring(given.second), given.first);
  };
  BOOST_TEST((with(2) == with(1) && with(5) == with(1)));
}

BOOST_AUTO_TEST_CASE(a_range_of_rows_gives_the_gradient_of_those_rows_alone) {
  const auto [data, network] = random_case(300, 2, Rng(6));
  Rows rows(131);
  std::iota(rows.begin(), rows.end(), 77);
  std::vector<float> part(network.stored_weights());
  std::vector<float> alone = part;
  const std::vector<float> weights = network.flat_weights();
  BOOST_TEST(loss_and_gradient(network, weights, data, Loss::cross_entropy, part, {77, 208}) ==
             loss_and_gradient(network, weights, data.subset(rows), Loss::cross_entropy, alone));
  BOOST_TEST(part == alone);
}

}  // namespace skerry::testing
