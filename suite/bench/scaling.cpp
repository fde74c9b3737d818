// bench-scaling: how the time changes with the threads, and with the size of the job.

#include <fmt/format.h>
#include <malloc.h>
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "base/hash.hpp"
#include "base/number.hpp"
#include "bench/problems.hpp"
#include "bench/scaling_report.hpp"
#include "harness/table_data.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/stats/t_test.hpp"
#include "skerry/study/study.hpp"

namespace skerry {
namespace {

/// Does `scale` times the basic job, and returns a checksum of what it found.
using Work = std::function<std::uint32_t(std::size_t scale)>;

struct Plan {
  std::string counts;
  std::uint64_t repeats = 7;
};

std::uint32_t checksum(std::span<const double> values) {
  return static_cast<std::uint32_t>(Hash().add(std::as_bytes(values)).value());
}

Work one_run(const Workload& problem, std::size_t generations, std::uint64_t seed) {
  return [=, data = problem.load()](std::size_t scale) {
    const Trained trained = train_on(data, "island-de",
                                     {fmt::format("population={}", 30 * scale), "patience=0",
                                      fmt::format("hidden={}", std::max(problem.hidden, 3UL) - 2),
                                      fmt::format("max-generations={}", generations)},
                                     seed);
    return checksum(trained.network.layers[0].weights);
  };
}

Work many_runs(std::size_t runs, std::size_t generations, std::uint64_t seed) {
  return [=, data = load_bundled("thyroid")](std::size_t scale) {
    const Method& method = find_method("island-de");
    const std::vector<std::string> cap = {fmt::format("max-generations={}", generations)};
    const Cell cell{data, method, method.configure(cap), Protocol::holdout(runs * scale, 0.25)};
    const StudyRuns records = run_study({.cells = {cell}, .seed = seed});
    std::vector<double> costs;
    for (const RunRecord& record : records[0]) costs.push_back(record.train_rmse);
    return checksum(costs);
  };
}

/// What the machine gives when nothing is shared: each process does the basic job on one thread.
void run_in_processes(std::size_t count, const Work& work) {
  for (std::size_t process = 0; process < count; ++process) {
    if (fork() != 0) continue;
    with_threads(1, [&] { work(1); });
    _exit(0);
  }
  for (int status = 0; count > 0; --count) {
    if (wait(&status) < 0 || status != 0) throw std::runtime_error("a benchmark process failed");
  }
}

Figures measure(const Work& work, bool weak, std::size_t threads, std::size_t repeats) {
  const std::size_t scale = weak ? threads : 1;
  const std::size_t cores = usable_cores();
  std::uint32_t expected = 0;
  with_threads(1, [&] { expected = work(scale); });
  std::vector<double> times;
  std::vector<double> speedups;
  std::vector<double> shares;
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    std::uint32_t found = 0;
    const double time = seconds_of([&] { with_threads(threads, [&] { found = work(scale); }); });
    if (found != expected) throw std::logic_error("the result depends on the number of threads");
    times.push_back(time);
    const double alone =
        threads == 1 ? time : seconds_of([&] { with_threads(1, [&] { work(scale); }); });
    speedups.push_back(alone / time);
    if (weak || threads == 1 || threads > cores) continue;
    const double apart = seconds_of([&] { run_in_processes(threads, work); });
    shares.push_back(100 * apart / static_cast<double>(threads) / time);
  }
  const Summary speedup = summarize(speedups);
  const auto count = static_cast<double>(threads);
  Figures figures = {{"seconds", summarize(times).mean},
                     {"threads", count},
                     {"speedup", speedup.mean},
                     {"spread", speedup.deviation},
                     {"efficiency", 100 * speedup.mean / count},
                     {"oversubscribed", threads > cores},
                     {"checksum", expected}};
  // Karp and Flatt, 1990.
  if (threads > 1 && !weak)
    figures["serial"] = 100 * (1 / speedup.mean - 1 / count) / (1 - 1 / count);
  if (!shares.empty()) figures["of_processes"] = summarize(shares).mean;
  return figures;
}

struct Size {
  std::size_t rows = 10'000;
  std::size_t inputs = 20;
  std::size_t population = 30;
};

Figures measure_growth(Size larger, const BenchOptions& options) {
  const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  std::vector<std::function<void()>> jobs;
  std::array<double, 2> bytes{};
  for (const Size size : {Size{}, larger}) {
    std::vector<std::string> settings = plain_de(4, options.quick ? 2 : 100);
    settings.push_back(fmt::format("population={}", size.population));
    const Prepared data = synthetic_problem(size.rows, {size.inputs, 4, 3}, options.seed).load();
    jobs.emplace_back([=, &peak = bytes[jobs.size()]] {
      const Method& method = find_method("island-de");
      const double before = heap();
      method.train({data.training, data.validation, method.configure(settings), Rng(options.seed),
                    [&](const Progress&) {
                      peak = std::max(peak, heap() - before);
                      return true;
                    }});
    });
  }
  std::vector<double> seconds;
  with_threads(1, [&] { seconds = race(jobs, options.quick ? 0 : 3); });
  return {
      {"seconds", seconds[1]}, {"time", seconds[1] / seconds[0]}, {"memory", bytes[1] / bytes[0]}};
}

std::vector<std::size_t> thread_counts(const std::string& list) {
  std::vector<std::size_t> counts;
  std::istringstream parts(list);
  for (std::string part; std::getline(parts, part, ',');) {
    const auto count = parse_number<std::size_t>(part);
    if (!count || *count == 0 || *count > 4096) {
      throw InputError("--counts takes thread counts from 1 to 4096, as in 1,2,4, not '{}'", list);
    }
    counts.push_back(*count);
  }
  if (!counts.empty()) return counts;
  const std::size_t most = available_threads();
  for (std::size_t count = 1; count < most; count *= 2) counts.push_back(count);
  counts.push_back(most);
  return counts;
}

std::vector<Case> cases(const Plan& plan, const BenchOptions& options) {
  if (plan.repeats == 0) throw InputError("--repeats must be at least 1");
  const std::vector<std::size_t> counts = thread_counts(plan.counts);
  const std::vector<Workload> papers = paper_problems(options);
  const Workload large =
      synthetic_problem(options.quick ? 20'000 : 200'000, {30, 6, 4}, options.seed);
  const std::size_t brevity = options.quick ? 20 : 1;
  const std::size_t repeats = options.quick ? 2 : plan.repeats;
  const std::size_t runs = std::max(24 / brevity, 3 * std::ranges::max(counts));
  const std::uint64_t seed = options.seed;
  const std::vector<std::tuple<std::string, bool, std::function<Work()>>> jobs = {
      {"one cancer run", false, [=] { return one_run(papers[0], 4000 / brevity, seed); }},
      {"one thyroid run", false, [=] { return one_run(papers[2], 2000 / brevity, seed); }},
      {"one large run", false, [=] { return one_run(large, 20 / brevity, seed); }},
      {"a table", false, [=] { return many_runs(runs, 300 / brevity, seed); }},
      {"one thyroid run", true, [=] { return one_run(papers[2], 1000 / brevity, seed); }},
      {"a table", true, [=] { return many_runs(6, 300 / brevity, seed); }}};

  std::vector<Case> all;
  for (const auto& job : jobs) {
    for (const std::size_t threads : counts) {
      const bool weak = std::get<bool>(job);
      all.push_back({fmt::format("{}/{}/{}", weak ? "weak" : "strong", std::get<0>(job), threads),
                     [=] { return measure(std::get<2>(job)(), weak, threads, repeats); }});
    }
  }
  all.push_back({"growth/rows", [=] { return measure_growth({.rows = 100'000}, options); }});
  all.push_back({"growth/inputs", [=] { return measure_growth({.inputs = 200}, options); }});
  all.push_back(
      {"growth/population", [=] { return measure_growth({.population = 300}, options); }});
  return all;
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  skerry::Plan plan;
  return skerry::run_bench(
      {"bench-scaling",
       "Thread scaling",
       [&](const skerry::BenchOptions& options) { return skerry::cases(plan, options); },
       skerry::describe_scaling,
       {{"--counts", &plan.counts,
         "Thread counts, as in 1,2,4 (default: doubling up to --threads)"},
        {"--repeats", &plan.repeats, "Timings of each count"}}},
      argc, argv);
}
