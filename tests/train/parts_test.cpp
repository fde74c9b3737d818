#include "skerry/train/gradient.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>

#include "skerry/data/splits.hpp"
#include "skerry/net/reference.hpp"
#include "skerry/train/pruning.hpp"
#include "support/networks.hpp"
#include "support/support.hpp"

namespace skerry::testing {

namespace {

using Floats = std::vector<float>;

Network with_weights(Network network, const Floats& weights) {
  network.set_weights(weights);
  return network;
}

Network one_hidden_layer(std::size_t inputs, std::size_t hidden, const Floats& weights) {
  return with_weights(
      make_network(inputs, {{hidden, Activation::smooth_relu}, {1, Activation::logistic}}),
      weights);
}

double penalty_of(const Network& network, const Floats& weights, Floats& gradient) {
  gradient.assign(weights.size(), 0);
  Floats curvature = gradient;
  return Penalty{0.5F, 2}.apply(network, weights, gradient, curvature);
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_penalty_has_its_worked_value_and_matches_finite_differences) {
  Floats gradient;
  Floats unused;
  // One input with weight 3, and one neuron with weights 3 and 4. Biases are free.
  const Floats worked = {7, 3, 9, 4};
  BOOST_CHECK_CLOSE(penalty_of(one_hidden_layer(1, 1, worked), worked, gradient),
                    0.5 * 25 / 2 + 2 * (std::log(1 + 3) + std::log(1 + 5)), 0.1);

  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Rng rng(seed);
    const Network network = random_network(random_dataset(5, 5, 3, rng), rng);
    Floats weights = network.flat_weights();
    for (float& weight : weights) weight += std::copysign(0.2F, weight);
    penalty_of(network, weights, gradient);
    for (std::size_t at = 0; at < weights.size(); ++at) {
      Floats above = weights;
      Floats below = weights;
      above[at] += 0.01F;
      below[at] -= 0.01F;
      const double slope =
          (penalty_of(network, above, unused) - penalty_of(network, below, unused)) / 0.02;
      BOOST_TEST(std::abs(gradient[at] - slope) < 2e-3);
    }
  }
}

BOOST_AUTO_TEST_CASE(removing_an_unread_input_and_a_constant_neuron_changes_no_output) {
  const Dataset data = random_dataset(50, 3, 2, Rng(1));
  const Network before =
      one_hidden_layer(3, 3, {1, 2, 0, -3, 0.5, 0, 0, 0, -1, 1, 0, 1, -2, 1, 4, -1});
  Network after = before;
  remove_dead(after);
  BOOST_TEST(after.inputs == (std::vector<std::size_t>{0, 2}));
  BOOST_TEST(after.hidden_neurons() == 2);
  BOOST_CHECK_CLOSE(assess(after, data).squared_error, assess(before, data).squared_error, 1e-4);
}

BOOST_AUTO_TEST_CASE(
    a_neuron_that_is_added_to_any_layer_and_cut_off_again_leaves_the_same_network) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Rng rng(seed);
    const Network before = random_network(random_dataset(5, 5, 3, rng), rng, 1);
    const std::size_t layer = rng.below(before.layers.size() - 1);
    const std::size_t units = before.layers[layer].units;
    Network network = before;
    widen(network, layer, units + 1, rng);
    BOOST_TEST(network.hidden_neurons() == before.hidden_neurons() + 1);
    // Nothing reads the new neuron any more, so it is the weakest, or as weak as an earlier one.
    for (std::size_t later = layer + 1;
         later <= (network.shortcuts ? network.layers.size() - 1 : layer + 1); ++later) {
      std::vector<double>& weights = network.layers[later].weights;
      const std::size_t place = 1 + units + (network.shortcuts ? network.sources(layer) : 0);
      for (std::size_t at = place; at < weights.size(); at += 1 + network.sources(later))
        weights[at] = 0;
    }
    keep_neurons(network, layer, units);
    BOOST_TEST(network.flat_weights() == before.flat_weights());
    BOOST_TEST(network.weight_count() == before.weight_count());
  }
}

BOOST_AUTO_TEST_CASE(a_column_is_kept_or_removed_by_all_its_inputs_together) {
  Network network = with_weights(make_network(4, {{1}}), {9, 3, 3, 4, 1});
  keep_columns(network, std::vector<std::size_t>{5, 5, 6, 7}, 1);
  BOOST_TEST(network.flat_weights() == (Floats{9, 3, 3}));
}

BOOST_AUTO_TEST_CASE(the_smallest_weights_are_pruned_and_never_a_bias) {
  Network network = one_hidden_layer(2, 1, {0.1F, -5, 2, 0.2F, 3});
  keep_weights(network, 4);
  BOOST_TEST(network.flat_weights() == (Floats{0.1F, -5, 0, 0.2F, 3}));
  BOOST_TEST(network.weight_count() == 4U);
  keep_weights(network, 0);
  BOOST_TEST(network.weight_count() == 2U);
}

BOOST_AUTO_TEST_CASE(a_deep_network_with_shortcuts_learns_under_either_loss_and_keeps_its_mask) {
  const Dataset data = random_dataset(600, 4, 2, Rng(1));
  for (const Loss loss : {Loss::cross_entropy, Loss::squared_error}) {
    Network network = make_network(
        4, {{4, Activation::tanh}, {3, Activation::smooth_relu}, {1, Activation::logistic}}, true);
    randomize(network, Rng(2));
    train_weights(network, data, {loss, {.ridge = 0.01F}});
    keep_weights(network, 25);
    train_weights(network, data, {loss, {.ridge = 0.01F}});
    BOOST_TEST(assess(network, data).errors < 12U);
    BOOST_TEST(std::ranges::count(network.flat_weights(), 0.0F) == 20 + 27 + 12 - 25);
  }
}

BOOST_AUTO_TEST_CASE(inner_folds_hold_out_each_row_once_and_keep_groups_whole) {
  Dataset data = random_dataset(300, 2, 3, Rng(1));
  for (std::uint32_t row = 0; row < 300; ++row) data.groups.of_row.push_back(row / 6);
  std::size_t held_out = 0;
  for (const InnerFold& fold : inner_folds(data, 5, Rng(2))) {
    held_out += fold.held_out.rows();
    BOOST_TEST(fold.training.rows() + fold.held_out.rows() == 300U);
    BOOST_TEST(fold.training.groups.count() + fold.held_out.groups.count() == 50U);
  }
  BOOST_TEST(held_out == 300U);
  const std::vector<InnerFold> few = inner_folds(data, 5, Rng(2), 2, 100);
  BOOST_TEST((few.size() == 2 && few[0].training.rows() + few[0].held_out.rows() == 100));
}

}  // namespace skerry::testing
