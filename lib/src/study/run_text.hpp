#pragma once

// Runs as text, as they travel between ranks.

#include <string>
#include <vector>

#include "study/run.hpp"

namespace skerry {

/// Gathers records with their traces.
class RunPacker {
 public:
  void add(const RunRecord& run);
  std::size_t bytes() const { return rows_.size() + traces_.size(); }
  /// The text of the runs added since the last call.
  std::string take();

 private:
  std::string rows_;
  std::string traces_;
};

/// `source` stands for the sender in messages.
std::vector<RunRecord> unpack_runs(const std::string& text, const std::string& source);

std::string pack_result(const RunResult& result);
RunResult unpack_result(const std::string& text, const std::string& source);

}  // namespace skerry
