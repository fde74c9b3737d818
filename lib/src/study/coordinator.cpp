#include "study/coordinator.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include <utility>

#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// A stored run as its method would record it today, where a setting that has been added since has
/// its default. Throws InputError if the method has another version now.
RunRecord up_to_date(RunRecord run, const Study& study, const Manifest& manifest,
                     const std::string& folder) {
  const auto cell =
      std::ranges::find(study.cells, run.method, [](const Cell& one) { return one.method.name; });
  if (cell == study.cells.end()) return run;
  const auto stored = manifest.versions.find(run.method);
  if (stored != manifest.versions.end() && stored->second != cell->method.version) {
    throw InputError(
        "{} holds runs of version {} of method '{}', and this is version {}, whose results differ; "
        "start afresh in another folder",
        folder, stored->second, run.method, cell->method.version);
  }
  std::vector<std::string> had = split_settings(run.settings);
  std::vector<std::string> all = split_settings(cell->method.defaults.record());
  for (std::string& setting : all) {
    const std::string name = setting.substr(0, setting.find('=') + 1);
    const auto same =
        std::ranges::find_if(had, [&](const std::string& one) { return one.starts_with(name); });
    if (same == had.end()) continue;
    setting = *same;
    had.erase(same);
  }
  if (had.empty()) run.settings = fmt::format("{}", fmt::join(all, " "));
  return run;
}

std::vector<Provenance> resume(const Study& study, Schedule& schedule) {
  const std::string folder = study.folder;
  if (exists(study.folder / runs_file_name) && !exists(study.folder / manifest_file_name)) {
    throw InputError("{} holds a {} but no {}, so it is not a study's folder; choose another",
                     folder, runs_file_name, manifest_file_name);
  }
  if (!exists(study.folder / manifest_file_name)) return {};
  // Read even if there are no runs, since a file of that name may be somebody else's.
  const Manifest manifest = read_manifest(folder);
  const RunFile earlier = read_finished_runs(folder);
  if (earlier.runs.empty()) return {};
  if (!study.resume) {
    throw InputError(
        "{} already holds {} runs; carry on with option `resume`, or choose another folder", folder,
        earlier.runs.size());
  }
  for (std::size_t at = 0; at < earlier.runs.size(); ++at) {
    const RunRecord run = up_to_date(earlier.runs[at], study, manifest, folder);
    if (schedule.add(run)) continue;
    throw OtherStudyError(
        "cannot resume {}: line {} of runs.csv ({} on {}) is of another study: {}", folder,
        earlier.lines[at], run.method, run.dataset, schedule.difference(run));
  }
  return manifest.made_by;
}

void reuse(const Study& study, const std::filesystem::path& folder, Schedule& schedule,
           std::vector<Provenance>& made_by) {
  const Manifest manifest = read_manifest(folder);
  const std::size_t before = schedule.done();
  for (const RunRecord& run : read_finished_runs(folder).runs) {
    schedule.add(up_to_date(run, study, manifest, folder));
  }
  if (schedule.done() > before)
    made_by.insert(made_by.end(), manifest.made_by.begin(), manifest.made_by.end());
}

}  // namespace

Coordinator::Coordinator(const Study& study) : study_(study), schedule_(study.cells, study.seed) {
  for (const Cell& cell : study.cells) check_cell(cell);
  std::vector<Provenance> made_by;
  if (!study.folder.empty()) {
    folder_.emplace(study.folder);
    made_by = resume(study, schedule_);
  } else if (study.resume) {
    throw InputError("option `resume` needs the study's folder; name it with option `folder`");
  }
  for (const std::filesystem::path& folder : study.reuse) reuse(study, folder, schedule_, made_by);
  if (folder_) {
    if (missing() > 0) made_by.push_back(provenance());
    write_manifest(study, made_by);
    folder_->rewrite(schedule_.records());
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

void Coordinator::submit(const RunRecord& record) {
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

void Coordinator::fail(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::move(failure);
}

const Schedule& Coordinator::close() {
  if (failure_) std::rethrow_exception(failure_);
  if (folder_) folder_->rewrite(schedule_.records());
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
