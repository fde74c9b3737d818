#include "skerry/train/problem.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "optim/differential_evolution.hpp"
#include "skerry/net/reference.hpp"
#include "skerry/train/penalty.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {

namespace {

struct Data {
  Dataset training = random_dataset(500, 7, 3, Rng(1));
  Dataset validation = random_dataset(150, 7, 3, Rng(1));
  Settings settings;
  Job job{training, validation, settings, Rng(2)};
};

Batch random_batch(std::size_t size, std::size_t dimension, Rng rng) {
  Batch batch(size, dimension);
  for (std::size_t at = 0; at < size; ++at) {
    for (float& gene : batch[at]) gene = static_cast<float>(rng.normal());
  }
  return batch;
}

const std::array<Architecture, 4> architectures = {
    {{2}, {3, Activation::logistic}, {4, Activation::tanh, true}, {4, Activation::logistic, true}}};

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_cost_is_the_percentage_plus_the_mse_plus_the_penalty, Data) {
  const auto percent_plus_mse = [](const Network& network, const Dataset& data) {
    const Assessment reference = assess(network, data);
    return 100 * reference.weighted_error + 40 * reference.squared_error / 3;
  };
  for (const Architecture& architecture : architectures) {
    Problem problem(job, architecture,
                    {40, [](std::span<const float> weights) { return weights.back(); }});
    Batch batch = random_batch(70, problem.dimension(), Rng(3));
    problem.evaluate(batch);
    BOOST_TEST(problem.evaluations() == 70U);
    for (std::size_t at = 0; at < batch.size(); at += 9) {
      const Network network = problem.network(batch[at]);
      const double penalty = batch[at][3 + architecture.hidden * 11 - 1];
      BOOST_TEST(std::abs(batch.costs[at] - percent_plus_mse(network, training) - penalty) < 1e-3);
      BOOST_TEST(std::abs(problem.validation_cost(batch[at]) -
                          percent_plus_mse(network, validation)) < 1e-3);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_papers_penalties_have_their_worked_values) {
  const std::vector<float> weights = {2, 2, 2, 2, 2, 2, 2, 2, -4, 0, 0};
  BOOST_TEST(weight_decay(weights) == 48.0 / 11);
  BOOST_CHECK_CLOSE(weight_elimination(weights, 2), 8 * 0.5 + 0.8, 1e-4);
}

BOOST_FIXTURE_TEST_CASE(naming_the_parents_changes_no_winner_and_no_winning_cost, Data) {
  for (const Architecture& architecture : architectures) {
    Problem problem(job, architecture, {.penalty = weight_decay});
    Batch parents = random_batch(40, problem.dimension(), Rng(3));
    problem.evaluate(parents);
    // Enough generations for the rows to be put in order several times.
    for (std::uint64_t generation = 0; generation < 20; ++generation) {
      Batch trials = random_batch(40, problem.dimension(), Rng(generation).fork("trials"));
      problem.evaluate(trials);
      const std::vector<double> full = trials.costs;
      trials.parents = &parents;
      problem.evaluate(trials);
      for (std::size_t at = 0; at < 40; ++at) {
        BOOST_TEST(trials.costs[at] == (full[at] < parents.costs[at] ? full[at] : HUGE_VAL));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(switches_remove_inputs_and_neurons_but_never_all) {
  const Dataset data = random_dataset(20, 3, 2, Rng(1));
  const Problem problem({data, {}, {}, Rng(1)}, {2, Activation::logistic, true});
  //                          biases  neuron 0          neuron 1               inputs    neurons
  std::vector<float> genes = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 1, 0, 1, -1, 1};
  const Network network = problem.network(genes);
  BOOST_TEST(network.inputs == std::vector<std::size_t>({0, 2}));
  BOOST_TEST(network.flat_weights() == std::vector<float>({9, 10, 12, 1, 13, 2, 14}));

  std::ranges::copy(std::array{-3.0F, -1.0F, -2.0F, -4.0F, -5.0F}, genes.end() - 5);
  BOOST_TEST(problem.network(genes).layers[0].weights == std::vector<double>({3, 5}));
}

BOOST_FIXTURE_TEST_CASE(solve_returns_the_best_on_validation_on_any_number_of_threads, Data) {
  const auto solve = [&](int threads) {
    const ThreadCount count(threads);
    Problem problem(job, {3});
    DifferentialEvolution de(100, problem.dimension(), 1, {0.3F, 0.7}, Rng(1));
    return problem.solve(de, 80);
  };
  const Trained trained = solve(1);
  BOOST_TEST(trained.evaluations == 81U * 100);
  const Assessment check = assess(trained.network, validation);
  BOOST_CHECK_CLOSE(100 * (check.weighted_error + check.squared_error / 3),
                    trained.trace.points.back().validation_cost, 0.01);
  BOOST_TEST(trained.trace.points.back().training_cost < trained.trace.points[0].training_cost / 2);
  BOOST_TEST((solve(5).network == trained.network));
}

BOOST_FIXTURE_TEST_CASE(a_batch_of_the_wrong_shape_is_refused, Data) {
  Problem problem(job, {3});
  Batch batch(4, problem.dimension() + 1);
  BOOST_TEST(mentions(refusal([&] { problem.evaluate(batch); }), "dimension is 36"));
  const Batch too_few(3, problem.dimension());
  batch = Batch(4, problem.dimension());
  batch.parents = &too_few;
  BOOST_TEST(mentions(refusal([&] { problem.evaluate(batch); }), "a parent"));
}

}  // namespace skerry::testing
