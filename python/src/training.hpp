#pragma once

#include <pybind11/pybind11.h>

namespace skerry::python {

/// Adds Table, fit and Problem.
void bind_training(pybind11::module_& module);

}  // namespace skerry::python
