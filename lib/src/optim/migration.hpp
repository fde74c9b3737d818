#pragma once

#include <functional>
#include <span>

#include "skerry/optim/optimizer.hpp"

namespace skerry {

/// Who sends to whom, among populations in the order of their dimensions.
enum class Topology {
  upward,  ///< each to the next
  ring,    ///< each to the next, and the last to the first
  full,    ///< each to every other
};

/// Writes a shorter vector that stands for nearly the same as `genes`.
using Narrow = std::function<void(std::span<const float> genes, std::span<float> shorter)>;

struct Migration {
  Topology topology = Topology::upward;
  /// How many each population sends to each of its receivers.
  std::size_t migrants = 0;
  /// Needed unless the topology is `upward`.
  Narrow narrow;
};

/// Copies the best of each population over the worst of its receivers, and scores them there. On
/// the way up a migrant gains genes of zero (Eq. 6). All leave before any arrives. A receiver keeps
/// its own best, and if room or the budget is short, it takes each sender's best first.
void migrate(std::span<Batch* const> populations, const Migration& migration, Objective& objective);

}  // namespace skerry
