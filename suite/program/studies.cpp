#include "program/studies.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "program/continuation.hpp"
#include "program/progress.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "study/folder.hpp"

#ifdef SKERRY_MPI
#include <mpi.h>
#endif

namespace skerry {
namespace {

/// Starting MPI takes a good part of a second, so only a program under a launcher does.
bool was_launched() {
  return std::ranges::any_of(std::array{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"},
                             [](const char* name) { return std::getenv(name) != nullptr; });
}

int start_mpi() {
  int rank = 0;
#ifdef SKERRY_MPI
  int level = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  // A rank that fails must not wait for the others: the launcher ends them when it exits.
  on_exit([](int status, void* /*unused*/) { status == 0 ? MPI_Finalize() : 0; }, nullptr);
#endif
  return rank;
}

}  // namespace

std::vector<Flag> study_flags(StudyOptions& options) {
  return {{"--out", &options.out, "Folder for runs.csv and the results"},
          {"--resume", &options.resume, "Train only the runs that the --out folder lacks"},
          {"--reuse", &options.reuse, "Another study's folder, whose runs are copied, not trained"},
          {"--write-folds", &options.write_folds, "Also write each run's test rows, to folds.csv"}};
}

StudyRuns conduct_study(const std::string& title, std::vector<Cell> cells,
                        const StudyOptions& options) {
  if (options.write_folds && options.out.empty()) throw InputError("--write-folds needs --out");
  const bool reports = is_reporting_rank();
  ProgressDisplay display(title);
  const Study study{.cells = std::move(cells),
                    .seed = options.seed,
                    .folder = options.out,
                    .resume = options.resume,
                    .reuse = {options.reuse.begin(), options.reuse.end()},
                    .across_ranks = was_launched(),
                    .progress = [&](const StudyProgress& progress) { display.show(progress); }};
  try {
    StudyRuns runs = run_study(study);
    if (reports && options.write_folds) {
      write_file(study.folder / "folds.csv", folds_csv(study.cells, study.seed));
    }
    return runs;
  } catch (const OtherStudyError& error) {
    throw InputError("{}{}", error.what(),
                     how_to_continue(study.cells, read_finished_runs(study.folder).runs));
  } catch (const std::exception&) {
    // Rank 0 has the same error, and says it once for all.
    if (!reports) std::exit(0);
    throw;
  }
}

bool is_reporting_rank() {
  static const int rank = was_launched() ? start_mpi() : 0;
  return rank == 0;
}

}  // namespace skerry
