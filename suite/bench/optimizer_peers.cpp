#include "bench/optimizer_peers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "bench/problems.hpp"
#include "bench/tuned_peer.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {
namespace {

/// One of pagmo's algorithms, and the methods that are measured against it.
struct Match {
  std::string peer;
  PeerAlgorithm algorithm;
  std::vector<std::string> methods;
};

const std::vector<Match> matches = {{"sade", PeerAlgorithm::sade, {"jde", "l-shade"}},
                                    {"cmaes", PeerAlgorithm::cmaes, {"cma-es"}}};

/// What both sides get.
struct Terms {
  std::size_t members;
  std::size_t evaluations;
  std::size_t seeds;
};

Terms terms_of(const Match& match, std::size_t genes, bool quick) {
  if (match.algorithm == PeerAlgorithm::sade) {
    return quick ? Terms{100, 600, 1} : Terms{100, 100'000, genes < 100 ? 15U : 5U};
  }
  const auto members = 4 + static_cast<std::size_t>(3 * std::log(genes));
  if (quick) return {members, 6 * members, 1};
  // pagmo takes almost a millisecond for each evaluation of the largest network.
  return genes < 100 ? Terms{members, 10'000 / members * members, 9}
                     : Terms{members, 8'000 / members * members, 5};
}

/// One side's runs. They are timed by the CPU's clock, since they are too long to be repeated
/// until one goes undisturbed.
struct Runs {
  std::vector<double> seconds;
  std::vector<double> costs;

  void add(const std::function<double()>& run) {
    const std::clock_t start = std::clock();
    with_threads(1, [&] { costs.push_back(run()); });
    seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
};

double lowest_cost(const Method& method, const Prepared& data, std::size_t hidden, Terms terms,
                   std::uint64_t seed) {
  const Settings settings = method.configure(
      {{fmt::format("hidden={}", hidden), fmt::format("population={}", terms.members),
        fmt::format("max-evaluations={}", terms.evaluations), "patience=0"}});
  const Job job{data.training, data.validation, settings, Rng(seed)};
  if (method.train(job).evaluations != terms.evaluations) {
    throw std::logic_error(method.name + " stopped early");
  }
  return job.budget->lowest_cost();
}

Figures compare(const Match& match, const Workload& problem, const BenchOptions& options) {
  const Prepared data = problem.load();
  const TunedPeer tuned = tune_peer(data.training, problem.hidden, options);
  const Terms terms = terms_of(match, tuned.network.weight_count(), options.quick);
  std::map<std::string, Runs> sides;
  for (std::uint64_t seed = options.seed; seed < options.seed + terms.seeds; ++seed) {
    const PeerSearch search{match.algorithm, terms.members, terms.evaluations / terms.members - 1,
                            seed};
    sides[match.peer].add([&] {
      return peer_evolve({data.training, problem.hidden, tuned.setup}, search).lowest_cost;
    });
    for (const std::string& name : match.methods) {
      sides[name].add(
          [&] { return lowest_cost(find_method(name), data, problem.hidden, terms, seed); });
    }
  }
  Figures figures = {{"seconds", median(sides[match.methods[0]].seconds)},
                     {"population", terms.members},
                     {"evaluations", terms.evaluations},
                     {"seeds", terms.seeds}};
  for (const auto& [name, runs] : sides) {
    figures[name + "_us"] = median(runs.seconds) * 1e6 / static_cast<double>(terms.evaluations);
    figures[name + "_cost"] = median(runs.costs);
  }
  for (const std::string& name : match.methods) {
    figures[name + "_ratio"] = figures[match.peer + "_us"] / figures[name + "_us"];
  }
  return figures;
}

}  // namespace

std::vector<Case> optimizer_cases(const BenchOptions& options) {
  std::vector<Case> all;
  for (const Match& match : matches) {
    if (std::ranges::count(methods(), match.methods[0], &Method::name) == 0) continue;
    for (const Workload& problem : paper_problems(options)) {
      all.push_back(
          {match.peer + "/" + problem.name, [=] { return compare(match, problem, options); }});
    }
  }
  return all;
}

Document describe_optimizers(const Measurements& measurements) {
  Document document;
  for (const Match& match : matches) {
    std::vector<FigureColumn> columns = {{"population", "population", 0},
                                         {"evaluations", "evaluations", 0},
                                         {"seeds", "seeds", 0},
                                         {match.peer + ", µs", match.peer + "_us"},
                                         {"cost", match.peer + "_cost"}};
    for (const std::string& name : match.methods) {
      columns.insert(columns.end(), {{name + ", µs", name + "_us", 3},
                                     {"ratio", name + "_ratio", 1},
                                     {"cost", name + "_cost"}});
    }
    add_group(
        document, measurements, match.peer, "Against pagmo's " + match.peer,
        "Medians over the seeds of the CPU time per evaluation on one thread, and of the "
        "lowest training cost. Both sides have the same population, starting range and "
        "evaluations. pagmo has the tuned fitness, no tolerances, and bounds that never bind.",
        columns);
  }
  return document;
}

}  // namespace skerry
