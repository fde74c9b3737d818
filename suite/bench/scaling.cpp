// bench-scaling: how the time changes with the threads, on the user's data or on our own.

#include <fmt/format.h>

#include "bench/scaling_growth.hpp"
#include "bench/scaling_jobs.hpp"
#include "harness/benchmarks.hpp"
#include "scaling/figures.hpp"
#include "scaling/files.hpp"
#include "scaling/own_jobs.hpp"
#include "scaling/report.hpp"

namespace skerry {
namespace {

std::string case_name(const ScalingJob& job, std::size_t threads) {
  return fmt::format("{}/{}/{}", job.kind(), job.name, threads);
}

/// A job's counts take turns, so its first case times them all and adds them to `rows`.
void add_cases(std::vector<Case>& cases, const ScalingJob& job, std::vector<std::size_t> counts,
               std::size_t repeats, std::vector<Timings>& rows) {
  std::erase_if(counts, [&](std::size_t threads) {
    return !benchmark_selected(benchmark_name(case_name(job, threads)));
  });
  for (std::size_t at = 0; at < counts.size(); ++at) {
    const auto measure = [=, &rows] {
      if (at == 0) std::ranges::move(time_job(job, counts, repeats), std::back_inserter(rows));
      return scaling_figures(rows[rows.size() - counts.size() + at]);
    };
    cases.push_back({case_name(job, counts[at]), measure});
  }
}

std::vector<Case> plan(ScalingFlags& flags, const BenchOptions& options,
                       std::vector<Timings>& rows) {
  flags.check();
  const std::vector<std::size_t> counts = flags.thread_counts();
  const bool built_in = flags.data.empty();
  std::vector<Case> cases;
  for (const ScalingJob& job :
       built_in ? built_in_jobs(options, counts.back()) : own_jobs(flags, options.seed)) {
    add_cases(cases, job, counts, options.quick ? 2 : flags.repeats, rows);
  }
  if (built_in) std::ranges::move(growth_cases(options), std::back_inserter(cases));
  return cases;
}

Document report(const std::vector<Timings>& rows, const Measurements& measurements,
                const BenchOptions& options) {
  Document document = describe_scaling(rows);
  report_growth(document, measurements, options);
  if (!options.out.empty() && !rows.empty()) {
    document.add(write_scaling_files(options.out, rows, options.seed));
  }
  return document;
}

int run(int argc, char** argv) {
  ScalingFlags flags;
  std::vector<Timings> rows;
  Bench bench{.name = "bench-scaling",
              .summary = "Thread scaling",
              .cases = [&](const BenchOptions& options) { return plan(flags, options, rows); },
              .describe = std::bind_front(report, std::cref(rows)),
              .flags = flags.flags(),
              .outputs = scaling_files(),
              .inputs = &flags.data};
  bench.outputs.emplace_back(growth_file);
  return run_bench(bench, argc, argv);
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  return skerry::run(argc, argv);
}
