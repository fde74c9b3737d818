#include "skerry/study/ledger.hpp"

#include <algorithm>
#include <utility>

#include "skerry/base/error.hpp"
#include "skerry/study/continuation.hpp"
#include "skerry/study/manifest.hpp"

namespace skerry {
namespace {

std::vector<Provenance> resume(const Study& study, Schedule& schedule) {
  const std::string folder = study.folder;
  if (exists(study.folder / runs_file_name) && !exists(study.folder / manifest_file_name)) {
    throw InputError("{} holds a {} but no {}, so it is not a study's folder; choose another",
                     folder, runs_file_name, manifest_file_name);
  }
  if (!exists(study.folder / manifest_file_name)) return {};
  // Read even if there are no runs, since a file of that name may be somebody else's.
  std::vector<Provenance> made_by = read_manifest(folder);
  const RunFile earlier = read_finished_runs(folder);
  if (earlier.runs.empty()) return {};
  if (!study.resume) {
    throw InputError("{} already holds {} runs; carry on with --resume, or choose another folder",
                     folder, earlier.runs.size());
  }
  for (std::size_t at = 0; at < earlier.runs.size(); ++at) {
    const RunRecord& run = earlier.runs[at];
    if (schedule.add(run)) continue;
    throw InputError("cannot resume {}: line {} of runs.csv ({} on {}) is of another study: {}{}",
                     folder, earlier.lines[at], run.method, run.dataset, schedule.difference(run),
                     how_to_continue(study.cells, earlier.runs));
  }
  return made_by;
}

void reuse(const std::filesystem::path& folder, Schedule& schedule,
           std::vector<Provenance>& made_by) {
  const std::vector<Provenance> makers = read_manifest(folder);
  const std::size_t before = schedule.done();
  for (const RunRecord& run : read_finished_runs(folder).runs) schedule.add(run);
  if (schedule.done() > before) made_by.insert(made_by.end(), makers.begin(), makers.end());
}

}  // namespace

Ledger::Ledger(const Study& study) : study_(study), schedule_(study.cells, study.seed) {
  for (const Cell& cell : study.cells) check_cell(cell);
  std::vector<Provenance> made_by;
  if (!study.folder.empty()) {
    folder_.emplace(study.folder);
    made_by = resume(study, schedule_);
  } else if (study.resume) {
    throw InputError("--resume needs the study's folder; name it with --out");
  }
  for (const std::filesystem::path& folder : study.reuse) reuse(folder, schedule_, made_by);
  if (folder_) {
    if (missing() > 0) made_by.push_back(provenance());
    write_manifest(study, made_by);
    folder_->rewrite(schedule_.records());
  }
  found_ = schedule_.done();
  start_ = std::chrono::steady_clock::now();
  report();
}

std::optional<Task> Ledger::take() {
  const std::scoped_lock lock(mutex_);
  const std::optional<Task> task = failure_ ? std::nullopt : schedule_.take();
  if (task) most_running_ = std::max(most_running_, ++running_);
  return task;
}

void Ledger::hand_in(const RunRecord& record) {
  {
    const std::scoped_lock lock(mutex_);
    if (!schedule_.add(record)) {
      throw InputError("another rank runs another study: {}", schedule_.difference(record));
    }
  }
  if (folder_) folder_->append(record);
  const std::scoped_lock lock(mutex_);
  ++stored_;
  report();
  --running_;
}

void Ledger::fail(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::move(failure);
}

const Schedule& Ledger::close() {
  if (failure_) std::rethrow_exception(failure_);
  if (folder_) folder_->rewrite(schedule_.records());
  return schedule_;
}

void Ledger::report() const {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  StudyProgress progress{schedule_.total(), found_ + stored_, found_, elapsed.count()};
  if (const std::optional<double> work = schedule_.work_left(); work && stored_ > 0) {
    const std::size_t lanes = std::clamp<std::size_t>(missing(), 1, most_running_);
    progress.seconds_left = *work / static_cast<double>(lanes);
  }
  study_.progress(progress);
}

}  // namespace skerry
