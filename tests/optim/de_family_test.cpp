// islands_test.cpp covers DE/rand/1/bin's donors and crossover.

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <map>
#include <numbers>
#include <set>

#include "methods/de_family.hpp"
#include "optim/de_exam.hpp"
#include "optim/jde.hpp"
#include "optim/l_shade.hpp"
#include "skerry/methods/registry.hpp"
#include "support/genomes.hpp"

namespace skerry::testing {
namespace {

using Genes = std::vector<float>;

/// One generation, in which `cost` gives each candidate's cost by its place. Returns them.
std::vector<Genes> play(Optimizer& de, const std::function<double(std::size_t)>& cost) {
  Batch& batch = de.ask();
  if (batch.build) batch.build(0, batch.size());
  std::vector<Genes> candidates = members_of(batch);
  for (std::size_t at = 0; at < batch.size(); ++at) batch.costs[at] = cost(at);
  de.tell(batch);
  return candidates;
}

double all_lose(std::size_t /*member*/) {
  return HUGE_VAL;
}

std::function<double(std::size_t)> all_cost(double cost) {
  return [=](std::size_t) { return cost; };
}

/// With member i the unit vector i, a mutant's genes are the weights of its donors.
void make_unit_vectors(Batch& population) {
  for (std::size_t member = 0; member < population.size(); ++member) {
    std::ranges::fill(population[member], 0.0F);
    population[member][member] = 1;
  }
}

/// Whether a count of successes is within four standard deviations of what that chance gives.
bool fits_chance(double count, double tries, double chance) {
  return std::abs(count - tries * chance) <= 4 * std::sqrt(tries * chance * (1 - chance));
}

std::unique_ptr<PopulationOptimizer> make(const std::string& method,
                                          const std::vector<std::string>& settings,
                                          std::uint64_t seed, std::uint64_t budget = 100'000) {
  return make_de(method, find_method(method).configure(settings), exam_genes, budget, Rng(seed));
}

/// A budget over which no population shrinks.
constexpr std::uint64_t endless = UINT64_MAX;

}  // namespace

BOOST_AUTO_TEST_SUITE(de_family)

BOOST_AUTO_TEST_CASE(best1_adds_two_distinct_donors_to_whichever_member_is_now_the_best) {
  on_every_simd_target([&](const std::string& target) {
    DifferentialEvolution de(5, 5, 1, {0.25F, 1}, Rng(1), {DeStrategy::best1});
    play(de, all_cost(1));
    make_unit_vectors(de.population());
    for (const std::size_t best : {3, 1}) {
      // The former best is re-scored as a worse member.
      std::ranges::fill(de.population().costs, 2);
      de.population().costs[best] = 1;
      std::set<std::array<std::size_t, 3>> picks;
      for (int generation = 0; generation < 200; ++generation) {
        std::size_t parent = 0;
        for (Genes trial : play(de, all_lose)) {
          trial[best] -= 1;
          const std::size_t plus = std::ranges::find(trial, 0.25F) - trial.begin();
          const std::size_t minus = std::ranges::find(trial, -0.25F) - trial.begin();
          BOOST_REQUIRE(std::ranges::count(trial, 0.0F) == 3);
          BOOST_REQUIRE(plus < 5 && minus < 5 && plus != parent && minus != parent);
          picks.insert({parent++, plus, minus});
        }
      }
      BOOST_TEST(picks.size() == 5U * 4 * 3, target);
    }
  });
}

BOOST_AUTO_TEST_CASE(pbest_is_uniform_on_the_best_11_percent_and_at_least_two) {
  for (const auto& [members, leaders] : {std::pair{100U, 11U}, {5U, 2U}}) {
    // At F = 1 a mutant is leader + a - b.
    DifferentialEvolution de(members, members, 1, {1, 1}, Rng(2), {DeStrategy::current_to_pbest1});
    play(de, [](std::size_t member) { return -static_cast<double>(member); });
    make_unit_vectors(de.population());
    constexpr int generations = 400;
    std::vector<double> sums(members);
    for (int generation = 0; generation < generations; ++generation) {
      for (const Genes& trial : play(de, all_lose)) {
        for (std::size_t member = 0; member < members; ++member) sums[member] += trial[member];
      }
    }
    // The donors cancel on average, which leaves each member's share as a leader.
    for (std::size_t member = 0; member < members; ++member) {
      const double share = member + leaders >= members ? 1.0 / leaders : 0;
      BOOST_TEST(std::abs(sums[member] / generations / members - share) < 0.15 / leaders, member);
    }
  }
}

BOOST_AUTO_TEST_CASE(current_to_pbest_draws_only_its_last_donor_from_the_archive_too) {
  constexpr std::size_t members = 4;
  constexpr std::size_t archived = 3;
  Batch population(members, members + archived);
  Batch archive(archived, members + archived);
  Batch trials = population;
  make_unit_vectors(population);
  for (std::size_t at = 0; at < archived; ++at) archive[at][members + at] = 1;
  const std::vector<DeParameters> parameters(members, {0.25F, 1});
  const std::array<std::size_t, 1> leader = {2};
  on_every_simd_target([&](const std::string& target) {
    std::map<std::array<std::size_t, 3>, double> counts;
    constexpr std::uint32_t generations = 3000;
    for (std::uint32_t generation = 0; generation < generations; ++generation) {
      make_trials({population[0].data(),
                   trials[0].data(),
                   members + archived,
                   members,
                   0,
                   members,
                   Rng(3),
                   generation,
                   parameters.data(),
                   {DeStrategy::current_to_pbest1},
                   leader,
                   archive[0].data(),
                   archived});
      std::size_t parent = 0;
      for (Genes trial : members_of(trials)) {
        trial[parent] -= 0.75F;
        trial[leader[0]] -= 0.25F;
        const std::size_t plus = std::ranges::find(trial, 0.25F) - trial.begin();
        const std::size_t minus = std::ranges::find(trial, -0.25F) - trial.begin();
        BOOST_REQUIRE(std::ranges::count(trial, 0.0F) == 5);
        BOOST_REQUIRE(plus < members && minus < trial.size() && plus != parent && minus != parent);
        ++counts[{parent++, plus, minus}];
      }
    }
    BOOST_TEST(counts.size() == members * 3 * 5, target);
    for (const auto& [picks, count] : counts) BOOST_TEST(fits_chance(count, generations, 1.0 / 15));
  });
}

BOOST_AUTO_TEST_CASE(exponential_crossover_takes_one_run_in_a_ring_of_geometric_length) {
  constexpr std::size_t genes = 19;
  constexpr double rate = 0.85;
  constexpr double tries = 20 * 500;
  on_every_simd_target([&](const std::string& target) {
    DifferentialEvolution de(20, genes, 1, {0.5F, rate}, Rng(4),
                             {.crossover = DeCrossover::exponential});
    const std::vector<Genes> parents = play(de, all_cost(1));
    std::vector<double> lengths(genes + 1);
    std::vector<double> starts(genes);
    for (int generation = 0; generation < 500; ++generation) {
      auto parent = parents.begin();
      for (const Genes& trial : play(de, all_lose)) {
        const auto changed = [&](std::size_t at) {
          return trial[at % genes] != (*parent)[at % genes];
        };
        std::size_t length = 0;
        std::size_t runs = 0;
        for (std::size_t gene = 0; gene < genes; ++gene) {
          length += changed(gene);
          if (!changed(gene) || changed(gene + genes - 1)) continue;
          ++runs;
          ++starts[gene];
        }
        BOOST_REQUIRE(runs == (length < genes ? 1U : 0U));
        ++lengths[length];
        ++parent;
      }
    }
    BOOST_TEST(lengths[0] == 0);
    for (std::size_t length = 1; length <= genes; ++length) {
      const double chance = std::pow(rate, length - 1) * (length < genes ? 1 - rate : 1);
      BOOST_TEST(fits_chance(lengths[length], tries, chance), target << " " << length);
    }
    for (const double count : starts)
      BOOST_TEST(fits_chance(count, tries - lengths[genes], 1.0 / genes));
  });
}

BOOST_AUTO_TEST_CASE(each_trial_is_built_with_its_own_f_and_cr) {
  constexpr std::size_t members = 200;
  Jde de(members, members, 1, Rng(5));
  play(de, all_cost(1));
  make_unit_vectors(de.population());
  std::size_t seen = 0;
  const std::vector<Genes> trials = play(de, all_lose);
  for (std::size_t member = 0; member < members; ++member) {
    const float lowest = std::ranges::min(trials[member]);
    if (lowest < 0) BOOST_TEST(lowest == -de.parameters()[member].mutation_factor);
    seen += lowest < 0 && lowest != -0.5F;
  }
  BOOST_TEST(seen > 5U);

  LShade wide(20, 2000, 1, endless, Rng(5));
  const std::vector<Genes> parents = play(wide, all_cost(1));
  const std::vector<Genes> crossed = play(wide, all_lose);
  for (std::size_t member = 0; member < parents.size(); ++member) {
    const double changed =
        std::inner_product(parents[member].begin(), parents[member].end(), crossed[member].begin(),
                           0.0, std::plus{}, std::not_equal_to{});
    BOOST_TEST(fits_chance(changed, 2000, wide.parameters()[member].crossover_rate));
  }
}

BOOST_AUTO_TEST_CASE(jde_redraws_f_and_cr_independently_a_tenth_of_the_time) {
  constexpr std::size_t members = 40'000;
  Jde de(members, 1, 1, Rng(6));
  play(de, all_cost(1));
  play(de, all_lose);
  std::vector<double> factors;
  std::vector<double> rates;
  double both = 0;
  for (const auto& [factor, rate] : de.parameters()) {
    if (factor != 0.5F) factors.push_back(factor);
    if (rate != 0.9) rates.push_back(rate);
    both += factor != 0.5F && rate != 0.9;
  }
  BOOST_TEST(fits_chance(both, members, 0.01));
  for (auto [values, least] : {std::pair{factors, 0.1}, {rates, 0}}) {
    BOOST_TEST(fits_chance(static_cast<double>(values.size()), members, 0.1));
    std::ranges::sort(values);
    BOOST_TEST(std::abs(values.front() - least) < 0.003);
    BOOST_TEST(std::abs(values[values.size() / 2] - (least + 1) / 2) < 0.03);
    BOOST_TEST(std::abs(values.back() - 1) < 0.003);
  }
}

BOOST_AUTO_TEST_CASE(jde_keeps_a_trials_f_and_cr_only_if_it_wins) {
  constexpr std::size_t members = 3000;
  Jde de(members, 1, 1, Rng(7));
  play(de, all_cost(1));
  // A third each win, tie and lose.
  play(de, [](std::size_t member) { return static_cast<double>(member % 3); });
  const std::vector<DeParameters> tried(de.parameters().begin(), de.parameters().end());
  play(de, all_lose);
  std::array<int, 3> factors_kept{};
  std::array<int, 3> rates_kept{};
  for (std::size_t member = 0; member < members; ++member) {
    const auto [factor, rate] = de.parameters()[member];
    factors_kept[member % 3] += factor != 0.5F && factor == tried[member].mutation_factor;
    rates_kept[member % 3] += rate != 0.9 && rate == tried[member].crossover_rate;
  }
  for (const auto& kept : {factors_kept, rates_kept}) {
    BOOST_TEST(fits_chance(kept[0], 1000, 0.1 * 0.9));
    BOOST_TEST(kept[1] + kept[2] == 0);
  }
}

BOOST_AUTO_TEST_CASE(the_lehmer_mean_has_its_worked_value) {
  LehmerMean mean;
  mean.add(0, 5);
  BOOST_TEST(mean.value() == 0);
  mean.add(0.2, 1);
  mean.add(0.6, 3);
  BOOST_CHECK_CLOSE(mean.value(), (0.04 + 1.08) / (0.2 + 1.8), 1e-9);
}

BOOST_AUTO_TEST_CASE(l_shade_draws_a_positive_capped_cauchy_f_and_a_normal_cr) {
  constexpr std::size_t members = 40'000;
  LShade de(members, 1, 1, endless, Rng(8));
  play(de, all_cost(1));
  play(de, all_lose);
  const auto count = [&](const auto& test) {
    return static_cast<double>(std::ranges::count_if(de.parameters(), test));
  };
  const auto cauchy = [](double x) { return 0.5 + std::atan((x - 0.5) / 0.1) / std::numbers::pi; };
  for (const double x : {0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.9999}) {
    const double factors = count([&](DeParameters one) { return one.mutation_factor <= x; });
    BOOST_TEST(fits_chance(factors, members, (cauchy(x) - cauchy(0)) / (1 - cauchy(0))), x);
    const double rates = count([&](DeParameters one) { return one.crossover_rate <= x; });
    BOOST_TEST(fits_chance(rates, members, std::erfc((0.5 - x) / 0.1 / std::numbers::sqrt2) / 2),
               x);
  }
  BOOST_TEST(count([](DeParameters one) { return one.mutation_factor > 1; }) == 0);
  const double both_low =
      count([](DeParameters one) { return one.mutation_factor < 0.5 && one.crossover_rate < 0.5; });
  BOOST_TEST(fits_chance(both_low, members, (0.5 - cauchy(0)) / (1 - cauchy(0)) / 2));
}

BOOST_AUTO_TEST_CASE(l_shade_remembers_its_winners_by_their_gains_in_one_slot_after_another) {
  LShade de(4, 3, 1, endless, Rng(9));
  play(de, all_cost(100));
  std::vector<DeParameters> expected(5, {0.5F, 0.5});
  for (std::size_t round = 0; round < 7; ++round) {
    // Two wins, a tie and a loss.
    const std::array<double, 4> gains = {1, 3, 0, -1};
    play(de, [&](std::size_t member) { return de.population().costs[member] - gains[member]; });
    const auto mean = [](double a, double b) { return (a * a + 3 * b * b) / (a + 3 * b); };
    const std::span<const DeParameters> tried = de.parameters();
    expected[round % 5] = {
        static_cast<float>(mean(tried[0].mutation_factor, tried[1].mutation_factor)),
        mean(tried[0].crossover_rate, tried[1].crossover_rate)};
    play(de, all_lose);
    for (std::size_t slot = 0; slot < 5; ++slot) {
      BOOST_CHECK_CLOSE(de.memory()[slot].mutation_factor, expected[slot].mutation_factor, 1e-4);
      BOOST_CHECK_CLOSE(de.memory()[slot].crossover_rate, expected[slot].crossover_rate, 1e-9);
    }
  }
}

BOOST_AUTO_TEST_CASE(l_shade_stays_at_a_cr_of_zero_once_only_that_wins) {
  LShade de(200, 1, 1, endless, Rng(10));
  play(de, all_cost(0));
  for (int generation = 1; generation < 60; ++generation) {
    play(de, [&](std::size_t member) {
      const double lowest =
          std::ranges::min(de.parameters(), {}, &DeParameters::crossover_rate).crossover_rate;
      return de.parameters()[member].crossover_rate == lowest ? -generation : HUGE_VAL;
    });
  }
  for (const auto& [factor, rate] : de.parameters()) BOOST_TEST(rate == 0);
}

BOOST_AUTO_TEST_CASE(l_shade_replaces_on_a_tie_but_archives_only_beaten_parents) {
  LShade de(10, 3, 1, endless, Rng(11));
  const std::vector<Genes> parents = play(de, all_cost(1));
  const std::vector<Genes> trials =
      play(de, [](std::size_t member) { return static_cast<double>(member % 3); });
  BOOST_TEST(
      (members_of(de.archive()) == std::vector{parents[0], parents[3], parents[6], parents[9]}));
  for (std::size_t member = 0; member < 10; ++member) {
    BOOST_TEST(
        (members_of(de.population())[member] == (member % 3 < 2 ? trials : parents)[member]));
  }

  play(de, all_cost(-1));
  const std::vector<Genes> full = members_of(de.archive());
  BOOST_TEST(full.size() == 14U);
  for (int generation = 2; generation < 20; ++generation) play(de, all_cost(-generation));
  BOOST_REQUIRE(de.archive().size() == 14U);
  for (std::size_t at = 0; at < 14; ++at) BOOST_TEST((members_of(de.archive())[at] != full[at]));
}

BOOST_AUTO_TEST_CASE(l_shade_drops_its_worst_linearly_over_the_budget_down_to_four) {
  LShade de(104, 2, 1, 2000, Rng(12));
  play(de, [](std::size_t member) { return static_cast<double>(member * 37 % 104); });
  for (double spent = 104; spent < 2100;) {
    // Every trial gains the same, so the costs stay consecutive.
    spent += static_cast<double>(
        play(de, [&](std::size_t member) { return de.population().costs[member] - 1; }).size());
    const auto size = static_cast<double>(de.population().size());
    BOOST_TEST(std::abs(size - std::max(4.0, 104 - spent / 20)) < 0.501);
    const auto [best, worst] = std::ranges::minmax(de.population().costs);
    BOOST_TEST(worst - best == size - 1);
    BOOST_TEST(best < 0);
    BOOST_TEST(static_cast<double>(de.archive().size()) <= 1.4 * size + 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(l_shade_starts_with_18_members_a_gene_if_the_budget_allows) {
  BOOST_TEST(LShade::usual_members(10, 1'000'000) == 180U);
  BOOST_TEST(LShade::usual_members(500, 100'000) == 100U);
  BOOST_TEST(LShade::usual_members(500, 1'000) == 20U);
}

BOOST_AUTO_TEST_CASE(members_may_be_replaced_rescored_and_dropped_between_generations) {
  for (const auto& de :
       {make("de", {"population=40", "strategy=current-to-pbest1"}, 1),
        make("jde", {"population=40"}, 1), make("l-shade", {"population=40"}, 1)}) {
    Function sphere(sum_of_squares, 2);
    Optimizer* const only = de.get();
    Batch& population = de->population();
    for (const std::size_t members : {30, 9, 4}) {
      sphere.evolve({&only, 1}, 10);
      population.resize(members);
      std::ranges::fill(population[0], 0.0F);
      population.costs[0] = 0;
      population.costs[1] = HUGE_VAL;
    }
    sphere.evolve({&only, 1}, 10);
    BOOST_REQUIRE(population.size() == 4U);
    BOOST_TEST(population.costs[0] == 0);
    for (std::size_t at = 0; at < 4; ++at)
      BOOST_TEST(population.costs[at] == sum_of_squares(population[at]));
  }
}

BOOST_AUTO_TEST_CASE(every_scheme_gives_the_same_bits_on_any_threads_and_vector_width) {
  for (const std::string strategy : {"rand1", "best1", "current-to-pbest1"}) {
    for (const std::string crossover : {"binomial", "exponential"}) {
      const auto result = [&](std::size_t threads) {
        const auto de = make("de", {"strategy=" + strategy, "crossover=" + crossover}, 1);
        Optimizer* const only = de.get();
        Function(sum_of_squares, threads).evolve({&only, 1}, 20);
        return members_of(de->population());
      };
      const std::vector<Genes> expected = result(3);
      on_every_simd_target([&](const std::string& target) {
        if (target != "portable" || simd_targets().size() == 1) BOOST_TEST((result(1) == expected));
      });
    }
  }
}

// The figures are pagmo's medians from `bench-peers`, and our own for what pagmo lacks.
BOOST_AUTO_TEST_CASE(each_solves_three_functions_in_about_the_expected_evaluations) {
  const std::vector<std::tuple<std::string, std::vector<std::string>, std::array<double, 3>>> all =
      {{"de", {"mutation-factor=0.7"}, {15'300, 42'900, 59'400}},
       {"de", {"mutation-factor=0.7", "crossover=exponential"}, {12'200, 40'300, 60'100}},
       {"de", {"mutation-factor=0.7", "strategy=best1"}, {4'000, 13'700, 28'900}},
       {"de", {"mutation-factor=0.7", "strategy=current-to-pbest1"}, {4'600, 15'900, 15'600}},
       {"jde", {"population=50"}, {6'700, 63'400, 131'300}},
       {"l-shade", {}, {8'500, 20'500, 17'400}}};
  for (const auto& [method, settings, expected] : all) {
    std::size_t at = 0;
    for (const auto& [name, landscape] : exam_functions()) {
      std::array<double, 3> counts{};
      for (std::size_t seed = 0; seed < counts.size(); ++seed) {
        counts[seed] = evaluations_to_solve(*make(method, settings, seed + 1), landscape, 400'000);
      }
      std::ranges::sort(counts);
      const double ratio = counts[1] / expected[at++];
      BOOST_TEST((ratio > 0.7 && ratio < 1.4), method << " on the " << name << ": " << counts[1]);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
