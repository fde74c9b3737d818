// What is particular to mgnn and tabu-annealing. Their searches are tested in tests/optim.

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <utility>

#include "methods/connections.hpp"
#include "methods/descent.hpp"
#include "skerry/kernel/gradient.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/net/reference.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

constexpr Shape shape{.inputs = 3, .hidden = 3, .outputs = 2};
/// After the output biases: a live neuron, one without inputs, and one without outputs.
const std::vector<float> genes = {0.5, 0,                //
                                  0,   0, 2, 0, 1,  -1,  //
                                  0.5, 0, 0, 0, -3, 0,   //
                                  1,   4, 0, 0, 0,  0};

Dataset rows() {
  return random_dataset(200, 4, 2, Rng(1));
}

Dataset with_opposite_labels(Dataset data) {
  for (Label& label : data.labels) label = 1 - label;
  return data;
}

bool go_on(const Progress& /*now*/) {
  return true;
}

Trained train(const std::string& name, const std::vector<std::string>& assignments,
              const Dataset& validation = {}, const Observer& observer = go_on) {
  const Method& method = find_method(name);
  return method.train({rows(), validation, method.configure(assignments), Rng(1), observer});
}

/// The network of that many generations of annealing, before any descent.
Trained annealed(std::size_t generations, std::vector<std::string> assignments = {}) {
  assignments.emplace_back("check-every=1");
  return train("tabu-annealing", assignments, {},
               [=](const Progress& now) { return now.step < generations; });
}

double connections(const Network& network) {
  double count = 0;
  for (const Layer& layer : network.layers) {
    for (std::size_t at = 0; at < layer.weights.size(); ++at) {
      count += at % (layer.weights.size() / layer.units) > 0 && !layer.is_pruned(at) ? 1 : 0;
    }
  }
  return count;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(rivals)

BOOST_AUTO_TEST_CASE(biases_are_no_connections) {
  BOOST_TEST(connected_share(shape, genes) == 5.0 / 15);
  BOOST_TEST((connection_genes({1, 2, 2}) ==
              std::vector{false, false, false, true, true, true, false, true, true, true}));
}

BOOST_AUTO_TEST_CASE(a_path_needs_one_neuron_with_both_an_input_and_an_output) {
  BOOST_TEST(has_path(shape, genes));
  std::vector<float> cut = genes;
  cut[4] = 0;
  BOOST_TEST(!has_path(shape, cut));
  cut.back() = 1;
  BOOST_TEST(has_path(shape, cut));
}

BOOST_AUTO_TEST_CASE(the_live_part_computes_the_same_with_only_what_lies_on_a_path) {
  const Dataset data = random_dataset(50, 3, 2, Rng(2));
  const auto live_part_of = [&](const std::vector<float>& weights) {
    const Network whole = to_network(shape, weights, Activation::logistic);
    Network live = live_part(whole);
    BOOST_CHECK_CLOSE(assess(live, data).squared_error, assess(whole, data).squared_error, 1e-3);
    return live;
  };
  const Network live = live_part_of(genes);
  BOOST_TEST(live.inputs == std::vector<std::size_t>{1});
  BOOST_TEST(live.hidden_neurons() == 1);
  BOOST_TEST(live.weight_count() == 4);

  std::vector<float> cut = genes;
  cut[4] = 0;
  const Network constant = live_part_of(cut);
  BOOST_TEST(constant.hidden_neurons() == 0);
  BOOST_TEST(constant.weight_count() == 2);
}

BOOST_AUTO_TEST_CASE(mgnns_cost_adds_the_error_the_squared_error_and_the_size) {
  const Trained trained = train("mgnn", {"hidden=1", "max-generations=100"});
  BOOST_REQUIRE(trained.network.hidden_neurons() == 1);
  const Assessment result = assess(trained.network, rows());
  BOOST_CHECK_CLOSE(trained.trace.points.back().training_cost,
                    100 * result.weighted_error + 0.7 * 100 * result.squared_error / 2 +
                        0.3 * connections(trained.network) / 6,
                    0.01);
  BOOST_TEST((trained.stop == Stop::capped));
}

BOOST_AUTO_TEST_CASE(mgnn_stops_when_its_validation_record_is_old_and_returns_the_holder) {
  const Dataset validation = with_opposite_labels(rows());
  const Trained trained = train("mgnn", {"patience=15"}, validation);
  const std::vector<TracePoint>& points = trained.trace.points;
  const TracePoint record = std::ranges::min(points, {}, &TracePoint::validation_cost);
  BOOST_TEST(points.back().step == record.step + 15);
  BOOST_TEST((trained.stop == Stop::finished));
  const Assessment result = assess(trained.network, validation);
  BOOST_CHECK_CLOSE(100 * result.weighted_error + 35 * result.squared_error, record.validation_cost,
                    0.01);
}

BOOST_AUTO_TEST_CASE(annealings_cost_is_a_weighted_mean_of_the_error_and_the_size) {
  for (const double share : {0.5, 0.25}) {
    const Trained trained = annealed(30, {"hidden=1", "size-share=" + std::to_string(share)});
    BOOST_CHECK_CLOSE(trained.trace.points.back().training_cost,
                      100 * (1 - share) * assess(trained.network, rows()).weighted_error +
                          100 * share * connections(trained.network) / 6,
                      0.01);
  }
}

BOOST_AUTO_TEST_CASE(descent_improves_the_weights_and_keeps_the_annealed_topology) {
  const Network before = annealed(30).network;
  const Network after = train("tabu-annealing", {"max-generations=30"}).network;
  BOOST_TEST(before.weight_count() < before.stored_weights());
  BOOST_TEST(after.inputs == before.inputs);
  for (std::size_t layer = 0; layer < 2; ++layer) {
    BOOST_REQUIRE(after.layers[layer].pruned == before.layers[layer].pruned);
    for (std::size_t at = 0; at < after.layers[layer].weights.size(); ++at) {
      BOOST_TEST((after.layers[layer].weights[at] == 0) == after.layers[layer].is_pruned(at));
    }
  }
  BOOST_TEST(assess(after, rows()).errors < assess(before, rows()).errors);
}

BOOST_AUTO_TEST_CASE(a_descent_that_validates_worse_than_annealing_is_dropped) {
  const Network kept =
      train("tabu-annealing", {"max-generations=200", "descent-range=1e-9", "max-epochs=1"})
          .network;
  BOOST_TEST(kept.flat_weights() == annealed(200).network.flat_weights());
}

BOOST_AUTO_TEST_CASE(each_phase_ends_at_its_first_generalisation_loss) {
  for (const std::size_t warm_up : {0, 4}) {
    const Trained trained =
        train("tabu-annealing", {"check-every=2", "warm-up=" + std::to_string(warm_up)},
              with_opposite_labels(rows()));
    const std::span<const TracePoint> points = trained.trace.points;
    // Descent starts at the step where annealing ended.
    const auto descent = std::ranges::adjacent_find(points, {}, &TracePoint::step) + 1;
    for (const auto phase : {std::span(points.begin() + std::ptrdiff_t(warm_up / 2), descent),
                             std::span(descent, points.end())}) {
      double least = HUGE_VAL;
      for (const TracePoint& point : phase) {
        least = std::min(least, point.validation_cost);
        BOOST_TEST((point.validation_cost > 1.05 * least) == (&point == &phase.back()));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(validation_cannot_end_annealing_during_the_warm_up) {
  const auto generations = [](const std::string& warm_up) {
    const Trained trained =
        train("tabu-annealing", {"check-every=1", "max-generations=80", warm_up},
              with_opposite_labels(rows()));
    return std::ranges::adjacent_find(trained.trace.points, {}, &TracePoint::step)->step;
  };
  BOOST_TEST(generations("warm-up=0") < 80);
  BOOST_TEST(generations("warm-up=80") == 80);
}

BOOST_AUTO_TEST_CASE(shrinking_scales_down_only_the_layers_that_are_out_of_range) {
  const Network network = to_network({1, 1, 2}, {{1, -1, 2, -8, 0, 0.5}}, Activation::tanh);
  BOOST_TEST(shrunk(network, 2).flat_weights() == (std::vector<float>{0.5, -2, 1, 0, -1, 0.5}));
}

BOOST_AUTO_TEST_CASE(momentum_repeats_a_share_of_the_last_step) {
  MomentumStep step{.rate = 2, .momentum = 0.5};
  std::vector<double> moves = {1, 0, 3};
  for (double& slope : moves) step({&slope, 1});
  BOOST_TEST(moves == (std::vector<double>{-2, -1, -6.5}));
}

BOOST_AUTO_TEST_CASE(the_batches_of_an_epoch_hold_each_row_once) {
  const Dataset data = rows();
  const Settings settings = find_method("backprop").configure({{"max-epochs=1"}});
  const Job job{data, data, settings, Rng(1)};
  const Network start = starting_network(job, {{2, Activation::tanh}}, Activation::logistic);
  std::vector<float> left(start.stored_weights());
  loss_and_gradient(start, start.flat_weights(), data, Loss::squared_error, left);
  int steps = 0;
  const auto subtract = [&](std::span<double> slopes) {
    ++steps;
    for (std::size_t at = 0; at < left.size(); ++at) {
      left[at] -= static_cast<float>(200 * std::exchange(slopes[at], 0));
    }
  };
  descend(job, start, {.step = subtract, .batch_rows = 64});
  BOOST_TEST(steps == 4);
  for (const float slope : left) BOOST_CHECK_SMALL(slope, 1e-4F);
}

BOOST_AUTO_TEST_CASE(absurd_sizes_are_refused) {
  BOOST_TEST(mentions(refusal([] {
                        train("mgnn", {"population=1000000", "hidden=4096"});
                      }),
                      "GiB"));
  BOOST_TEST(mentions(refusal([] {
                        train("tabu-annealing", {"neighbours=100000", "hidden=4096"});
                      }),
                      "'neighbours'"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
