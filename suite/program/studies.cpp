#include "program/studies.hpp"

#include <cstdlib>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "program/continuation.hpp"
#include "program/join.hpp"
#include "program/progress.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "study/folder.hpp"

namespace skerry {
namespace {

/// Set by --alone. Like MPI itself, it holds for the whole process.
bool alone = false;

bool runs_alone() {
  const char* variable = std::getenv("SKERRY_ALONE");
  const std::string_view value = variable == nullptr ? "" : variable;
  if (!value.empty() && value != "0" && value != "1") {
    throw InputError("SKERRY_ALONE must be 0 or 1, not '{}'", printable(value));
  }
  return alone || value == "1";
}

/// Nothing if this process shares its study with no other.
std::optional<int> own_rank() {
  static const std::optional<int> rank = runs_alone() ? std::nullopt : join_tasks();
  return rank;
}

std::vector<RunRecord> a_run_of_each_cell(const std::filesystem::path& folder) {
  std::vector<RunRecord> runs;
  std::set<std::string> cells;
  read_finished_runs(folder, [&](RunRecord run, std::size_t /*line*/) {
    if (cells.insert(cell_key(run)).second) runs.push_back(std::move(run));
  });
  return runs;
}

}  // namespace

std::vector<Flag> study_flags(StudyOptions& options) {
  return {
      {"--out", &options.out, "Folder for runs.csv and the results"},
      {"--resume", &options.resume, "Train only the runs that the --out folder lacks"},
      {"--reuse", &options.reuse, "Another study's folder, whose runs are copied, not trained"},
      {"--write-folds", &options.write_folds, "Also write each run's test rows, to folds.csv"},
      {"--trace", &options.trace,
       "Also keep each run's training cost by evaluations, in traces.csv"},
      {"--save-models", &options.save_models, "Also write each run's model, to models/"},
      {"--alone", &alone, "Under mpirun or srun, run the whole study in this task, without MPI"}};
}

StudyRuns conduct_study(const std::string& title, std::vector<Cell> cells,
                        const StudyOptions& options) {
  if (options.write_folds && options.out.empty()) throw InputError("--write-folds needs --out");
  if (options.save_models && options.out.empty()) throw InputError("--save-models needs --out");
  const bool reports = is_reporting_rank();
  ProgressDisplay display(title);
  const Study study{.cells = std::move(cells),
                    .seed = options.seed,
                    .folder = options.out,
                    .resume = options.resume,
                    .reuse = {options.reuse.begin(), options.reuse.end()},
                    .across_ranks = own_rank().has_value(),
                    .progress = [&](const StudyProgress& progress) { display.show(progress); },
                    .trace = options.trace,
                    .save_models = options.save_models};
  try {
    StudyRuns runs = run_study(study);
    if (reports && options.write_folds) {
      write_file(study.folder / "folds.csv", folds_csv(study.cells, study.seed));
    }
    return runs;
  } catch (const OtherStudyError& error) {
    throw InputError("{}{}", error.what(),
                     how_to_continue(study.cells, a_run_of_each_cell(study.folder)));
  } catch (const std::exception&) {
    // Rank 0 has the same error, and says it once for all.
    if (!reports) std::exit(0);
    throw;
  }
}

bool is_reporting_rank() {
  return own_rank().value_or(0) == 0;
}

}  // namespace skerry
