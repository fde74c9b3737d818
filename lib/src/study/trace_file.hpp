#pragma once

// traces.csv: a line for each milestone of each run.

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "skerry/study/plan.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {

inline constexpr const char* traces_file_name = "traces.csv";

struct TraceFormat {
  /// Whether columns are added for the protocol and the data.
  bool wide = false;

  /// Wide only if two of the cells could not otherwise be told apart.
  static TraceFormat for_cells(std::span<const Cell> cells);
  /// Throws InputError if the file has neither header.
  static TraceFormat of_file(const std::filesystem::path& path);

  std::string header() const;
  std::string lines(const RunRecord& run) const;
  /// The part of a line that says which cell it is of.
  std::string label(const RunRecord& run) const;
};

struct StoredTrace {
  /// As TraceFormat::label.
  std::string label;
  std::uint64_t repeat = 0;
  std::uint64_t fold = 0;
  std::vector<Milestone> milestones;
};

/// Gives each run's lines in turn. An interruption may have cut the last run short. Throws
/// InputError for a damaged line.
void read_traces(const std::filesystem::path& path,
                 const std::function<void(const StoredTrace&)>& use);

/// Whether the trace goes on to the run's last evaluation, and ends at its cost.
bool is_whole(const StoredTrace& trace, const RunRecord& run);

}  // namespace skerry
