#pragma once

#include <filesystem>
#include <mutex>
#include <span>

#include "skerry/study/run_file.hpp"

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

}  // namespace skerry
