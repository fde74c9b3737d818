#pragma once

#include "kernel/population/evaluator.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

/// Checks the kernel's loss for a network against the reference path, and throws std::logic_error
/// if they differ by more than float arithmetic explains. With `slack` the most that an output's
/// sum may be off (1e-5 plus 2e-7 for each unit of the first layer's largest sum, which each later
/// layer magnifies by its weights), the squared error may differ by `slack` per output, and the
/// error by the rows whose two largest outputs are within twice `slack`.
void verify_loss(const Evaluator& evaluator, const Network& network, Errors loss);

/// The same for the gradient engine's answers on these rows, which have targets. Their mean squared
/// error may be off by 0.001 plus one percent.
void verify_answers(const Dataset& data, const Network& network, std::span<const float> answers);

}  // namespace skerry
