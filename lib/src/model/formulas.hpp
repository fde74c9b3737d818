#pragma once

#include <string>

#include "skerry/model/model.hpp"

namespace skerry {

/// The model as text that a person can work through: a line for each neuron and output, in the
/// units of the table, then what its symbols mean, and then how the answer follows.
std::string formulas(const Model& model);

}  // namespace skerry
