#pragma once

#include <filesystem>

#include "skerry/data/csv_file.hpp"
#include "skerry/model/model.hpp"

namespace skerry {

// Both functions give a table with a column for each of the model's inputs. Its classes are the
// model's, and then any that the model never saw.

/// Reads a labelled file as the model's training file was read. Throws InputError if it has no
/// target column, or if none of its labels is a class of the model.
Table read_test_rows(const Model& model, const std::filesystem::path& path,
                     const CsvOptions& options = {});

/// Matches the columns and classes of a table of numbers, such as a PROBEN1 file's, by name.
Table match_numeric_table(const Model& model, const Table& table, std::string_view file_name);

}  // namespace skerry
