#include "study/earlier_runs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "skerry/base/error.hpp"
#include "skerry/model/model_file.hpp"
#include "study/model_names.hpp"

namespace skerry {
namespace {

namespace fs = std::filesystem;

void check_name_is_free(const fs::path& folder, const char* name) {
  const fs::path path = folder / name;
  if (!exists(symlink_status(path))) return;
  if (name == std::string_view(models_folder_name) && is_directory(path) && is_empty(path)) return;
  throw InputError("{} holds a {} that no study wrote; move it, or choose another folder",
                   folder.string(), name);
}

bool is_whole_model(const fs::path& file) {
  try {
    load_model(file);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

EarlierRuns::EarlierRuns(const Study& study, Schedule& schedule)
    : study_(study), schedule_(schedule), extras_{study.trace, study.save_models} {
  for (const Cell& cell : study.cells) methods_.emplace(cell.method.name, &cell.method);
  if (!study.folder.empty()) resume();
  for (const fs::path& folder : study.reuse) {
    const Manifest manifest = read_manifest(folder);
    if (read(folder, manifest, false) > 0)
      made_by_.insert(made_by_.end(), manifest.made_by.begin(), manifest.made_by.end());
  }
  finish_whole_runs();
}

void EarlierRuns::copy_models(const StudyFolder& folder) const {
  for (const auto& [place, file] : models_) {
    if (file.empty()) continue;
    const RunRecord& run = *schedule_.stored(place);
    Model model = load_model(file);
    model.training.settings = run.settings;
    folder.save_model(run, model_json(model));
  }
}

void EarlierRuns::resume() {
  const fs::path& folder = study_.folder;
  const bool is_a_study = exists(folder / manifest_file_name);
  if (!is_a_study && exists(folder / runs_file_name)) {
    throw InputError("{} holds a {} but no {}, so it is not a study's folder; choose another",
                     folder.string(), runs_file_name, manifest_file_name);
  }
  // Read even if there are no runs, since a file of that name may be somebody else's.
  const Manifest manifest = is_a_study ? read_manifest(folder) : Manifest();
  if (extras_.traces && !manifest.extras.traces) check_name_is_free(folder, traces_file_name);
  if (extras_.models && !manifest.extras.models) check_name_is_free(folder, models_folder_name);
  extras_.traces |= manifest.extras.traces;
  extras_.models |= manifest.extras.models;
  if (study_.resume) {
    if (read(folder, manifest, true) > 0) made_by_ = manifest.made_by;
    return;
  }
  std::size_t runs = 0;
  read_finished_runs(folder, [&](const RunRecord&, std::size_t) { ++runs; });
  if (runs == 0) return;
  throw InputError(
      "{} already holds {} runs; carry on with option `resume`, or choose another folder",
      folder.string(), runs);
}

std::size_t EarlierRuns::read(const fs::path& folder, const Manifest& manifest, bool is_own) {
  const bool traces = extras_.traces && manifest.extras.traces;
  const bool models = extras_.models && manifest.extras.models;
  const TraceFormat format =
      traces ? TraceFormat::of_file(folder / traces_file_name) : TraceFormat();
  std::unordered_map<std::string, std::size_t> series_of_label;
  std::size_t added = 0;
  read_finished_runs(folder, [&](RunRecord run, std::size_t line) {
    // The folder knows a trace and a model by the settings as it stored them.
    const std::string label = traces ? format.label(run) : "";
    const std::string model = models ? model_name(run) : "";
    run.settings = settings_today(run, manifest, folder);
    const std::optional<Place> place = schedule_.find(run);
    if (!place && is_own) {
      throw OtherStudyError(
          "cannot resume {}: line {} of runs.csv ({} on {}) is of another study: {}",
          folder.string(), line, run.method, run.dataset, schedule_.difference(run));
    }
    if (!place) return;
    if (traces) series_of_label.try_emplace(label, place->series);
    if (models)
      note_model(*place, folder / models_folder_name / model, is_own && model == model_name(run));
    if (schedule_.stored(*place) != nullptr) return;
    schedule_.store(*place, std::move(run));
    ++added;
  });
  if (!traces) return added;
  read_traces(folder / traces_file_name, [&](const StoredTrace& trace) {
    const auto series = series_of_label.find(trace.label);
    if (series == series_of_label.end()) return;
    const std::optional<Place> place = schedule_.find(series->second, trace.repeat, trace.fold);
    RunRecord* run = place ? schedule_.stored(*place) : nullptr;
    if (run != nullptr && run->trace.empty() && is_whole(trace, *run))
      run->trace = trace.milestones;
  });
  return added;
}

/// A setting that the method has gained since the run was stored has its default. Throws InputError
/// if the method has another version now.
std::string EarlierRuns::settings_today(const RunRecord& run, const Manifest& manifest,
                                        const std::string& folder) const {
  const auto found = methods_.find(run.method);
  if (found == methods_.end()) return run.settings;
  const Method& method = *found->second;
  const auto stored = manifest.versions.find(run.method);
  if (stored != manifest.versions.end() && stored->second != method.version) {
    throw InputError(
        "{} holds runs of version {} of method '{}', and this is version {}, whose results differ; "
        "start afresh in another folder",
        folder, stored->second, run.method, method.version);
  }
  if (schedule_.find(run)) return run.settings;
  std::vector<std::string> had = split_settings(run.settings);
  std::vector<std::string> all = split_settings(method.defaults.record());
  for (std::string& setting : all) {
    const std::string name = setting.substr(0, setting.find('=') + 1);
    const auto same =
        std::ranges::find_if(had, [&](const std::string& one) { return one.starts_with(name); });
    if (same == had.end()) continue;
    setting = *same;
    had.erase(same);
  }
  return had.empty() ? fmt::format("{}", fmt::join(all, " ")) : run.settings;
}

void EarlierRuns::note_model(Place place, const fs::path& file, bool is_in_place) {
  if (!models_.contains(place) && is_whole_model(file))
    models_.emplace(place, is_in_place ? "" : file.string());
}

void EarlierRuns::finish_whole_runs() {
  schedule_.for_each([&](Place place, const RunRecord& run) {
    // A row from before that column is completed too, or the result would depend on interruptions.
    const bool has_model = models_.contains(place) && run.training_cost;
    if ((!extras_.traces || !run.trace.empty()) && (!extras_.models || has_model))
      schedule_.finish(place);
  });
}

}  // namespace skerry
