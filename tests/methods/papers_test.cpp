#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "methods/built_in.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/net/reference.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

using namespace skerry;
using namespace skerry::testing;

namespace {

using Assignments = std::vector<std::string>;

struct Data {
  Dataset training = random_dataset(500, 7, 3, Rng(1));
  Dataset validation = random_dataset(150, 7, 3, Rng(1));

  Trained train(const std::string& name, const Assignments& assignments) const {
    const Method& method = find_method(name);
    return method.train({training, validation, method.configure(assignments), Rng(3)});
  }
};

/// Both pieces of the paper's future work, through a migration and several changes of mu.
std::pair<Network, std::uint64_t> deep_and_adaptive(std::size_t rows) {
  const Data data{random_dataset(rows, 7, 3, Rng(1))};
  const Trained trained =
      data.train("island-de-we", {"hidden-layers=2", "adapt-mu=yes", "mu=1", "population=12",
                                  "max-generations=24", "validate-every=3", "migrate-every=10"});
  return {trained.network, trained.evaluations};
}

}  // namespace

// With one island and one check, the returned network is the one whose costs the trace holds.
BOOST_FIXTURE_TEST_CASE(the_de_cost_is_cep_plus_mse_plus_the_penalty, Data) {
  using Term = double (*)(double);
  const std::vector<std::tuple<std::string, Assignments, Term>> variants = {
      {"island-de", {}, [](double) { return 0.0; }},
      {"island-de-wd", {"mu=0.5"}, [](double w) { return 0.5 * w * w / 25; }},
      {"island-de-we", {"mu=0.25", "w0=2"}, [](double w) {
         return 0.25 * w * w / 4 / (1 + w * w / 4);
       }}};
  for (auto [name, assignments, term] : variants) {
    assignments.insert(assignments.end(), {"islands=1", "hidden=2", "max-generations=10"});
    const Trained trained = train(name, assignments);
    const auto cep_plus_mse = [&](const Dataset& data) {
      const Assessment reference = assess(trained.network, data);
      return 100 * reference.weighted_error + 100 * reference.squared_error / 3;
    };
    double penalty = 0;
    for (const float weight : trained.network.flat_weights()) penalty += term(weight);
    const TracePoint& costs = trained.trace.points.at(0);
    BOOST_TEST(std::abs(costs.training_cost - cep_plus_mse(training) - penalty) < 1e-3, name);
    BOOST_TEST(std::abs(costs.validation_cost - cep_plus_mse(validation)) < 1e-3, name);
  }
}

BOOST_FIXTURE_TEST_CASE(two_hidden_layers_grow_together_and_learn, Data) {
  validation = training;
  const Trained trained = train("island-de", {"hidden-layers=2", "max-hidden=5", "patience=4"});
  const std::vector<Layer>& layers = trained.network.layers;
  BOOST_REQUIRE(layers.size() == 3U);
  BOOST_TEST(layers[0].units == layers[1].units);
  BOOST_TEST(!trained.trace.growths.empty());
  BOOST_TEST(assess(trained.network, validation).weighted_error < 0.15);
}

// The validation rows follow another rule, so learning soon stops carrying over to them. With one
// island, the returned network is the one of the last gain.
BOOST_AUTO_TEST_CASE(an_adaptive_penalty_holds_the_cost_at_the_error_of_the_last_gain) {
  const Data data{.validation = random_dataset(150, 7, 3, Rng(2))};
  for (const char* name : {"island-de-wd", "island-de-we"}) {
    const auto last_cost_over_kept_error = [&](const char* adapt) {
      const Trained trained = data.train(name, {"islands=1", "hidden=3", adapt});
      const Assessment kept = assess(trained.network, data.training);
      return trained.trace.points.back().training_cost /
             (100 * kept.weighted_error + 100 * kept.squared_error / 3);
    };
    BOOST_TEST(last_cost_over_kept_error("adapt-mu=no") < 0.7);
    BOOST_CHECK_CLOSE(last_cost_over_kept_error("adapt-mu=yes"), 1, 10);
  }
}

BOOST_FIXTURE_TEST_CASE(adapting_needs_a_mu_above_zero_and_validation_rows, Data) {
  BOOST_TEST(mentions(refusal([&] {
                        train("island-de-wd", {"adapt-mu=yes", "mu=0"});
                      }),
                      "above 0"));
  validation = {};
  BOOST_TEST(
      mentions(refusal([&] { train("island-de-we", {"adapt-mu=yes"}); }), "validation rows"));
}

// Threads share out the networks on the smaller data, and the rows on the larger.
BOOST_AUTO_TEST_CASE(the_future_work_gives_the_same_bits_on_any_threads) {
  for (const std::size_t rows : {3000, 17'000}) {
    const ThreadCount one(1);
    const auto expected = deep_and_adaptive(rows);
    for (const int threads : {2, 5}) {
      const ThreadCount count(threads);
      BOOST_TEST((deep_and_adaptive(rows) == expected), rows << " rows, " << threads << " threads");
    }
  }
}

BOOST_AUTO_TEST_CASE(the_future_work_gives_the_same_bits_on_avx2_and_avx512, *needs_avx512()) {
  for (const std::size_t rows : {3000, 17'000}) {
    select_simd("avx2");
    const auto narrow = deep_and_adaptive(rows);
    select_simd("avx512");
    BOOST_TEST((deep_and_adaptive(rows) == narrow), rows << " rows");
  }
}

BOOST_FIXTURE_TEST_CASE(an_absurd_size_is_refused_before_it_is_allocated, Data) {
  for (const char* name : {"island-de", "ga"}) {
    const auto absurd = [&] { train(name, {"population=1000000", "hidden=60"}); };
    BOOST_TEST(mentions(refusal(absurd), "'population'"), name);
  }
  BOOST_TEST(mentions(refusal([&] { train("island-de", {"max-hidden=2"}); }), "'max-hidden' is 2"));
  BOOST_TEST(mentions(refusal([&] { train("ga", {"elites=100"}); }), "'elites'"));
}

BOOST_FIXTURE_TEST_CASE(the_ga_fitness_is_equation_10_of_the_returned_network, Data) {
  const Trained trained =
      train("ga-switch", {"max-generations=40", "input-penalty=0.07", "neuron-penalty=0.003"});
  const Assessment reference = assess(trained.network, training);
  const double expected = std::sqrt(reference.squared_error) + reference.weighted_error +
                          0.07 * static_cast<double>(trained.network.inputs.size()) / 7 +
                          0.003 * static_cast<double>(trained.network.hidden_neurons()) / 3;
  BOOST_TEST(std::abs(trained.trace.points.back().training_cost - expected) < 1e-5);
  BOOST_TEST(trained.network.inputs.size() < 7U);
}

BOOST_FIXTURE_TEST_CASE(each_of_the_ga_stopping_rules_fires, Data) {
  const Trained full = train("ga", {});
  BOOST_TEST(full.trace.points.back().step == 600U);
  BOOST_TEST(full.evaluations == 100U + 600 * 97);
  BOOST_TEST(train("ga", {"stall-generations=200"}).trace.points.back().step == 200U);
  const double limit = full.trace.points[30].training_cost;
  const auto points = train("ga", {fmt::format("fitness-limit={}", limit)}).trace.points;
  BOOST_TEST(points.back().training_cost == limit);
  BOOST_TEST(points[points.size() - 2].training_cost > limit);

  const std::vector<TracePoint> history = {{0, 0, 9}, {1, 0, 6}, {2, 0, 5}, {3, 0, 4}};
  BOOST_TEST((has_stalled(history, 2, 0.25) && !has_stalled(history, 2, 0.24)));
}
