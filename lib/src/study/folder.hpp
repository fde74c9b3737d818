#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "skerry/study/run_file.hpp"
#include "skerry/study/study.hpp"
#include "study/journal.hpp"
#include "study/provenance.hpp"
#include "study/run.hpp"
#include "study/run_stream.hpp"
#include "study/trace_file.hpp"

namespace skerry {

class Schedule;

inline constexpr const char* runs_file_name = "runs.csv";
inline constexpr const char* manifest_file_name = "study.json";

/// Gives each run in a study's folder, less a last line that an interruption tore.
void read_finished_runs(const std::filesystem::path& folder, const UseRun& use);

/// A study's folder, created if need be, and locked for as long as this object or its process
/// lives. A run's row goes in after its model and trace, so what has no row is an orphan.
class StudyFolder {
 public:
  explicit StudyFolder(std::filesystem::path path);

  /// Says what is kept from now on. It follows the manifest, which claims those names.
  void keep(Extras extras, TraceFormat format);
  /// Replaces runs.csv and traces.csv, each in one step.
  void rewrite(const Schedule& schedule);
  /// Removes the models of runs that are not stored, and those that were never finished.
  void remove_orphans(const Schedule& schedule) const;

  // These return once the data is on the disk. They follow a rewrite, and threads may call them at
  // once.
  void save_model(const RunRecord& run, std::string_view model) const;
  void append_trace(const RunRecord& run);
  void append_row(const RunRecord& run);

 private:
  std::filesystem::path path_;
  Descriptor lock_;
  Extras extras_;
  TraceFormat format_;
  Journal runs_;
  Journal traces_;
};

/// What a folder's study.json says produced its runs. Throws InputError if the file is missing,
/// damaged or of a newer format, or if its runs were made with other arithmetic than ours.
struct Manifest {
  std::vector<Provenance> made_by;
  /// By the method's name.
  std::map<std::string, int> versions;
  /// What the study kept, and the user has not removed since.
  Extras extras;
};
Manifest read_manifest(const std::filesystem::path& folder);

/// Writes study.json to the study's folder.
void write_manifest(const Study& study, const std::vector<Provenance>& made_by, Extras extras);

}  // namespace skerry
