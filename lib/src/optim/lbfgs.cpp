#include "optim/lbfgs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

// The compiler vectorises this file's loops for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optim/lbfgs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// Its size is a multiple of `lanes`.
using Vector = std::vector<float>;
constexpr std::size_t lanes = 16;

/// The 16 partial sums give the same bits on every target.
HWY_INLINE float dot(const Vector& a, const Vector& b) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr hn::CappedTag<float, lanes> tag;
  HWY_ALIGN float sums[lanes];
  for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
    auto sum = hn::Zero(tag);
    for (std::size_t at = lane; at < a.size(); at += lanes)
      sum += hn::LoadU(tag, &a[at]) * hn::LoadU(tag, &b[at]);
    hn::Store(sum, tag, sums + lane);
  }
  for (std::size_t at = 0; at < 4; ++at)
    sums[at] = (sums[at] + sums[at + 4]) + (sums[at + 8] + sums[at + 12]);
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

HWY_INLINE void add_scaled(Vector& to, float factor, const Vector& from) {
#pragma omp simd simdlen(lanes)
  for (std::size_t at = 0; at < to.size(); ++at) to[at] += factor * from[at];
}

/// The latest steps, and how the gradient changed over each.
class History {
 public:
  explicit History(std::size_t memory) : pairs_(memory) {}

  void remember(const Vector& direction, float length, const Vector& before, const Vector& after) {
    step_.assign(direction.size(), 0);
    add_scaled(step_, length, direction);
    change_ = after;
    add_scaled(change_, -1, before);
    const float product = dot(step_, change_);
    if (!(product > 1e-20F)) return;  // The surface curves downward here.
    Pair& pair = pairs_[count_++ % pairs_.size()];
    pair.step.swap(step_);
    pair.change.swap(change_);
    pair.product = product;
  }

  void forget() { count_ = 0; }
  bool empty() const { return count_ == 0; }

  /// Multiplies the gradient by minus the estimate of the inverse Hessian.
  template <class Precondition>
  void direct(const Vector& gradient, const Precondition& precondition, Vector& direction) {
    direction.assign(gradient.size(), 0);
    add_scaled(direction, -1, gradient);
    const std::size_t oldest = count_ - std::min(count_, pairs_.size());
    for (std::size_t at = count_; at-- > oldest;) {
      Pair& pair = pairs_[at % pairs_.size()];
      pair.share = dot(pair.step, direction) / pair.product;
      add_scaled(direction, -pair.share, pair.change);
    }
    precondition(direction);
    if (!empty()) {
      const Pair& newest = pairs_[(count_ - 1) % pairs_.size()];
      precondition(change_ = newest.change);
      const float scale = newest.product / dot(change_, newest.change);
      for (float& value : direction) value *= scale;
    }
    for (std::size_t at = oldest; at < count_; ++at) {
      const Pair& pair = pairs_[at % pairs_.size()];
      add_scaled(direction, pair.share - dot(pair.change, direction) / pair.product, pair.step);
    }
  }

 private:
  struct Pair {
    Vector step;
    Vector change;
    float product = 0;
    float share = 0;
  };

  std::vector<Pair> pairs_;
  std::size_t count_ = 0;
  Vector step_;
  Vector change_;
};

Descent minimise(const SmoothFunction& function, std::span<float> point, const DescentPlan& plan) {
  const std::size_t size = point.size();
  Vector gradient((size + lanes - 1) / lanes * lanes);
  Vector next_gradient = gradient;
  Vector direction;
  Vector start;
  History history(plan.memory);
  Descent descent;
  const auto evaluate = [&](Vector& into) {
    ++descent.evaluations;
    return function.evaluate({into.data(), size});
  };
  const auto precondition = [&](Vector& vector) { function.precondition({vector.data(), size}); };
  descent.cost = evaluate(gradient);
  std::array<double, 8> recent{};
  for (std::size_t step = 0; descent.evaluations < plan.evaluations && function.go_on(); ++step) {
    double& earlier = recent[step % recent.size()];
    descent.settled =
        step >= recent.size() &&
        earlier - descent.cost < plan.tolerance * recent.size() * std::abs(descent.cost);
    if (descent.settled) break;
    earlier = descent.cost;

    history.direct(gradient, precondition, direction);
    const double slope = dot(gradient, direction);
    float length = history.empty() ? 0.3F / std::sqrt(dot(direction, direction)) : 1;
    start.assign(point.begin(), point.end());
    bool moved = false;
    for (int trial = 0; trial < 8 && slope < 0 && !moved && descent.evaluations < plan.evaluations;
         ++trial) {
      for (std::size_t at = 0; at < size; ++at) point[at] = start[at] + length * direction[at];
      const double cost = evaluate(next_gradient);
      const double expected = slope * length;
      moved = cost <= descent.cost + 1e-4 * expected;
      if (moved) {
        descent.cost = cost;
      } else {
        // The lowest point of the parabola through what is known; a NaN takes the shortest step.
        const double lowest = expected / (2 * (expected - (cost - descent.cost)));
        length *= static_cast<float>(lowest > 0.1 ? std::min(lowest, 0.5) : 0.1);
      }
    }
    if (moved) {
      history.remember(direction, length, gradient, next_gradient);
      gradient.swap(next_gradient);
    } else {
      std::ranges::copy(start, point.begin());
      descent.settled = history.empty() && descent.evaluations < plan.evaluations;
      if (descent.settled) break;
      history.forget();
    }
  }
  return descent;
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(minimise);

Descent minimise(const SmoothFunction& function, std::span<float> point, const DescentPlan& plan) {
  return HWY_DYNAMIC_DISPATCH(minimise)(function, point, plan);
}

}  // namespace skerry
#endif
