#pragma once

#include <string>
#include <vector>

#include "harness/document.hpp"
#include "harness/plot.hpp"
#include "skerry/model/fit.hpp"

namespace skerry {

/// The inputs kept, the size, and the error with any confusion matrix.
Document describe(const Fit& fit);

/// What the model reads and how much each input matters, how it was trained, and its front.
Document describe(const Model& model);

/// Reasons not to trust the model as it is.
std::vector<std::string> warnings(const Fit& fit);

/// The front of error against size, with the model's own place on it.
Panel front_panel(const Model& model);

}  // namespace skerry
