#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "study/folder.hpp"
#include "study/schedule.hpp"

namespace skerry {

/// Fills a schedule with the runs to resume and reuse, and their traces. Only `copy_models` writes,
/// so a refusal changes nothing.
class EarlierRuns {
 public:
  /// Reads the study's own folder, which must be locked, and then those to reuse. A run that lacks
  /// a trace or model that is to be kept is stored, but not finished.
  EarlierRuns(const Study& study, Schedule& schedule);

  /// What the study asks for, and what its folder keeps already.
  Extras extras() const { return extras_; }
  const std::vector<Provenance>& made_by() const { return made_by_; }

  /// Brings over the models that lie in another folder, or under an older name.
  void copy_models(const StudyFolder& folder) const;

 private:
  void resume();
  /// Returns how many runs the folder added.
  std::size_t read(const std::filesystem::path& folder, const Manifest& manifest, bool is_own);
  std::string settings_today(const RunRecord& run, const Manifest& manifest,
                             const std::string& folder) const;
  void note_model(Place place, const std::filesystem::path& file, bool is_in_place);
  void finish_whole_runs();

  const Study& study_;
  Schedule& schedule_;
  Extras extras_;
  std::map<std::string, const Method*> methods_;
  std::vector<Provenance> made_by_;
  /// The runs that have a model, and the file to copy it from, if it is not in place.
  std::map<Place, std::string> models_;
};

}  // namespace skerry
