#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace skerry {

struct Progress {
  /// Generations or epochs so far.
  std::size_t step = 0;
  /// The method's own cost of the network that it would return now; infinite until it has one.
  double cost = 0;
};

/// Called often, and never from two threads at once. If it returns false, the method returns the
/// best network so far.
using Observer = std::function<bool(const Progress&)>;

enum class Stop {
  finished,     ///< by the method's own rule
  capped,       ///< by a safety cap, such as `max-generations` or `max-hidden`
  interrupted,  ///< by the observer
};

/// The best member of one population at one check.
struct TracePoint {
  std::size_t step = 0;
  /// The population's hidden neurons, which tell islands apart.
  std::size_t hidden = 0;
  double training_cost = 0;
  double validation_cost = 0;
};

struct Trace {
  std::vector<TracePoint> points;
  /// The steps at which these happened.
  std::vector<std::size_t> migrations;
  std::vector<std::size_t> growths;
};

/// The lowest training cost that a run had reached after so many evaluations.
struct Milestone {
  std::uint64_t evaluations = 0;
  double training_cost = 0;

  bool operator==(const Milestone&) const = default;
};

/// A run's count of evaluations, its limit, and how its training cost fell as they were spent. The
/// cost is the same for every method, whatever it minimises itself: the percentage misclassified
/// plus 100 times the mean squared error, with targets of 0 and 1. Not safe across threads.
class Budget {
 public:
  /// 0 is no limit.
  explicit Budget(std::uint64_t limit = 0) : limit_(limit == 0 ? UINT64_MAX : limit) {}

  std::uint64_t spent() const { return spent_; }
  std::uint64_t left() const { return limit_ - spent_; }

  /// Counts evaluations, the best of which had that cost, if it is known. Throws std::logic_error
  /// if there are not that many left.
  void spend(std::uint64_t evaluations, double training_cost = HUGE_VAL);

  /// Whether the trace is due a cost. A method for which that is extra work need give no others.
  bool wants_cost() const { return spent_ >= next_cost_; }

  /// Infinite until a cost has been given.
  double lowest_cost() const {
    return milestones_.empty() ? HUGE_VAL : milestones_.back().training_cost;
  }

  /// The first cost, then the gains, and last the end of the run. As the evaluations grow tenfold
  /// it keeps about 20 gains, so its length is bounded.
  std::vector<Milestone> trace() const;

 private:
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_cost_ = 0;
  /// Until this many are spent, a further gain replaces the last milestone.
  std::uint64_t next_milestone_ = 0;
  std::vector<Milestone> milestones_;
};

}  // namespace skerry
