#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/document.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {

inline constexpr const char* flagship_method = "memetic";

std::vector<RunRecord> read_all(std::span<const std::string> files);

/// Those of the files' runs that share a dataset, protocol and seed with `ours`. The flagship's own
/// runs of the same repeats come first.
std::vector<RunRecord> read_rivals(std::span<const std::string> files,
                                   std::span<const RunRecord> ours);

/// Tests `method` against each other method on each dataset, and lists where its error is
/// higher. Of several datasets it also gives the means.
Document describe_rivals(std::span<const RunRecord> runs,
                         const std::string& method = flagship_method);

}  // namespace skerry
