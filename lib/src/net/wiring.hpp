#pragma once

#include <cstdint>
#include <vector>

#include "skerry/net/network.hpp"

namespace skerry {

/// A network of smooth ReLUs as a list of its live weights, for work that should cost no more than
/// those. Node 0 is the constant 1 that biases multiply. The inputs follow, and then the units.
class Wiring {
 public:
  struct Link {
    std::uint32_t source;
    /// The node that reads it.
    std::uint32_t unit;
  };

  /// Throws InputError if a hidden layer has another activation.
  explicit Wiring(const Network& network);

  /// With shortcuts, and without the inputs, neurons and layers that nothing reads.
  Network network() const;
  /// Removes the other weights.
  void keep(const std::vector<bool>& live);

  std::size_t size() const { return weights.size(); }
  std::size_t nodes() const { return first_unit() + layer_of_.size(); }
  std::size_t first_unit() const { return 1 + inputs_.size(); }
  std::size_t outputs() const { return outputs_; }
  std::size_t first_output() const { return nodes() - outputs_; }
  /// The dataset input of an input node.
  std::size_t input(std::size_t node) const { return inputs_[node - 1]; }

  /// One for each weight, in the order of their units and then of their sources.
  const std::vector<Link>& links() const { return links_; }
  /// A node's own weights are those from here up to the next node's first.
  std::size_t first_weight(std::size_t node) const { return first_weights_[node]; }
  /// The weights that multiply a node's value.
  const std::vector<std::uint32_t>& readers(std::size_t node) const { return readers_[node]; }

  std::vector<float> weights;

 private:
  void index();

  std::vector<std::size_t> inputs_;
  std::vector<std::size_t> layer_of_;
  std::size_t outputs_;
  Activation output_activation_;
  std::vector<Link> links_;
  std::vector<std::size_t> first_weights_;
  std::vector<std::vector<std::uint32_t>> readers_;
};

}  // namespace skerry
