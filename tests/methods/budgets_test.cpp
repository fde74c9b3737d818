// The checklist's part on `max-evaluations`, and then how particular methods spend it.

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>

#include "skerry/methods/registry.hpp"
#include "skerry/net/reference.hpp"
#include "skerry/train/pruning.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {
namespace {

using Assignments = std::vector<std::string>;

struct Outcome : Trained {
  std::vector<Milestone> milestones;
};

/// Its classes are weighted, so a cost that forgot the weights would differ.
Dataset rows(std::size_t count, std::size_t inputs = 5) {
  Dataset data = random_dataset(count, inputs, 3, Rng(1));
  weigh_classes(data, std::vector<std::size_t>{1, 2, 5});
  return data;
}

double cost_of(const Network& network, const Dataset& data) {
  const Assessment result = assess(network, data);
  return 100 * (result.weighted_error + result.squared_error / static_cast<double>(data.classes()));
}

/// Checks what must hold of any run within a budget.
Outcome train_within(const std::string& name, std::uint64_t budget, const Dataset& data,
                     Assignments assignments = {}) {
  const Method& method = find_method(name);
  assignments.push_back("max-evaluations=" + std::to_string(budget));
  const Settings settings = method.configure(assignments);
  const Job job{data, data, settings, Rng(1)};
  Outcome outcome{method.train(job), job.budget->trace()};
  BOOST_TEST_CONTEXT(name << " within " << budget) {
    BOOST_TEST((outcome.evaluations > 0 && outcome.evaluations <= budget));
    BOOST_TEST(outcome.evaluations == job.budget->spent());
    BOOST_TEST((outcome.stop == Stop::finished));
    BOOST_CHECK_NO_THROW(outcome.network.check(data));
    BOOST_TEST(std::isfinite(cost_of(outcome.network, data)));
  }
  return outcome;
}

void check_same_on_any_threads(const std::string& name, std::uint64_t budget,
                               const Assignments& assignments = {}) {
  // Large enough that the methods do use their threads.
  static const Dataset data = rows(2100, 12);
  const auto run = [&](int threads) {
    const ThreadCount count(threads);
    const Outcome outcome = train_within(name, budget, data, assignments);
    return std::tuple(outcome.network, outcome.evaluations, outcome.milestones);
  };
  BOOST_TEST((run(1) == run(3)), name << " within " << budget);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(budgets)

BOOST_AUTO_TEST_CASE(every_method_keeps_any_budget_and_traces_its_cost) {
  const Dataset data = rows(120);
  for (const Method& method : methods()) {
    for (const std::uint64_t budget : {1, 2, 7, 30, 31, 90, 100, 1001}) {
      const Outcome outcome = train_within(method.name, budget, data);
      if (method.name == "memetic") continue;
      BOOST_TEST_CONTEXT(method.name << " within " << budget) {
        BOOST_TEST_REQUIRE(!outcome.milestones.empty());
        BOOST_TEST(outcome.milestones.front().evaluations > 0U);
        const auto [spent, lowest] = outcome.milestones.back();
        BOOST_TEST(spent == outcome.evaluations);
        BOOST_TEST(lowest <= cost_of(outcome.network, data) + 1e-2);
        // The only network that was judged is the one returned.
        if (budget == 1) BOOST_CHECK_CLOSE(lowest, cost_of(outcome.network, data), 1e-2);
        if (budget == 1001) BOOST_TEST(lowest < outcome.milestones.front().training_cost);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(every_method_spends_a_budget_alike_on_any_threads) {
  for (const Method& method : methods()) {
    for (const std::uint64_t budget : {7, 301}) check_same_on_any_threads(method.name, budget);
  }
  check_same_on_any_threads("memetic", 4001);
}

BOOST_AUTO_TEST_CASE(a_budget_that_is_never_reached_changes_nothing) {
  const Dataset data = rows(60);
  for (const char* name : {"island-de", "ga", "backprop", "rprop", "tabu-annealing", "memetic"}) {
    const Method& method = find_method(name);
    BOOST_TEST((train_within(name, 1'000'000'000, data).network ==
                method.train({data, data, method.defaults, Rng(1)}).network),
               name);
  }
}

BOOST_AUTO_TEST_CASE(memetic_keeps_its_limits_on_size_within_any_budget) {
  const Dataset data = rows(120);
  for (std::uint64_t budget = 1; budget < 5000; budget += 1 + budget / 4) {
    const Network network =
        train_within("memetic", budget, data, {"max-weights=12", "max-inputs=2"}).network;
    BOOST_TEST((network.weight_count() <= 12 && columns_read(network, data.columns) <= 2), budget);
  }
  BOOST_TEST(assess(train_within("memetic", 200, data).network, data).weighted_error < 0.1);
}

// The search's last point and the descent's first have the same step.
BOOST_AUTO_TEST_CASE(tabu_annealing_leaves_its_descent_a_quarter_of_the_budget) {
  const Outcome outcome = train_within("tabu-annealing", 1000, rows(120), {"max-loss=1e9"});
  const std::vector<TracePoint>& points = outcome.trace.points;
  const std::size_t generations = std::ranges::adjacent_find(points, {}, &TracePoint::step)->step;
  BOOST_TEST(generations == 37U);
  BOOST_TEST(points.back().step - generations + 1 == 1000U - 1 - 37 * 20);
}

BOOST_AUTO_TEST_CASE(epnet_keeps_the_epochs_since_its_last_check_when_the_budget_ends) {
  const Dataset data = rows(120);
  BOOST_TEST(cost_of(train_within("epnet", 4, data).network, data) <
             cost_of(train_within("epnet", 1, data).network, data));
}

BOOST_AUTO_TEST_CASE(every_island_variant_spends_its_whole_budget_and_differs_from_the_others) {
  const Dataset data = rows(120);
  std::set<std::vector<float>> networks;
  for (const std::string optimizer : {"optimizer=de", "optimizer=jde", "optimizer=l-shade",
                                      "strategy=best1", "crossover=exponential"}) {
    for (const std::string migration : {"upward", "ring", "full"}) {
      for (const std::string layers : {"1", "2"}) {
        const Outcome outcome =
            train_within("island-de", 6001, data,
                         {optimizer, "migration=" + migration, "hidden-layers=" + layers,
                          "stop=budget", "patience=2", "migrate-every=5", "max-generations=3"});
        BOOST_TEST(outcome.evaluations == 6001U);
        networks.insert(outcome.network.flat_weights());
      }
    }
  }
  BOOST_TEST(networks.size() == 5U * 3 * 2);
  check_same_on_any_threads("island-de-wd", 2001,
                            {"optimizer=l-shade", "migration=full", "migrate-every=3",
                             "validate-every=2", "patience=0", "adapt-mu=yes"});
}

BOOST_AUTO_TEST_CASE(an_island_budget_may_end_in_any_migration_growth_or_rescoring) {
  const Dataset data = rows(40);
  std::size_t growths = 0;
  for (std::uint64_t budget = 1; budget < 250; ++budget) {
    const Outcome outcome = train_within("island-de-wd", budget, data,
                                         {"population=4", "migration=ring", "migrate-every=2",
                                          "validate-every=1", "patience=0", "adapt-mu=yes"});
    BOOST_TEST(outcome.evaluations == budget);
    growths += outcome.trace.growths.size();
    for (const TracePoint& point : outcome.trace.points) {
      BOOST_TEST(std::isfinite(point.training_cost));
    }
  }
  BOOST_TEST(growths > 0U);
}

BOOST_AUTO_TEST_CASE(island_settings_that_need_a_budget_are_refused_without_one) {
  for (const std::string setting : {"stop=budget", "optimizer=l-shade"}) {
    const auto configure = [&] { find_method("island-de").configure(Assignments{setting}); };
    BOOST_TEST(mentions(refusal(configure), "'max-evaluations'"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
