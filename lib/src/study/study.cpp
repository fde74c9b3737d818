#include "skerry/study/study.hpp"

#include <omp.h>

#include <algorithm>
#include <utility>

#include "skerry/base/parallel.hpp"
#include "study/coordinator.hpp"

namespace skerry {

void train_from(RunQueue& queue, const Study& study, Extras extras, std::size_t runs) {
  const std::size_t threads = available_threads();
  const std::size_t lanes = std::min(runs, threads);
  const int levels = omp_get_max_active_levels();
  if (lanes > 1 && lanes < threads) omp_set_max_active_levels(std::max(levels, 2));
  parallel_for(lanes, lanes, [&](std::size_t lane, std::size_t /*thread*/) {
    // The count belongs to this thread's task, and ends with the parallel region.
    if (lanes > 1) omp_set_num_threads(static_cast<int>((threads + lane) / lanes));
    try {
      while (const std::optional<Task> task = queue.take()) {
        queue.submit(run_once(study.cells.at(task->cell), task->run, extras));
      }
    } catch (const std::exception&) {
      queue.fail(std::current_exception());
    }
  });
  omp_set_max_active_levels(levels);
}

StudyRuns run_study(const Study& study) {
  if (study.across_ranks) return run_across_ranks(study);
  Coordinator coordinator(study);
  train_from(coordinator, study, coordinator.extras(), coordinator.missing());
  return std::move(coordinator.close()).by_cell();
}

}  // namespace skerry
