#pragma once

#include <span>

#include "harness/document.hpp"
#include "scaling/measure.hpp"

namespace skerry {

/// The tables of strong and weak scaling, and the projection. A job's rows must be neighbours, in
/// rising order of threads.
Document describe_scaling(std::span<const Timings> rows);

}  // namespace skerry
