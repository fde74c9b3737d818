#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "skerry/methods/preparation.hpp"
#include "skerry/study/plan.hpp"

namespace skerry {

/// Does `scale` times the basic job, and returns a checksum of the networks that it found.
using Work = std::function<std::uint32_t(std::size_t scale)>;

struct ScalingJob {
  std::string name;
  std::string dataset;
  std::string method;
  /// As Settings::record. These and `runs` are of the basic job.
  std::string settings;
  std::size_t runs = 1;
  /// Whether the job grows with the threads.
  bool weak = false;
  /// It is not timed, and waits for the job's turn so that one job's data is held at a time.
  std::function<Work()> load;

  const char* kind() const { return weak ? "weak" : "strong"; }
};

/// Trains one network, and returns the checksum of its shape and every weight.
std::uint32_t train_one(const Prepared& data, const Method& method, const Settings& settings,
                        std::uint64_t seed);

/// Runs the cell as a study, and returns the checksum of all its networks.
std::uint32_t train_many(Cell cell, std::uint64_t seed);

}  // namespace skerry
