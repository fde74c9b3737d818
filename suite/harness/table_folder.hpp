#pragma once

#include <filesystem>

#include "harness/table.hpp"

namespace skerry {

/// Puts each CSV and TSV file of the folder in place of the table's own datasets. Throws InputError
/// if there is none, or if two share a name.
void use_tables(TableSpec& table, const std::filesystem::path& folder);

}  // namespace skerry
