#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/base/settings.hpp"
#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"
#include "skerry/search/progress.hpp"

namespace skerry {

/// All that a method may see. There is no room for test rows.
struct Job {
  const Dataset& training;
  /// Has no rows if `validation-share` is 0, or if the data is too small to spare any.
  const Dataset& validation;
  const Settings& settings;
  Rng rng;
  Observer observer = [](const Progress&) { return true; };
};

/// One size that a method weighed, with its error as estimated without test rows.
struct FrontPoint {
  std::size_t inputs = 0;
  std::size_t hidden = 0;
  std::size_t weights = 0;
  double error_percent = 0;
};

struct Trained {
  Network network;
  /// Candidates judged on the training rows.
  std::uint64_t evaluations = 0;
  Stop stop = Stop::finished;
  Trace trace;
  /// Error against size, smallest first. Empty if the method keeps none.
  std::vector<FrontPoint> front;
};

struct Method {
  std::string name;
  std::string summary;
  Settings defaults;
  Trained (*train)(const Job&) = nullptr;
  /// Throws InputError for settings that are each in range but do not fit together.
  void (*check)(const Settings&) = [](const Settings&) {};

  /// The defaults with each `name=value` applied, checked.
  Settings configure(std::span<const std::string> assignments = {}) const {
    Settings settings = defaults;
    check(settings.set(assignments));
    return settings;
  }
};

}  // namespace skerry
