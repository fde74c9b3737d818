#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "skerry/study/run_file.hpp"
#include "skerry/study/study.hpp"
#include "study/provenance.hpp"

namespace skerry {

inline constexpr const char* runs_file_name = "runs.csv";
inline constexpr const char* manifest_file_name = "study.json";

/// The runs in a study's folder, less a last line that an interruption tore.
RunFile read_finished_runs(const std::filesystem::path& folder);

/// A study's folder, created if need be, and locked for as long as this object or its process
/// lives.
class StudyFolder {
 public:
  explicit StudyFolder(std::filesystem::path path);

  /// Replaces runs.csv in one step.
  void rewrite(std::span<const RunRecord> runs);
  /// Returns once the run is on the disk. It follows a rewrite, and threads may call it at once.
  void append(const RunRecord& run);

 private:
  /// Closes its file.
  struct Descriptor {
    int number = -1;

    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(-1); }
    void reset(int replacement);
  };

  std::filesystem::path path_;
  Descriptor lock_;
  Descriptor runs_;
  std::mutex appending_;
  /// Why an append failed. Nothing may follow the line that it tore.
  int failure_ = 0;
};

/// What a folder's study.json says produced its runs. Throws InputError if the file is missing,
/// damaged or of a newer format, or if its runs were made with other arithmetic than ours.
struct Manifest {
  std::vector<Provenance> made_by;
  /// By the method's name.
  std::map<std::string, int> versions;
};
Manifest read_manifest(const std::filesystem::path& folder);

/// Writes study.json to the study's folder.
void write_manifest(const Study& study, const std::vector<Provenance>& made_by);

}  // namespace skerry
