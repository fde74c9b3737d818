#pragma once

#include <cstddef>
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

/// One size that a method weighed, with its error as estimated without test rows.
struct FrontPoint {
  std::size_t inputs = 0;
  std::size_t hidden = 0;
  std::size_t weights = 0;
  double error_percent = 0;
};

}  // namespace skerry
