// EPNet's operators one by one, then who replaces whom, and then whole runs.

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>
#include <set>

#include "methods/epnet/structure.hpp"
#include "methods/epnet/trainer.hpp"
#include "skerry/kernel/gradient.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/net/reference.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

using namespace epnet;
using Reals = std::vector<double>;

const GoOn always = [] { return true; };
const Dataset rows = random_dataset(64, 3, 2, Rng(1));

/// Fully connected, with random weights.
Network cascade(std::size_t inputs, std::size_t hidden) {
  std::vector<Layer> layers(hidden, {1, Activation::logistic});
  layers.push_back({2, Activation::logistic});
  Network network = make_network(inputs, layers, true);
  Rng rng(2);
  for (Layer& layer : network.layers) {
    for (double& weight : layer.weights) weight = static_cast<float>(rng.uniform(-1, 1));
  }
  return network;
}

void check_same_outputs(const Network& changed, const Network& network) {
  for (std::uint32_t row = 0; row < 8; ++row) {
    const Dataset one = rows.subset({row});
    BOOST_CHECK_CLOSE(assess(changed, one).squared_error, assess(network, one).squared_error, 1e-3);
  }
}

/// What each operator's child scores. Annealing is a success if it goes below 2, and NaN stands for
/// a change that is impossible.
struct Script {
  double annealed = 9;
  double fewer_neurons = 9;
  double fewer_connections = 9;
  double more_connections = 8;
  double split = 7;
};

/// Breeds the middle one of members with errors 1, 2 and 3. Returns the errors afterwards, and a
/// letter for each operator that was tried.
std::pair<Reals, std::string> after_breeding(const Script& script, bool success = false) {
  std::string tried;
  const auto child = [&tried](char letter, double error) {
    return [&tried, letter, error](const Member& parent) {
      BOOST_TEST(parent.error == 2);
      tried += letter;
      return Member{.error = error, .success = error < 2};
    };
  };
  const auto mutant = [&](char letter, double error) {
    return [make = child(letter, error)](const Member& parent) {
      const Member made = make(parent);
      return std::isnan(made.error) ? std::nullopt : std::optional(made);
    };
  };
  std::vector<Member> members = {{.error = 1}, {.error = 2, .success = success}, {.error = 3}};
  breed(members, 1,
        {child('b', 5), child('a', script.annealed), mutant('n', script.fewer_neurons),
         mutant('c', script.fewer_connections), mutant('+', script.more_connections),
         mutant('s', script.split)});
  return {{members[0].error, members[1].error, members[2].error}, tried};
}

bool bred(const Script& script, const Reals& errors, const std::string& tried) {
  return after_breeding(script) == std::pair(errors, tried);
}

Settings quick(std::vector<std::string> assignments = {}) {
  assignments.insert(assignments.begin(), {"population=4", "first-epochs=10", "later-epochs=5",
                                           "moves=2", "final-epochs=20"});
  return find_method("epnet").configure(assignments);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(epnet_operators)

BOOST_AUTO_TEST_CASE(a_split_leaves_every_output_unchanged) {
  Network network = cascade(3, 3);
  network.layers[1].prune(2);
  network.layers[2].prune(4);
  for (std::size_t neuron = 0; neuron < 3; ++neuron) {
    Network split = network;
    split_neuron(split, neuron, 0.3);
    BOOST_TEST(split.hidden_neurons() == 4);
    check_same_outputs(split, network);
  }
}

BOOST_AUTO_TEST_CASE(a_twin_has_its_parents_connections_and_minus_alpha_of_its_say) {
  Network network = cascade(1, 1);
  network.layers[0].weights = {1, 2};
  network.layers[1].weights = {3, 4, 8, 5, 6, 7};
  network.layers[1].prune(5);
  split_neuron(network, 0, 0.25);
  BOOST_TEST(network.layers[1].weights == (Reals{1, 2, 0}));
  BOOST_TEST(network.layers[2].weights == (Reals{3, 4, 10, -2, 5, 6, 0, 0}));
  BOOST_TEST(network.weight_count() == 2 + 2 + 6);
}

BOOST_AUTO_TEST_CASE(deleting_a_neuron_takes_its_weights_and_changes_no_other) {
  Network network = cascade(1, 2);
  network.layers[1].weights = {1, 2, 3};
  network.layers[2].weights = {4, 5, 6, 7, 8, 9, 10, 11};
  network.layers[2].prune(7);
  delete_neuron(network, 0);
  BOOST_TEST(network.layers[0].weights == (Reals{1, 2}));
  BOOST_TEST(network.layers[1].weights == (Reals{4, 5, 7, 8, 9, 0}));
  BOOST_TEST(network.weight_count() == 7);
}

BOOST_AUTO_TEST_CASE(unconnected_neurons_and_inputs_go_without_changing_an_output) {
  // Neuron 0 is constant, and so is 1, which reads only 0. Only 3 reads 2, and nothing reads 3.
  Network network = cascade(3, 5);
  for (const std::size_t input : {1, 2, 3}) {
    network.layers[0].prune(input);
    network.layers[1].prune(input);
  }
  // Only neurons 2 and 3 read the middle input.
  for (const std::size_t at : {2, 6, 7}) {
    network.layers[4].prune(at);
    network.layers[5].prune(at);
    network.layers[5].prune(9 + at);
  }
  Network tidy = network;
  remove_unconnected(tidy);
  BOOST_TEST(tidy.hidden_neurons() == 1);
  BOOST_TEST(tidy.inputs == (std::vector<std::size_t>{0, 2}));
  BOOST_TEST(tidy.weight_count() == 3 + 2 * 4);
  check_same_outputs(tidy, network);
}

BOOST_AUTO_TEST_CASE(a_network_without_connections_keeps_its_output_biases) {
  Network network = cascade(3, 2);
  delete_connections(network, Reals(network.stored_weights()), 1000);
  remove_unconnected(network);
  network.check(rows);
  BOOST_TEST(network.weight_count() == 2);
}

BOOST_AUTO_TEST_CASE(importance_has_its_worked_value) {
  // The output is 1/2 on both rows, so at rate 8 a weight's update is its input, or minus that.
  Network network = make_network(4, {{1, Activation::logistic}}, true);
  network.layers[0].weights = {0, 2, -1, 0, 5};
  network.layers[0].prune(3);
  const Dataset data{{0, 1, 2, 3}, {1, 2, 2, 4, 3, 1, 0, 0}, {1, 0}, {1, 1}};
  const Reals importance = importances(network, std::vector{data.subset({0}), data.subset({1})}, 8);
  // The values of xi are (1, -1), (3, 0), (1, -5), (3, -1) and (5, 5).
  const Reals expected = {0, 3 / std::sqrt(4.5), 4 / std::sqrt(18), 2 / std::sqrt(8), 0};
  BOOST_TEST(importance == expected, boost::test_tools::tolerance(1e-6)
                                         << boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(deletion_takes_the_least_important_connections_and_no_bias) {
  Network network = cascade(1, 1);
  network.layers[1].prune(1);
  BOOST_TEST(delete_connections(network, Reals{0, 3, 0, 1, 5, 0, 4, 2}, 2));
  BOOST_TEST(network.layers[0].pruned == (std::vector{false, true}));
  BOOST_TEST(network.layers[1].pruned == (std::vector{false, true, false, false, false, true}));
}

BOOST_AUTO_TEST_CASE(addition_restores_the_most_important_pruned_connections) {
  Network network = cascade(1, 1);
  const Reals importance = {9, 9, 9, 1, 3, 9, 9, 2};
  Rng rng(3);
  BOOST_TEST(!add_connections(network, importance, 2, 0.01, rng));
  for (const std::size_t at : {1, 2, 5}) network.layers[1].prune(at);
  BOOST_TEST(add_connections(network, importance, 2, 0.01, rng));
  BOOST_TEST(network.layers[1].pruned == (std::vector{false, true, false, false, false, false}));
  BOOST_TEST(network.layers[1].weights[2] != 0);
  BOOST_TEST(std::abs(network.layers[1].weights[2]) <= 0.01);
}

BOOST_AUTO_TEST_CASE(batches_hold_every_row_once) {
  const Dataset data = random_dataset(103, 1, 2, Rng(4));
  std::vector<float> dealt;
  for (const Dataset& batch : deal_batches(data, 10, Rng(5))) {
    BOOST_TEST((batch.rows() == 9 || batch.rows() == 10));
    dealt.insert(dealt.end(), batch.values.begin(), batch.values.end());
  }
  BOOST_TEST(std::ranges::is_permutation(dealt, data.values));
  BOOST_TEST(deal_batches(data, 1000, Rng(5)).size() == 8);
}

BOOST_AUTO_TEST_CASE(backpropagation_descends_half_the_summed_error_with_momentum_under_the_mask) {
  Network network = cascade(3, 2);
  network.layers[1].prune(2);
  std::vector<float> expected = network.flat_weights();
  std::vector<float> slopes(expected.size());
  std::vector<float> moves(expected.size());
  for (int epoch = 0; epoch < 2; ++epoch) {
    loss_and_gradient(network, expected, rows, Loss::squared_error, slopes);
    for (std::size_t at = 0; at < moves.size(); ++at) {
      moves[at] = 0.25F * moves[at] - 0.05F * slopes[at];
      expected[at] += moves[at];
    }
  }
  Rng rng(6);
  Backpropagation{rows, {rows}, {0, 1, 0, 2}, 0.25}.train(network, 0.1, 2, rng, always);
  BOOST_TEST(network.flat_weights() == expected, boost::test_tools::tolerance(1e-5F)
                                                     << boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_long_step_is_cut_to_the_longest_allowed) {
  Network network = cascade(3, 2);
  network.layers[2].prune(1);
  const std::vector<float> before = network.flat_weights();
  Rng rng(6);
  Backpropagation{rows, {rows}, {}, 0, 0.125}.train(network, 100, 1, rng, always);
  const std::vector<float> after = network.flat_weights();
  double squares = 0;
  for (std::size_t at = 0; at < after.size(); ++at) squares += std::pow(after[at] - before[at], 2);
  BOOST_CHECK_CLOSE(std::sqrt(squares), 0.125, 1e-3);
}

BOOST_AUTO_TEST_CASE(the_rate_rises_at_each_check_while_the_error_falls) {
  const Backpropagation learner{rows, {rows}, {0.001, 0.02, 0.002, 5}};
  Network network = cascade(3, 2);
  Rng rng(7);
  BOOST_CHECK_CLOSE(learner.train(network, 0.01, 15, rng, always), 0.016, 1e-9);
  BOOST_TEST(learner.train(network, 0.019, 10, rng, always) == 0.02);
}

BOOST_AUTO_TEST_CASE(a_stretch_that_raises_the_error_is_undone_and_lowers_the_rate) {
  const Network start = cascade(3, 2);
  const Backpropagation learner{rows, {rows}, {0.01, 1000, 1000, 1}, 0.5};
  Network network = start;
  Rng rng(8);
  BOOST_TEST(learner.train(network, 1000, 1, rng, always) == 0.01);
  BOOST_TEST((network == start));
  // Nothing of the bad epoch lingers in the next, not even its momentum.
  Network direct = start;
  learner.train(direct, 0.01, 1, rng, always);
  learner.train(network, 1000, 2, rng, always);
  BOOST_TEST((network == direct && network != start));
}

BOOST_AUTO_TEST_CASE(annealing_climbs_as_often_as_each_halved_temperature_allows) {
  // One trial costs 1 more than the start, and the others are too dear to accept. Random steps in
  // 200 dimensions are almost orthogonal, so the next trial shows whether the walk took that one.
  const auto share_accepted = [](std::size_t earlier_moves) {
    double accepted = 0;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
      Network network = make_network(200, {{1, Activation::logistic}});
      std::vector<Reals> trials;
      const auto cost = [&](const Network& trial) {
        trials.push_back(trial.layers[0].weights);
        return trials.size() == 1 ? 0 : trials.size() == earlier_moves + 2 ? 1 : 1e9;
      };
      Rng rng(seed);
      Annealing{2, 2, 2, 1}.train(network, cost, rng, always);
      const Reals& climb = trials[earlier_moves + 1];
      const Reals& next = trials[earlier_moves + 2];
      accepted += std::inner_product(climb.begin(), climb.end(), next.begin(), 0.0) > 100 ? 1 : 0;
    }
    return accepted / 2000;
  };
  BOOST_CHECK_CLOSE(share_accepted(1), std::exp(-0.5), 8);
  BOOST_CHECK_CLOSE(share_accepted(2), std::exp(-1), 8);
}

BOOST_AUTO_TEST_CASE(annealing_keeps_the_cheapest_weights_that_it_met_and_the_mask) {
  Network network = cascade(3, 1);
  network.layers[0].prune(1);
  Reals costs;
  const auto cost = [&](const Network& trial) { return costs.emplace_back(error_of(trial, rows)); };
  Rng rng(10);
  Annealing{2, 30, 100, 0.1}.train(network, cost, rng, always);
  BOOST_TEST(costs.size() == 61);
  BOOST_TEST(error_of(network, rows) == std::ranges::min(costs));
  BOOST_TEST(error_of(network, rows) < std::min(costs.front(), costs.back()));
  BOOST_TEST(network.layers[0].weights[1] == 0);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(epnet_evolution)

BOOST_AUTO_TEST_CASE(four_ranks_are_drawn_as_four_to_three_to_two_to_one) {
  Rng rng(11);
  Reals drawn(4);
  for (int draw = 0; draw < 40'000; ++draw) ++drawn.at(select_rank(4, rng));
  BOOST_TEST(drawn == (Reals{16'000, 12'000, 8000, 4000}), boost::test_tools::tolerance(0.04)
                                                               << boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_successful_parent_is_only_trained_and_its_child_always_replaces_it) {
  BOOST_TEST((after_breeding({}, true) == std::pair(Reals{1, 5, 3}, std::string("b"))));
}

BOOST_AUTO_TEST_CASE(an_annealed_child_replaces_its_parent_only_if_it_is_a_success) {
  BOOST_TEST(bred({.annealed = 1.5}, {1, 1.5, 3}, "a"));
  BOOST_TEST(bred({.annealed = 2.5}, {1, 2, 7}, "anc+s"));
}

BOOST_AUTO_TEST_CASE(the_first_smaller_child_that_beats_the_worst_member_replaces_it) {
  BOOST_TEST(bred({.fewer_neurons = 2.9, .fewer_connections = 0}, {1, 2, 2.9}, "an"));
  BOOST_TEST(bred({.fewer_neurons = 3, .fewer_connections = 2.9}, {1, 2, 2.9}, "anc"));
  BOOST_TEST(bred({.fewer_neurons = NAN, .fewer_connections = 2.9}, {1, 2, 2.9}, "anc"));
}

BOOST_AUTO_TEST_CASE(the_better_larger_child_replaces_the_worst_member_even_if_it_is_worse) {
  BOOST_TEST(bred({.more_connections = 8, .split = 7}, {1, 2, 7}, "anc+s"));
  BOOST_TEST(bred({.more_connections = 6, .split = 7}, {1, 2, 6}, "anc+s"));
  BOOST_TEST(bred({.more_connections = NAN, .split = 7}, {1, 2, 7}, "anc+s"));
  BOOST_TEST(bred({.more_connections = 8, .split = NAN}, {1, 2, 8}, "anc+s"));
  BOOST_TEST(bred({.more_connections = NAN, .split = NAN}, {1, 2, 3}, "anc+s"));
}

BOOST_AUTO_TEST_CASE(evolution_ends_when_a_whole_window_gains_too_little) {
  BOOST_TEST(!has_converged(Reals{5, 5}, 2, 1));
  BOOST_TEST(has_converged(Reals{5, 5, 5}, 2, 1));
  BOOST_TEST(!has_converged(Reals{9, 5, 4, 4}, 2, 1));
  BOOST_TEST(has_converged(Reals{9, 5, 4, 4.5}, 2, 1));
}

BOOST_AUTO_TEST_CASE(a_success_is_a_significant_fall_of_the_validation_error) {
  const Dataset validation = rows.subset({0, 1, 2, 3, 4, 5, 6, 7, 8});
  const auto child = [&](double significant) {
    const Settings settings = quick({"stages=1", "significant=" + std::to_string(significant)});
    const Job job{rows, validation, settings, Rng(12)};
    return Trainer(job, always).operators().backpropagate({cascade(3, 2), 0, 0.25});
  };
  BOOST_CHECK_CLOSE(child(1).error, 50 * assess(child(1).network, validation).squared_error, 1e-3);
  const double gain = 100 * (1 - child(1).error / error_of(cascade(3, 2), validation));
  BOOST_TEST(child(0.99 * gain).success);
  BOOST_TEST(!child(1.01 * gain).success);
}

BOOST_AUTO_TEST_CASE(a_further_stage_runs_only_while_the_validation_error_falls) {
  Dataset opposite = rows;
  for (Label& label : opposite.labels) label = 1 - label;
  const Settings settings = quick(
      {"stages=3", "first-epochs=50", "min-rate=0.02", "learning-rate=0.02", "max-rate=0.02"});
  const Job founding{rows, rows, settings, Rng(13)};
  const Member parent = Trainer(founding, always).founder(0);
  const auto epochs = [&](const Dataset& validation) {
    int count = 0;
    const Job job{rows, validation, settings, Rng(13)};
    Trainer(job, [&] { return ++count > 0; }).operators().backpropagate(parent);
    return count;
  };
  BOOST_TEST(epochs(rows) == 15);
  BOOST_TEST(epochs(opposite) == 5);
}

BOOST_AUTO_TEST_CASE(each_mutation_changes_the_size_by_its_amount_and_within_the_limits) {
  const Settings settings = quick({"first-hidden-max=3", "max-hidden=3"});
  const Job job{rows, rows, settings, Rng(14)};
  Trainer trainer(job, always);
  const Operators operators = trainer.operators();
  const Member none;
  const Member two{cascade(3, 2), 0, 0.25};
  BOOST_TEST(operators.delete_neuron(two).value_or(none).network.hidden_neurons() == 1);
  BOOST_TEST(operators.split_neuron(two).value_or(none).network.hidden_neurons() == 3);
  BOOST_TEST(!operators.delete_neuron({cascade(3, 1), 0, 0.25}));
  BOOST_TEST(!operators.split_neuron({cascade(3, 3), 0, 0.25}));
  std::set<std::size_t> deleted;
  std::set<std::size_t> founded;
  for (std::size_t turn = 0; turn < 20; ++turn) {
    deleted.insert(21 - operators.delete_connections(two).value_or(none).network.weight_count());
    founded.insert(trainer.founder(turn).network.hidden_neurons());
  }
  BOOST_TEST(deleted == (std::set<std::size_t>{1, 2, 3}));
  BOOST_TEST(founded == (std::set<std::size_t>{2, 3}));
}

BOOST_AUTO_TEST_CASE(joined_rows_keep_their_values_and_each_class_its_total_weight) {
  const Dataset both =
      join({{0, 1}, {1, 2, 3, 4, 5, 6}, {0, 0, 1}, {0.75, 1.5}}, {{0, 1}, {7, 8}, {1}, {0, 1}});
  BOOST_TEST(both.values == (std::vector<float>{1, 2, 3, 7, 4, 5, 6, 8}));
  BOOST_TEST(both.labels == (std::vector<Label>{0, 0, 1, 1}));
  BOOST_TEST(both.class_weights == (Reals{0.75, 1.25}));
}

BOOST_AUTO_TEST_CASE(only_the_final_training_learns_from_the_validation_rows) {
  const Dataset training{{0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {1, 1}};
  const Dataset validation{{0}, {1, 1}, {1, 1}, {1, 1}};
  const auto errors = [&](const std::string& epochs) {
    const Settings settings = quick({"first-epochs=200", "final-epochs=" + epochs});
    return assess(find_method("epnet").train({training, validation, settings, Rng(15)}).network,
                  validation)
        .errors;
  };
  BOOST_TEST(errors("0") == 2);
  BOOST_TEST(errors("1000") == 0);
}

BOOST_AUTO_TEST_CASE(the_final_network_has_no_unread_neuron) {
  Network network = cascade(3, 1);
  for (const std::size_t at : {4, 9}) network.layers[1].prune(at);
  const Settings settings = quick();
  const Job job{rows, rows, settings, Rng(16)};
  BOOST_TEST(Trainer(job, always).finish({network, 0, 0.25}).weight_count() == 8);
}

BOOST_AUTO_TEST_CASE(a_run_is_capped_at_max_generations_and_returns_its_best_member) {
  const Settings settings = quick({"window=1000", "max-generations=40", "final-epochs=0"});
  const Trained trained = find_method("epnet").train({rows, {}, settings, Rng(16)});
  BOOST_TEST((trained.stop == Stop::capped));
  const TracePoint& last = trained.trace.points.back();
  BOOST_TEST(last.step == 40);
  BOOST_TEST(last.validation_cost < trained.trace.points.front().validation_cost);
  BOOST_CHECK_CLOSE(error_of(trained.network, rows), last.validation_cost, 1e-3);
}

BOOST_AUTO_TEST_CASE(settings_that_clash_and_absurd_sizes_are_refused) {
  for (const char* clash : {"first-hidden-min=9", "max-hidden=7", "min-rate=0.3", "max-rate=0.2"})
    BOOST_TEST(mentions(refusal([&] { quick({clash}); }), "must not be above"), clash);
  const Dataset wide = random_dataset(2, 10'000, 2, Rng(17));
  const auto train = [&] {
    find_method("epnet").train({wide, {}, quick({"max-hidden=99"}), Rng(1)});
  };
  BOOST_TEST(mentions(refusal(train), "over the limit"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
