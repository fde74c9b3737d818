#include "scaling/measure.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/stopwatch.hpp"
#include "program/standard_error.hpp"
#include "scaling/timing.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

std::size_t scale_of(const Timings& row) {
  return row.job.weak ? row.threads : 1;
}

double time_checked(const Work& work, const Timings& row, std::size_t threads) {
  std::uint32_t found = 0;
  const double seconds =
      seconds_of([&] { with_threads(threads, [&] { found = work(scale_of(row)); }); });
  if (found == row.checksum) return seconds;
  throw std::runtime_error(fmt::format(
      "{}: the networks differ: checksum {} on one thread, but {} on {}", row.job.name,
      row.checksum, found, threads == 1 ? "one thread again" : fmt::format("{} threads", threads)));
}

void time_repeat(const Work& work, std::vector<Timings>& rows) {
  // Counts that do the same work share one time of one thread, so their rows can be compared.
  std::map<std::size_t, double> alone;
  for (Timings& row : rows) {
    const std::size_t scale = scale_of(row);
    if (!alone.contains(scale)) alone[scale] = time_checked(work, row, 1);
    row.one_thread.push_back(alone[scale]);
    row.seconds.push_back(row.threads == 1 ? alone[scale] : time_checked(work, row, row.threads));
    if (row.job.weak || row.threads == 1 || row.oversubscribed()) continue;
    row.processes.push_back(seconds_of([&] { in_processes(row.threads, [&] { work(1); }); }));
  }
}

}  // namespace

std::vector<Timings> time_job(const ScalingJob& job, std::span<const std::size_t> counts,
                              std::size_t repeats) {
  const Work work = job.load();
  const std::size_t cores = std::min<std::size_t>(usable_cores(), omp_get_thread_limit());
  std::vector<Timings> rows;
  std::map<std::size_t, std::uint32_t> checksums;
  for (const std::size_t threads : counts) {
    Timings& row = rows.emplace_back(Timings{job, threads, cores});
    const std::size_t scale = scale_of(row);
    if (!checksums.contains(scale)) with_threads(1, [&] { checksums[scale] = work(scale); });
    row.checksum = checksums[scale];
  }
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    const Stopwatch stopwatch;
    time_repeat(work, rows);
    const double left = stopwatch.seconds() * static_cast<double>(repeats - repeat - 1);
    if (left > 10)
      print_to_stderr("  repeat {} of {}; {:.0f} s to go\n", repeat + 1, repeats, left);
  }
  return rows;
}

}  // namespace skerry
