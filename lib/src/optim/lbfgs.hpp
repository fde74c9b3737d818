#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace skerry {

/// A smooth function of a vector that the caller holds.
struct SmoothFunction {
  /// Returns the cost at the current point and writes its gradient.
  std::function<double(std::span<float> gradient)> evaluate;
  /// Multiplies a vector by a guess at the inverse Hessian, whose scale does not matter.
  std::function<void(std::span<float>)> precondition = [](std::span<float>) {};
  /// Asked before each step.
  std::function<bool()> go_on = [] { return true; };
};

struct DescentPlan {
  /// The most evaluations, which must be at least 1.
  std::size_t evaluations = 0;
  /// It stops once steps gain less than this share of the cost on average.
  double tolerance = 0;
  /// The steps that it remembers.
  std::size_t memory = 8;
};

struct Descent {
  double cost = 0;
  std::size_t evaluations = 0;
  /// Whether the cost stopped falling.
  bool settled = false;
};

/// Limited-memory BFGS with a backtracking line search (Nocedal and Wright, Algorithms 7.4 and
/// 3.1). It moves `point`. The cost never rises, and every sum has a fixed order.
Descent minimise(const SmoothFunction& function, std::span<float> point, const DescentPlan& plan);

}  // namespace skerry
