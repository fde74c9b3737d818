// Changes to the structure of a network of any depth. They take the inputs to have mean 0 and like
// scales, as standard scaling gives. A removed neuron leaves its value at the mean row in the
// biases of the units that read it.

#pragma once

#include <span>

#include "skerry/base/rng.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

/// Gives the network small random weights to start training from, or zeros if it is linear. Those
/// that lead into a neuron are `gain` times as large.
void randomize(Network& network, Rng rng, double gain = 1);

/// Makes the neurons of `parent`, which has one hidden layer and no shortcuts, the first ones of
/// the network, which has shortcuts and reads all the parent's inputs. They add `share` of the
/// parent's sums to the outputs, and nothing else reads them yet.
void graft(Network& network, const Network& parent, double share);

/// Adds neurons with small random weights until the hidden layer has that many.
void widen(Network& network, std::size_t layer, std::size_t neurons, Rng rng);

/// Removes the inputs and neurons whose weights a penalty has driven to almost nothing. At least
/// one input stays, and one neuron of each layer.
void remove_dead(Network& network);

/// Removes the inputs, or a hidden layer's neurons, with the smallest weights until `count` are
/// left.
void keep_inputs(Network& network, std::size_t count);
void keep_neurons(Network& network, std::size_t layer, std::size_t count);

/// Removes the inputs whose flag is false. There is a flag for each of `network.inputs`.
void keep_inputs(Network& network, const std::vector<bool>& flags);

/// Removes the columns of the table with the smallest weights until `count` are left. `columns` is
/// Dataset::columns.
void keep_columns(Network& network, std::span<const std::size_t> columns, std::size_t count);
std::size_t columns_read(const Network& network, std::span<const std::size_t> columns);

/// Prunes the smallest weights until the network's size is `count`, or only biases are left.
void keep_weights(Network& network, std::size_t count);

/// Of networks in the order of size, the `chosen` one and those with a lower error than every
/// smaller one. No two that are left have the same size.
std::vector<FrontPoint> undominated(std::vector<FrontPoint> sizes, std::size_t chosen);

}  // namespace skerry
