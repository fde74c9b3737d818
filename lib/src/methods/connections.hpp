#pragma once

// What mgnn and tabu-annealing share: networks of one hidden layer in which a weight of zero is an
// absent connection.

#include <span>
#include <vector>

#include "kernel/population/genome.hpp"

namespace skerry {

/// For each gene, true if it is a connection and false if it is a bias.
std::vector<bool> connection_genes(Shape shape);

/// The share of the possible connections that is present. Biases are no connections.
double connected_share(Shape shape, std::span<const float> genes);

/// Whether some input reaches some output.
bool has_path(Shape shape, std::span<const float> genes);

/// The same function, without the neurons and inputs that lie on no path and with every weight of
/// zero pruned. If there is no path, what is left is the output biases and one unconnected input.
Network live_part(Network network);

}  // namespace skerry
