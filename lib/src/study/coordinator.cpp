#include "study/coordinator.hpp"

#include <algorithm>
#include <utility>

#include "skerry/base/error.hpp"
#include "study/earlier_runs.hpp"

namespace skerry {

Coordinator::Coordinator(const Study& study) : study_(study), schedule_(study.cells, study.seed) {
  for (const Cell& cell : study.cells) check_cell(cell);
  if (!study.folder.empty()) {
    folder_.emplace(study.folder);
  } else if (study.resume || study.save_models) {
    throw InputError("option `{}` needs the study's folder; name it with option `folder`",
                     study.resume ? "resume" : "save_models");
  }
  const EarlierRuns earlier(study, schedule_);
  extras_ = earlier.extras();
  if (folder_) {
    std::vector<Provenance> made_by = earlier.made_by();
    if (missing() > 0) made_by.push_back(provenance());
    write_manifest(study, made_by, extras_);
    folder_->keep(extras_, extras_.traces ? TraceFormat::for_cells(study.cells) : TraceFormat());
    earlier.copy_models(*folder_);
    folder_->rewrite(schedule_);
    folder_->remove_orphans(schedule_);
  }
  found_ = schedule_.done();
  start_ = std::chrono::steady_clock::now();
  report();
}

std::optional<Task> Coordinator::take() {
  const std::scoped_lock lock(mutex_);
  const std::optional<Task> task = failure_ ? std::nullopt : schedule_.take();
  if (task) most_running_ = std::max(most_running_, ++running_);
  return task;
}

void Coordinator::submit(RunResult result) {
  RunRecord& record = result.record;
  bool has_row = false;
  {
    const std::scoped_lock lock(mutex_);
    const std::optional<Place> place = schedule_.find(record);
    if (!place) {
      throw InputError("another rank runs another study: {}", schedule_.difference(record));
    }
    // A run that was trained again for its trace or model keeps its row, and the time in it.
    if (const RunRecord* earlier = schedule_.stored(*place)) {
      has_row = true;
      record.seconds = earlier->seconds;
    }
  }
  if (folder_) {
    folder_->save_model(record, result.model);
    folder_->append_trace(record);
    if (!has_row) folder_->append_row(record);
  }
  const std::scoped_lock lock(mutex_);
  schedule_.add(std::move(record));
  ++stored_;
  report();
  --running_;
}

void Coordinator::fail(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::move(failure);
}

Schedule& Coordinator::close() {
  if (failure_) std::rethrow_exception(failure_);
  if (folder_ && stored_ > 0) folder_->rewrite(schedule_);
  return schedule_;
}

void Coordinator::report() const {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  StudyProgress progress{schedule_.total(), found_ + stored_, found_, elapsed.count()};
  if (const std::optional<double> work = schedule_.work_left(); work && stored_ > 0) {
    const std::size_t lanes = std::clamp<std::size_t>(missing(), 1, most_running_);
    progress.seconds_left = *work / static_cast<double>(lanes);
  }
  study_.progress(progress);
}

}  // namespace skerry
