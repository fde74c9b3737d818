#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/kernel/shortcuts.hpp"
#include "skerry/methods/chromosome.hpp"
#include "skerry/methods/ga.hpp"
#include "skerry/methods/island_de_cost.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/net/reference.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"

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

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_de_cost_is_cep_plus_mse_plus_the_penalty, Data) {
  Rng rng(2);
  const Shape shape{7, 2, 3};
  const AlignedVector<float> padded_genes = random_genes(shape.weights(), 3, rng);
  const auto genes = std::span(padded_genes).first(shape.weights());
  const auto cep_plus_mse = [&](const Dataset& data) {
    const Assessment reference = assess(to_network(shape, genes, Activation::tanh), data);
    return 100 * reference.weighted_error + 100 * reference.squared_error / 3;
  };
  double decay = 0;
  double elimination = 0;
  for (const double weight : genes) {
    decay += weight * weight / 25;
    elimination += std::pow(weight / 2, 2) / (1 + std::pow(weight / 2, 2));
  }
  const std::vector<std::tuple<std::string, Assignments, double>> variants = {
      {"island-de", {}, 0},
      {"island-de-wd", {"mu=0.5"}, 0.5 * decay},
      {"island-de-we", {"mu=0.25", "w0=2"}, 0.25 * elimination}};
  for (const auto& [name, assignments, penalty] : variants) {
    const Settings settings = find_method(name).configure(assignments);
    const IslandDeCost cost({training, validation, settings, rng});
    Scored scored{genes};
    cost.training({&scored, 1});
    BOOST_TEST(std::abs(scored.cost - cep_plus_mse(training) - penalty) < 1e-3, name);
    BOOST_TEST(std::abs(cost.validation(genes) - cep_plus_mse(validation)) < 1e-3, name);
  }
}

BOOST_FIXTURE_TEST_CASE(each_shortcut_on_or_off_gives_the_same_network, Data) {
  for (const char* name : {"island-de", "island-de-we", "ga-switch"}) {
    shortcuts_in_use = no_shortcuts;
    const Trained plain = train(name, {"max-generations=150"});
    for (int on = 1; on < 8; ++on) {
      shortcuts_in_use = {(on & 1) != 0, (on & 2) != 0, (on & 4) != 0};
      const Trained quick = train(name, {"max-generations=150"});
      BOOST_TEST((quick.network == plain.network), name << on);
      BOOST_TEST(quick.trace.points.back().training_cost ==
                 plain.trace.points.back().training_cost);
    }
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

BOOST_AUTO_TEST_CASE(switches_remove_inputs_and_neurons_but_never_all) {
  const Chromosome chromosome{{3, 2, 2}, true};
  //                          biases  neuron 0          neuron 1               inputs    neurons
  std::vector<float> genes = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 1, 0, 1, -1, 1};
  Expressed expressed;
  expressed.read(chromosome, genes);
  const Network network = expressed.network(chromosome, genes);
  BOOST_TEST(network.inputs == std::vector<std::size_t>({0, 2}));
  BOOST_TEST(network.layers[0].weights == std::vector<double>({9, 10, 12}));
  BOOST_TEST(network.layers[1].weights == std::vector<double>({1, 13, 2, 14}));

  std::ranges::copy(std::array{-3.0F, -1.0F, -2.0F, -4.0F, -5.0F}, genes.end() - 5);
  expressed.read(chromosome, genes);
  BOOST_TEST(expressed.network(chromosome, genes).layers[0].weights == std::vector<double>({3, 5}));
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
