#pragma once

// From a t-test to a verdict.

#include <span>

#include "report/judge.hpp"

namespace skerry {

struct Question {
  Relation relation;
  Trial* trial;
};

/// Sets the adjusted p-values and the verdict of each trial that can be tested.
void decide(std::span<const Question> questions);

}  // namespace skerry
