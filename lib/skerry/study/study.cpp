#include "skerry/study/study.hpp"

#include <omp.h>

#include <algorithm>
#include <thread>

#include "skerry/base/parallel.hpp"
#include "skerry/study/ledger.hpp"
#include "skerry/study/remote.hpp"

namespace skerry {
namespace {

/// Trains what the desk hands out, at most `runs` at a time.
void work(const Study& study, Desk& desk, std::size_t runs) {
  const std::size_t threads = available_threads();
  const std::size_t lanes = std::min(runs, threads);
  const int levels = omp_get_max_active_levels();
  if (lanes > 1 && lanes < threads) omp_set_max_active_levels(std::max(levels, 2));
  parallel_for(lanes, lanes, [&](std::size_t lane, std::size_t /*thread*/) {
    // The count belongs to this thread's task, and ends with the parallel region.
    if (lanes > 1) omp_set_num_threads(static_cast<int>((threads + lane) / lanes));
    try {
      while (const std::optional<Task> task = desk.take()) {
        desk.hand_in(run_once(study.cells.at(task->cell), task->run).record);
      }
    } catch (const std::exception&) {
      desk.fail(std::current_exception());
    }
  });
  omp_set_max_active_levels(levels);
}

StudyRuns run_across(Ranks& ranks, const Study& study) {
  std::optional<Ledger> ledger;
  const std::size_t missing = std::stoul(
      on_first_rank(ranks, [&] { return std::to_string(ledger.emplace(study).missing()); }));
  const std::size_t share = (missing + ranks.size() - 1) / ranks.size();
  if (ledger) {
    const std::jthread server([&] { serve_ranks(ranks, *ledger); });
    work(study, *ledger, share);
  } else {
    RemoteDesk desk(ranks, study.seed);
    work(study, desk, share);
    desk.leave();
  }
  const std::string all =
      on_first_rank(ranks, [&] { return runs_header() + runs_lines(ledger->close().records()); });
  Schedule schedule(study.cells, study.seed);
  for (const RunRecord& run : parse_runs(all, "rank 0").runs) schedule.add(run);
  return schedule.by_cell();
}

}  // namespace

StudyRuns run_study(const Study& study) {
  Ranks ranks(study.across_ranks);
  if (ranks.size() > 1) return run_across(ranks, study);
  Ledger ledger(study);
  work(study, ledger, ledger.missing());
  return ledger.close().by_cell();
}

}  // namespace skerry
