#pragma once

#include "bench/bench.hpp"
#include "bench/pagmo_peer.hpp"

namespace skerry {

struct TunedPeer {
  PeerSetup setup;
  /// The random network on which the set-ups were tried, and our cost of it.
  Network network;
  double cost;
  /// About the multiply-adds of one evaluation.
  std::size_t work;
};

/// Checks that every set-up of the peer's fitness computes our cost, and finds the fastest.
TunedPeer tune_peer(const Dataset& data, std::size_t hidden, const BenchOptions& options);

}  // namespace skerry
