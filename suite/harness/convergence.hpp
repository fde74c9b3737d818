#pragma once

#include <filesystem>
#include <string>

#include "harness/document.hpp"
#include "harness/table.hpp"

namespace skerry {

/// How soon each method lowers the training cost, from the traces of its runs: a table, and
/// convergence.svg and targets.svg in `folder`, with `note` under each. If `folder` is empty it
/// draws nothing. Runs without a trace do not count, and with no trace the result is empty.
Document describe_convergence(const TableRows& rows, const std::filesystem::path& folder,
                              const std::string& note);

}  // namespace skerry
