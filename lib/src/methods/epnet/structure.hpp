#pragma once

// Changes to the structure of an EPNet network. It has shortcuts and one neuron in each hidden
// layer, so a neuron may read every input and every earlier neuron, and its number is its layer's.

#include <cstddef>
#include <span>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"

namespace skerry::epnet {

/// Removes the neuron with all its connections.
void delete_neuron(Network& network, std::size_t neuron);

/// Puts a twin with the same incoming weights after the neuron. Each outgoing weight w becomes
/// (1 + alpha) w from the neuron and -alpha w from the twin, so no output changes.
void split_neuron(Network& network, std::size_t neuron, double alpha);

/// Removes the neurons that read nothing or that nothing reads, and then the unread inputs. No
/// output changes. One input always stays.
void remove_unconnected(Network& network);

/// The same network, in which each pruned weight is an ordinary zero.
Network without_mask(Network network);

/// For each flat weight, pruned or not, |sum of xi| / sqrt(sum of (xi - mean xi)^2), where xi is
/// the weight plus one batch's mean update. It is 0 if xi never varies, since no row then uses the
/// weight.
std::vector<double> importances(const Network& network, std::span<const Dataset> batches,
                                double rate);

/// Prunes up to `count` connections, the least important first, and never a bias. False if there
/// was none.
bool delete_connections(Network& network, std::span<const double> importance, std::size_t count);

/// Gives up to `count` pruned connections, the most important first, a weight within `range` of
/// zero. False if there was none.
bool add_connections(Network& network, std::span<const double> importance, std::size_t count,
                     double range, Rng& rng);

}  // namespace skerry::epnet
