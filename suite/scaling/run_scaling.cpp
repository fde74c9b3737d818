// The scaling study for a user's own program, which need not have Google Benchmark.

#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "harness/makers.hpp"
#include "harness/outputs.hpp"
#include "program/standard_error.hpp"
#include "scaling/files.hpp"
#include "scaling/own_jobs.hpp"
#include "scaling/report.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/cli.hpp"

namespace skerry {
namespace {

namespace fs = std::filesystem;

constexpr const char* report_file = "bench-scaling.md";

void make_folder(const fs::path& folder, const std::vector<std::string>& data) {
  std::error_code error;
  if (!fs::create_directories(folder, error) && error) {
    throw InputError("--out {}: {}", folder.string(), error.message());
  }
  check_output(folder / report_file, data);
  for (const std::string& name : scaling_files()) check_output(folder / name, data);
}

void run(ScalingFlags& flags, const fs::path& out, std::uint64_t seed) {
  flags.check();
  const std::vector<std::size_t> counts = flags.thread_counts();
  const std::vector<ScalingJob> jobs = own_jobs(flags, seed);
  if (!out.empty()) make_folder(out, flags.data);
  std::vector<Timings> rows;
  for (std::size_t at = 0; at < jobs.size(); ++at) {
    print_to_stderr("[{}/{}] {}\n", at + 1, jobs.size(), jobs[at].name);
    std::ranges::move(time_job(jobs[at], counts, flags.repeats), std::back_inserter(rows));
  }
  Document document{{Heading{"Thread scaling"}}};
  document.append(describe_scaling(rows)).add(describe_makers(std::array{provenance()}, seed));
  fmt::print("{}", render(document, Format::text));
  if (out.empty()) return;
  document.add(write_scaling_files(out, rows, seed));
  write_file(out / report_file, render(document, Format::markdown));
}

}  // namespace

int run_scaling(int argc, char** argv) {
  ScalingFlags flags;
  std::string out;
  std::uint64_t seed = 1;
  Command command{.name = fs::path(argc > 0 ? argv[0] : "scaling").filename(),
                  .summary = "Times one run and a study on each count of threads",
                  .flags = flags.flags(),
                  .run = [&] { run(flags, out, seed); },
                  .seed = &seed};
  command.flags.front().required = true;
  command.flags.push_back({"--out", &out, "Folder for the report, the plot and the CSV files"});
  return run_program(command, argc, argv);
}

}  // namespace skerry
