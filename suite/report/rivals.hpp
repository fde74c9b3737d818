#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/document.hpp"
#include "skerry/study/record.hpp"

namespace skerry {

inline constexpr const char* flagship_method = "memetic";

/// The files' runs. The flagship's runs from `ours` come first, on each dataset that the files
/// cover without holding those very runs.
std::vector<RunRecord> read_rivals(std::span<const std::string> files,
                                   std::span<const RunRecord> ours);

/// Tests the flagship against each other method on each dataset, and lists where its error is
/// higher.
Document describe_rivals(std::span<const RunRecord> runs);

}  // namespace skerry
