#include "train/surgeon.hpp"

#include <Eigen/QR>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/net/reference.hpp"
#include "skerry/train/pruning.hpp"
#include "support/rules.hpp"
#include "train/answers.hpp"

namespace skerry::testing {
namespace {

Network weighted(Network network, const std::vector<float>& weights) {
  network.set_weights(weights);
  return network;
}

void operate(Wiring& wiring, const Dataset& data, std::size_t weights, std::size_t columns = 99) {
  Surgeon surgeon(wiring, curvature(wiring, data, 64, data.rows()), 0);
  surgeon.keep_columns(data.columns, columns);
  surgeon.keep_weights(weights);
  surgeon.finish();
}

}  // namespace

BOOST_AUTO_TEST_CASE(on_a_linear_model_the_surgeon_gives_the_least_squares_fit_of_what_is_left) {
  Dataset data = ruled(500, 3, 1, 1, [](const Row&) { return 0; });
  // The first two inputs are nearly one, so a large weight can go more cheaply than the smallest.
  for (std::size_t row = 0; row < 500; ++row) {
    data.values[500 + row] = 0.5F + data.values[row] + 0.1F * data.values[500 + row];
  }
  Wiring wiring(weighted(make_network(3, {{1}}), {1, 3, 2, 0.5F}));
  data.targets = answers(wiring, data);
  operate(wiring, data, 3);
  BOOST_TEST_REQUIRE(wiring.network().inputs == (std::vector<std::size_t>{0, 2}));

  Eigen::MatrixXf design(500, 3);
  design << Eigen::VectorXf::Ones(500), Eigen::VectorXf::Map(data.input(0).data(), 500),
      Eigen::VectorXf::Map(data.input(2).data(), 500);
  const Eigen::VectorXf best =
      design.householderQr().solve(Eigen::VectorXf::Map(data.targets.data(), 500));
  for (int at = 0; at < 3; ++at) BOOST_CHECK_CLOSE(wiring.weights[at], best[at], 0.5);
}

BOOST_AUTO_TEST_CASE(the_surgeon_merges_twin_neurons_and_takes_a_neurons_weights_with_it) {
  Dataset data = ruled(500, 2, 1, 1, [](const Row&) { return 0; });
  Wiring wiring(weighted(make_network(2, {{2, Activation::smooth_relu}, {1}}),
                         {1, 2, -3, 1, 2, -3, 0.5F, 1, 2}));
  data.targets = answers(wiring, data);
  operate(wiring, data, 8);
  BOOST_TEST(wiring.size() == 5U);
  BOOST_TEST(wiring.network().hidden_neurons() == 1U);
  BOOST_CHECK_CLOSE(wiring.weights.back(), 3, 0.5);
  operate(wiring, data, 0);
  BOOST_TEST((wiring.size() == 1 && wiring.network().inputs.empty()));
}

BOOST_AUTO_TEST_CASE(the_surgeon_judges_a_column_by_all_its_inputs) {
  Dataset data = ruled(500, 4, 1, 1, [](const Row&) { return 0; });
  data.columns = {5, 5, 6, 7};
  Wiring wiring(weighted(make_network(4, {{1}}), {9, 3, 3, 4, 1}));
  data.targets = answers(wiring, data);
  operate(wiring, data, 99, 1);
  BOOST_TEST(wiring.network().inputs == (std::vector<std::size_t>{0, 1}));
}

BOOST_AUTO_TEST_CASE(after_a_cut_the_preconditioner_gives_newtons_step) {
  Dataset data = ruled(500, 3, 1, 1, [](const Row& x) { return 1 + 2 * x[0] - x[2]; });
  Wiring wiring(weighted(make_network(3, {{1}}), {5, 5, 0.01F, 5}));
  Surgeon surgeon(wiring, curvature(wiring, data, 64, 500), 0);
  surgeon.keep_weights(3);
  surgeon.finish();
  std::vector<float> step(3);
  loss_and_gradient(wiring, data, step);
  surgeon.precondition(step);
  const std::array best = {1, 2, -1};
  for (std::size_t at = 0; at < 3; ++at)
    BOOST_CHECK_CLOSE(wiring.weights[at] - step[at], best[at], 1);
}

BOOST_AUTO_TEST_CASE(a_grafted_parent_adds_its_share_to_the_outputs) {
  const Dataset data = ruled(50, 5, 1, 1, [](const Row&) { return 0; });
  Network parent = make_network(2, {{3, Activation::smooth_relu}, {1}});
  parent.inputs = {1, 4};
  randomize(parent, Rng(1), 3);
  Network host =
      make_network(5, {{4, Activation::smooth_relu}, {2, Activation::smooth_relu}, {1}}, true);
  randomize(host, Rng(2));
  Network idle = host;
  graft(idle, parent, 0);
  graft(host, parent, 0.5);
  for (std::size_t row = 0; row < 50; ++row) {
    const float added = answers(host, data)[row] - answers(idle, data)[row];
    BOOST_TEST(std::abs(added - answers(parent, data)[row] / 2) < 1e-5);
  }
}

BOOST_AUTO_TEST_CASE(losses_and_mistakes_have_their_worked_values) {
  const Dataset two = with_targets({.labels = {0, 1, 1}, .class_weights = {1.5, 0.75}});
  BOOST_CHECK_CLOSE(loss_of({0.2F, 0.4F, 1}, two), 100 * (1.5 * 0.04 + 0.75 * 0.36) / 3, 1e-4);
  BOOST_CHECK_CLOSE(mistakes_of({0.2F, 0.4F, 1}, two), 25, 1e-4);
  BOOST_CHECK_CLOSE(constant_loss(two), 25, 1e-4);
  const Dataset three{.labels = {0}, .class_weights = {1, 1, 1}, .targets = {0.5F, 0.3F, 0.2F}};
  BOOST_CHECK_CLOSE(loss_of({0, 1, 0}, three), 50 * (0.25 + 0.49 + 0.04), 1e-4);
  BOOST_CHECK_CLOSE(mistakes_of({0, 1, 0}, three), 70, 1e-4);
}

}  // namespace skerry::testing
