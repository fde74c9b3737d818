#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <vector>

#include "skerry/columns/make_table.hpp"

namespace skerry::python {

/// Copies columns as skerry/_columns.py gives them. Each is an array of float32, float64 or
/// objects, or a pair of codes and the words that they stand for, with -1 for a missing cell.
std::vector<NamedColumn> copy_columns(const std::vector<std::string>& names,
                                      const pybind11::list& columns);

}  // namespace skerry::python
