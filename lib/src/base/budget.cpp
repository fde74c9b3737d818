#include "skerry/base/progress.hpp"

#include <stdexcept>

namespace skerry {
namespace {

/// Twenty such steps make about a factor of ten.
std::uint64_t an_eighth_later(std::uint64_t evaluations) {
  return evaluations + evaluations / 8 + 1;
}

}  // namespace

void Budget::spend(std::uint64_t evaluations, double training_cost) {
  if (evaluations > left()) throw std::logic_error("a method overspent its max-evaluations");
  spent_ += evaluations;
  if (!std::isfinite(training_cost)) return;
  next_cost_ = an_eighth_later(spent_);
  if (training_cost >= lowest_cost()) return;
  if (spent_ < next_milestone_) {
    milestones_.back() = {spent_, training_cost};
    return;
  }
  // The first milestone stays, since it says where the run started.
  next_milestone_ = milestones_.empty() ? spent_ + 1 : an_eighth_later(spent_);
  milestones_.push_back({spent_, training_cost});
}

std::vector<Milestone> Budget::trace() const {
  std::vector<Milestone> trace = milestones_;
  if (!trace.empty() && trace.back().evaluations < spent_) trace.push_back({spent_, lowest_cost()});
  return trace;
}

}  // namespace skerry
