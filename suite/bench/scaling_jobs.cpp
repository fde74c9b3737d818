#include "bench/scaling_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/problems.hpp"
#include "harness/table_data.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {
namespace {

const Method& island_de() {
  return find_method("island-de");
}

ScalingJob one_run(const std::string& name, const Workload& problem, std::size_t generations,
                   std::uint64_t seed) {
  const auto settings = [=](std::size_t scale) {
    return island_de().configure({{fmt::format("population={}", 30 * scale), "patience=0",
                                   fmt::format("hidden={}", std::max(problem.hidden, 3UL) - 2),
                                   fmt::format("max-generations={}", generations)}});
  };
  const auto load = [=]() -> Work {
    return [=, data = problem.load()](std::size_t scale) {
      return train_one(data, island_de(), settings(scale), seed);
    };
  };
  return {name, problem.name, island_de().name, settings(1).record(), 1, false, load};
}

ScalingJob many_runs(std::size_t runs, std::size_t generations, std::uint64_t seed) {
  const Settings settings =
      island_de().configure({{fmt::format("max-generations={}", generations)}});
  const auto load = [=]() -> Work {
    return [=, data = load_bundled("thyroid")](std::size_t scale) {
      return train_many({data, island_de(), settings, Protocol::holdout(runs * scale, 0.25)}, seed);
    };
  };
  return {"a table", "thyroid", island_de().name, settings.record(), runs, false, load};
}

ScalingJob growing(ScalingJob job) {
  job.weak = true;
  return job;
}

}  // namespace

std::vector<ScalingJob> built_in_jobs(const BenchOptions& options, std::size_t most_threads) {
  const std::uint64_t seed = options.seed;
  const std::vector<Workload> papers = paper_problems(options);
  const Workload large = synthetic_problem(options.quick ? 20'000 : 200'000, {30, 6, 4}, seed);
  const std::size_t brevity = options.quick ? 20 : 1;
  return {one_run("one cancer run", papers[0], 4000 / brevity, seed),
          one_run("one thyroid run", papers[2], 2000 / brevity, seed),
          one_run("one large run", large, 20 / brevity, seed),
          many_runs(std::max(24 / brevity, 3 * most_threads), 300 / brevity, seed),
          growing(one_run("one thyroid run", papers[2], 1000 / brevity, seed)),
          growing(many_runs(6, 300 / brevity, seed))};
}

}  // namespace skerry
