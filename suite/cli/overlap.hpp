#pragma once

#include "skerry/data/table.hpp"

namespace skerry {

/// Warnings if a test file repeats rows or groups of the training file. Both have the same columns.
std::vector<std::string> name_overlap(const Table& training, const Table& test);

}  // namespace skerry
