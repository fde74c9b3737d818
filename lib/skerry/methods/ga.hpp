#pragma once

#include <span>

#include "skerry/methods/method.hpp"

namespace skerry {

// Wong et al.'s genetic algorithm, without and with switches for inputs and neurons.
Method ga();
Method ga_switch();

/// The paper's rules iii and iv: whether the best cost, given for each generation so far, has
/// changed by at most `tolerance`, relatively and on average, over the last `window` generations.
bool has_stalled(std::span<const TracePoint> history, std::size_t window, double tolerance);

}  // namespace skerry
