#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "skerry/base/progress.hpp"
#include "skerry/base/rng.hpp"
#include "skerry/base/settings.hpp"
#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

/// All that a method may see. There is no room for test rows.
struct Job {
  const Dataset& training;
  /// Has no rows if `validation-share` is 0, or if the data is too small to spare any.
  const Dataset& validation;
  const Settings& settings;
  Rng rng;
  Observer observer = [](const Progress&) { return true; };
  /// A Problem keeps it. A method that evaluates by other means must spend from it itself.
  std::shared_ptr<Budget> budget = std::make_shared<Budget>(
      settings.has("max-evaluations") ? settings.count("max-evaluations") : 0);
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
  /// It may hold state. A study calls it from several threads at once.
  std::function<Trained(const Job&)> train;
  /// Throws InputError for settings that are each in range but do not fit together.
  std::function<void(const Settings&)> check = [](const Settings&) {};
  /// Raise it whenever the same settings and seed come to give another result, unless only rounding
  /// differs. A study refuses to mix runs of two versions.
  int version = 1;
  /// Whether it can train on a numeric target, for which it returns one linear output.
  bool regresses = false;

  /// The defaults with each `name=value` applied, checked.
  Settings configure(std::span<const std::string> assignments = {}) const {
    Settings settings = defaults;
    check(settings.set(assignments));
    return settings;
  }
};

}  // namespace skerry
