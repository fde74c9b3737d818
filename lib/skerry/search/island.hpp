#pragma once

#include <array>
#include <span>
#include <vector>

#include "skerry/base/aligned.hpp"
#include "skerry/kernel/de_trials.hpp"
#include "skerry/search/lockstep.hpp"
#include "skerry/search/objective.hpp"

namespace skerry {

/// One population of differential evolution. Replacement is deferred: every trial of a generation
/// is built from the population as it stood before, so members can be updated in any order.
class Island {
 public:
  /// Genes start uniform in [-range, range], unscored.
  Island(std::size_t members, std::size_t genes, double range, Rng rng);

  std::size_t size() const { return members_[0].size(); }
  std::size_t gene_count() const { return genes_; }
  std::span<const float> genes(std::size_t member) const { return slot(now()[member].slot); }
  double cost(std::size_t member) const { return now()[member].cost; }
  /// The lowest index among equals.
  std::size_t best() const;
  /// Orders the members from best to worst. The result lasts until the next call.
  std::span<const std::size_t> ranking();

  /// Overwrites a member, padding shorter `genes` with zeros. It must then be scored.
  void replace(std::size_t member, std::span<const float> genes);
  /// Takes up to `largest_batch` members.
  void score(std::span<const std::size_t> members, const Objective& objective);

  /// Mutation, crossover and selection for the share, whose generation counts from the last
  /// `advance`. Shares of one generation may run at once.
  void step(const Share& share, DeParameters parameters, const Objective& objective);
  /// Records that every member has stepped through this many more generations.
  void advance(std::size_t generations) { age_ += generations; }

 private:
  const AlignedVector<Member>& now() const { return members_[age_ % 2]; }
  std::span<const float> slot(std::size_t index) const {
    return {slots_.data() + index * padded(genes_), genes_};
  }

  std::size_t genes_;
  Rng rng_;
  std::size_t age_ = 0;
  AlignedVector<float> slots_;
  /// For even and odd generations.
  std::array<AlignedVector<Member>, 2> members_;
  std::vector<std::size_t> ranking_;
};

/// Copies each island's `migrants` best over the worst of the next, with zeros for the further
/// genes (Zarth and Ludermir, Eq. 6), and scores them there. Nobody moves twice.
void migrate_upward(std::span<Island> islands, std::size_t migrants, const Objective& objective);

}  // namespace skerry
