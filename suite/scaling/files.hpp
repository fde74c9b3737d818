#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "harness/document.hpp"
#include "scaling/measure.hpp"

namespace skerry {

/// The names of the files that write_scaling_files writes.
std::vector<std::string> scaling_files();

/// Writes the CSV files and the plot, and returns the plot's entry for a report.
Figure write_scaling_files(const std::filesystem::path& folder, std::span<const Timings> rows,
                           std::uint64_t seed);

}  // namespace skerry
