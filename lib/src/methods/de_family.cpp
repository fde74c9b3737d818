#include "methods/de_family.hpp"

#include "methods/built_in.hpp"
#include "methods/fixed_width.hpp"
#include "optim/jde.hpp"
#include "optim/l_shade.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

DeScheme read_scheme(const Settings& settings) {
  const std::string& strategy = settings.text("strategy");
  return {
      strategy == "rand1"   ? DeStrategy::rand1
      : strategy == "best1" ? DeStrategy::best1
                            : DeStrategy::current_to_pbest1,
      settings.text("crossover") == "binomial" ? DeCrossover::binomial : DeCrossover::exponential};
}

Method family_method(const std::string& variant, std::string summary, std::vector<Setting> own) {
  return fixed_width_method(variant, std::move(summary), std::move(own),
                            [variant](const Job& job, std::size_t genes) {
                              return make_de(variant, job.settings, genes,
                                             job.settings.count("max-evaluations"), job.rng);
                            });
}

Setting population_setting(std::size_t members) {
  return count_setting("population", members, 4, 1'000'000, "networks");
}

}  // namespace

Setting strategy_setting() {
  return choice_setting("strategy", "rand1", {"rand1", "best1", "current-to-pbest1"},
                        "a mutant starts from a random member, from the best, or from its parent "
                        "moved towards one of the best");
}

Setting crossover_setting() {
  return choice_setting("crossover", "binomial", {"binomial", "exponential"},
                        "a trial takes the mutant's genes one by one, or as one run");
}

std::unique_ptr<PopulationOptimizer> make_de(std::string_view variant, const Settings& settings,
                                             std::size_t genes, std::uint64_t evaluations,
                                             Rng rng) {
  std::size_t members = settings.count("population");
  const double range = settings.real("start-range");
  if (variant == "jde") return std::make_unique<Jde>(members, genes, range, rng);
  if (variant == "l-shade") {
    if (members == 0) members = LShade::usual_members(genes, evaluations);
    return std::make_unique<LShade>(members, genes, range, evaluations, rng);
  }
  if (variant != "de") throw InputError("'{}' is none of de, jde and l-shade", variant);
  const DeParameters parameters{static_cast<float>(settings.real("mutation-factor")),
                                settings.real("crossover-rate")};
  return std::make_unique<DifferentialEvolution>(members, genes, range, parameters, rng,
                                                 read_scheme(settings));
}

Method de() {
  return family_method(
      "de", "differential evolution on the weights of a fixed network",
      {population_setting(50), strategy_setting(), crossover_setting(),
       real_setting("mutation-factor", 0.5, 0, 2, "F, the weight of the donors' difference"),
       real_setting("crossover-rate", 0.9, 0, 1, "Cr, the chance that a gene is the mutant's")});
}

Method jde() {
  return family_method("jde", "de in which each network adapts its own F and Cr",
                       {population_setting(100)});
}

Method l_shade() {
  Method method = family_method(
      "l-shade", "de that learns F and Cr from its successes, in a shrinking population",
      {automatic_population_setting(
          "networks at the start",
          "18 for each weight, capped at a thousandth of the budget or at 20, "
          "whichever is more")});
  method.check = [](const Settings& settings) {
    if (settings.count("max-evaluations") > 0) return;
    throw InputError(
        "l-shade shrinks its population over the budget, so setting 'max-evaluations' cannot be 0");
  };
  return method;
}

}  // namespace skerry
