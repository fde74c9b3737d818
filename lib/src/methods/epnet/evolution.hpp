#pragma once

// One generation of EPNet: who breeds, which operators are tried, and whom a child replaces.

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/net/network.hpp"

namespace skerry::epnet {

struct Member {
  Network network;
  /// E on the validation rows.
  double error = 0;
  /// The learning rate, which a child inherits.
  double rate = 0;
  /// The latest training lowered the error significantly, so more of it is worth trying.
  bool success = false;
};

/// Each makes a trained child of a parent. A change of structure gives none if it is impossible.
struct Operators {
  using Training = std::function<Member(const Member&)>;
  using Mutation = std::function<std::optional<Member>(const Member&)>;

  Training backpropagate;
  Training anneal;
  Mutation delete_neuron;
  Mutation delete_connections;
  Mutation add_connections;
  Mutation split_neuron;
};

/// Draws rank j, where 0 is the best, with a probability in proportion to `members` - j.
std::size_t select_rank(std::size_t members, Rng& rng);

/// Sorts the best member to the front.
void rank(std::vector<Member>& population);

/// Tries the operators on one parent of a ranked population until a child is accepted.
void breed(std::vector<Member>& population, std::size_t parent, const Operators& operators);

/// Whether the mean error, given for each generation so far, has fallen by less than `least_gain`
/// over the last `window` generations.
bool has_converged(std::span<const double> mean_errors, std::size_t window, double least_gain);

}  // namespace skerry::epnet
