#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scaling/jobs.hpp"

namespace skerry {

/// One job on one count of threads. Each list has an entry for each repeat.
struct Timings {
  ScalingJob job;
  std::size_t threads = 1;
  std::size_t cores = 1;
  std::uint32_t checksum = 0;
  /// The same work on one thread, in the same repeat.
  std::vector<double> one_thread;
  std::vector<double> seconds;
  /// As many processes as threads, each doing the whole job. Empty if that was not measured.
  std::vector<double> processes;

  bool oversubscribed() const { return threads > cores; }
};

/// Times every count once in each repeat, so that a slow spell of the machine falls on all of them.
/// Throws if any result differs from that of one thread.
std::vector<Timings> time_job(const ScalingJob& job, std::span<const std::size_t> counts,
                              std::size_t repeats);

}  // namespace skerry
