// What every registered method must do, and then what is particular to the gradient baselines.

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "kernel/simd.hpp"
#include "methods/descent.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/kernel/gradient.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/net/reference.hpp"
#include "study/run.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {
namespace {

/// Applies those of the assignments that the method has a setting for. A budget is cut only where
/// it is what ends the run by default.
Settings settings_with(const Method& method, std::vector<std::string> assignments) {
  std::erase_if(assignments, [&](const std::string& assignment) {
    const std::string name = assignment.substr(0, assignment.find('='));
    return !method.defaults.has(name) ||
           (name == "max-evaluations" && method.defaults.count(name) == 0);
  });
  return method.configure(assignments);
}

/// Tests on the last quarter of the rows.
Run run_on(const Method& method, const Table& table, const std::vector<std::string>& assignments,
           std::uint64_t seed = 1) {
  Split split{.training = all_rows(table.rows() * 3 / 4)};
  split.test = other_rows(split.training, table.rows());
  return run_once({name_dataset("toy", table, split), method, settings_with(method, assignments),
                   Protocol::fixed(1)},
                  {seed});
}

const std::vector<std::string> briefly = {"max-generations=60",  "max-epochs=60", "first-epochs=2",
                                          "later-epochs=2",      "moves=2",       "final-epochs=60",
                                          "max-evaluations=3000"};

std::pair<Network, RunRecord> result_on(const Method& method, int threads) {
  // Large enough that the methods do use their threads.
  static const Table table = random_table(4000, 12, 3, Rng(1));
  const ThreadCount count(threads);
  BOOST_TEST(available_threads() == static_cast<std::size_t>(threads));
  Run run = run_on(method, table, briefly);
  run.record.seconds = 0;
  return {run.trained.network, run.record};
}

/// One input. The rare class is 1 in 5 of the rows where it is high, and absent elsewhere.
Table rare_class_table() {
  Table table{.columns = {{"x"}}, .classes = {"common", "rare"}};
  for (int row = 0; row < 800; ++row) {
    table.columns[0].values.push_back(row % 4 == 0 ? 1 : 0);
    table.labels.push_back(row % 20 == 0 ? 1 : 0);
  }
  return table;
}

Trained train_directly(const std::string& name, const std::vector<std::string>& assignments,
                       const Dataset& training, const Dataset& validation) {
  const Method& method = find_method(name);
  return method.train({training, validation, method.configure(assignments), Rng(1)});
}

template <class Check>
void for_every_method(const Check& check) {
  for (const Method& method : methods()) {
    BOOST_TEST_CONTEXT(method.name) {
      check(method);
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(every_method)

BOOST_AUTO_TEST_CASE(gives_the_same_bits_on_any_threads) {
  for_every_method([&](const Method& method) {
    const auto expected = result_on(method, 1);
    BOOST_TEST((result_on(method, 2) == expected));
    BOOST_TEST((result_on(method, 5) == expected));
  });
}

BOOST_AUTO_TEST_CASE(gives_the_same_bits_on_avx2_and_avx512, *needs_avx512()) {
  for_every_method([&](const Method& method) {
    select_simd("avx2");
    const auto narrow = result_on(method, 1);
    select_simd("avx512");
    BOOST_TEST((result_on(method, 1) == narrow));
  });
}

BOOST_AUTO_TEST_CASE(either_reads_its_validation_rows_or_trains_on_them) {
  const Table table = random_table(200, 5, 2, Rng(2));
  for_every_method([&](const Method& method) {
    std::vector<std::string> assignments = briefly;
    assignments.emplace_back("validation-share=0.5");
    const Run run = run_on(method, table, assignments);
    const bool validates = method.defaults.real("validation-share") > 0;
    BOOST_TEST(run.record.validation_rows == (validates ? 75U : 0U));
    BOOST_TEST((run.trained.network == run_on(method, table, briefly).trained.network) !=
               validates);
  });
}

BOOST_AUTO_TEST_CASE(gives_a_network_that_the_test_rows_do_not_change) {
  const Table table = random_table(200, 5, 2, Rng(2));
  Table changed = table;
  for (std::size_t row = 150; row < 200; ++row) {
    changed.labels[row] = 1 - changed.labels[row];
    for (Column& column : changed.columns) column.values[row] = row % 2 == 0 ? -900.0F : NAN;
  }
  for_every_method([&](const Method& method) {
    for (const char* scaling : {"scaling=unit", "scaling=standard"}) {
      std::vector<std::string> assignments = briefly;
      assignments.emplace_back(scaling);
      BOOST_TEST((run_on(method, table, assignments).trained.network ==
                  run_on(method, changed, assignments).trained.network));
    }
  });
}

BOOST_AUTO_TEST_CASE(learns_a_linear_rule_with_its_defaults) {
  const Table table = random_table(800, 2, 2, Rng(3));
  for_every_method([&](const Method& method) {
    const RunRecord run = run_on(method, table, {}).record;
    BOOST_TEST(run.largest_class_errors > 70);
    BOOST_TEST(run.error_percent() < 8);
    BOOST_TEST(run.evaluations > 0);
  });
}

BOOST_AUTO_TEST_CASE(stops_when_the_observer_says_so_and_still_returns_a_network) {
  const Dataset training = random_dataset(200, 5, 3, Rng(4));
  for_every_method([&](const Method& method) {
    for (const int allowed : {0, 2}) {
      int calls = 0;
      const Trained trained = method.train({training, training, method.defaults, Rng(1),
                                            [&](const Progress&) { return calls++ < allowed; }});
      BOOST_TEST(calls == allowed + 1);
      BOOST_TEST((trained.stop == Stop::interrupted));
      BOOST_TEST(std::isfinite(assess(trained.network, training).squared_error));
    }
  });
}

BOOST_AUTO_TEST_CASE(finds_a_rare_class_only_with_balanced_class_weights) {
  const Table table = rare_class_table();
  for_every_method([&](const Method& method) {
    BOOST_TEST(run_on(method, table, {}).record.balanced_error_percent == 50);
    BOOST_TEST(run_on(method, table, {"class-weight=balanced"}).record.balanced_error_percent < 11);
  });
}

BOOST_AUTO_TEST_CASE(trains_on_data_too_small_to_spare_validation_rows) {
  const Table table{.columns = {{"x", {}, {0, 1, 1}}}, .classes = {"a", "b"}, .labels = {0, 1, 1}};
  for_every_method([&](const Method& method) {
    const RunRecord run = run_on(method, table, briefly).record;
    BOOST_TEST(run.validation_rows == 0);
    BOOST_TEST(run.train_errors <= 1);
    BOOST_TEST(std::isfinite(run.train_rmse));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(a_backprop_epoch_descends_the_error_summed_over_rows) {
  const Dataset data = random_dataset(50, 3, 2, Rng(5));
  const Settings settings = find_method("backprop").defaults;
  const Network start = starting_network({data, {}, settings, Rng(1)}, {{3, Activation::logistic}},
                                         Activation::logistic);
  const std::vector<float> before = start.flat_weights();
  std::vector<float> gradient(before.size());
  loss_and_gradient(start, before, data, Loss::squared_error, gradient);
  const std::vector<float> after =
      train_directly("backprop", {"max-epochs=1"}, data, {}).network.flat_weights();
  for (std::size_t at = 0; at < after.size(); ++at) {
    BOOST_CHECK_CLOSE(after[at], before[at] - 0.001 * gradient[at], 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(an_rprop_step_grows_is_capped_backtracks_and_then_rests) {
  ResilientStep step{.size = 1};
  std::vector<double> moves;
  for (const double slope : {3.0, 0.1, 7.0, -2.0, -2.0, -9.0, 0.0}) {
    moves.push_back(step.next(slope, 2, 0.5, 3));
  }
  BOOST_TEST(moves == (std::vector<double>{-1, -2, -3, 3, 1.5, 3, 0}));
}

BOOST_AUTO_TEST_CASE(proben1s_stopping_measures_have_their_worked_values) {
  const std::vector<double> strip = {1.04, 1.03, 1.02, 1.01, 1};
  BOOST_CHECK_CLOSE(generalisation_loss({strip, 2.2, 2}), 10, 1e-9);
  BOOST_CHECK_CLOSE(training_progress({strip, 2.2, 2}), 20, 1e-9);
}

BOOST_AUTO_TEST_CASE(rprop_stops_on_generalisation_loss_and_returns_its_best_on_validation) {
  const Dataset training = random_dataset(100, 4, 2, Rng(6));
  Dataset opposite = training;
  for (Label& label : opposite.labels) label = 1 - label;
  const Trained trained = train_directly("rprop", {}, training, opposite);
  const std::vector<TracePoint>& points = trained.trace.points;
  const double best = std::ranges::min(points, {}, &TracePoint::validation_cost).validation_cost;
  BOOST_TEST(points.back().validation_cost > 1.05 * best);
  BOOST_TEST(points.end()[-2].validation_cost <= 1.05 * best);
  BOOST_CHECK_CLOSE(50 * assess(trained.network, opposite).squared_error, best, 1e-3);
}

BOOST_AUTO_TEST_CASE(rprop_builds_the_layers_that_it_is_asked_for) {
  const Dataset data = random_dataset(20, 9, 2, Rng(7));
  const auto weights = [&](const std::string& layers, const std::string& shortcuts) {
    return train_directly("rprop", {"layers=" + layers, "shortcuts=" + shortcuts, "max-epochs=1"},
                          data, {})
        .network.weight_count();
  };
  BOOST_TEST(weights("none", "yes") == 20);
  BOOST_TEST(weights("4+2", "no") == 40 + 10 + 6);
  BOOST_TEST(weights("4+2", "yes") == 40 + 28 + 32);
  for (const char* layers : {"", "0", "4+", "+4", "4++2", "4,2", "5000", "1+1+1+1+1+1+1+1+1"}) {
    BOOST_TEST(mentions(refusal([&] { weights(layers, "no"); }), "setting 'layers'"), layers);
  }
  BOOST_TEST(mentions(refusal([&] { weights("4096+4096", "no"); }), "over the limit"));
}

}  // namespace skerry::testing
