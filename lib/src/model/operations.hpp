#pragma once

// The one list of operations. Predictor and batch prediction run it, the float export writes it
// out, and the int16 export rounds it to integers.

#include <cstdint>
#include <optional>
#include <vector>

#include "model/neurons.hpp"
#include "skerry/model/model.hpp"

namespace skerry {

/// Makes a value of a numeric column: the raw number less `centre`, held from `low` to `high`, or
/// else `missing`. That is multiplied by `gain`, and perhaps shifted and compressed.
struct Reading {
  std::size_t column = 0;
  float centre = 0;
  /// Negative, or -0.
  float low = 0;
  /// Positive, or 0.
  float high = 0;
  float missing = 0;
  float gain = 1;
  float shift = 0;
  bool compressed = false;
  /// What the int16 export covers, since a model without bounds takes almost any number.
  Bounds usual;
};

/// The key of a missing number, and of anything that a look-up does not know.
inline constexpr int missing_key = -32768;
inline constexpr int unknown_key = -1;

/// Turns a column's raw value into a key, and adds the amount of each entry with that key to a sum.
struct Lookup {
  struct Entry {
    int key = 0;
    std::size_t sum = 0;
    double amount = 0;
  };

  std::size_t column = 0;
  /// If there are any, the key is the value's place among them. A category's key is its index.
  std::vector<float> codes;
  int key_if_missing = missing_key;
  /// By rising key.
  std::vector<Entry> entries;
};

/// What a sum passes through. Every activation is one of these, with its argument and its result
/// scaled and shifted.
enum class Curve { none, ramp, tanh, softsign };

/// A hidden neuron or an output. It starts from its bias, takes its look-ups' amounts, and then
/// adds its links in order.
struct Sum {
  double bias = 0;
  /// A source counts the readings, and then the sums.
  std::vector<Link> links;
  Curve curve = Curve::none;
};

/// They run in the order of these members. Every number is a float's value. The inputs' scales and
/// offsets are folded into the weights and biases, and what reaches no output is left out.
struct Operations {
  std::vector<Reading> readings;
  std::vector<Lookup> lookups;
  /// The hidden neurons, then one output for each class, or a regression's one.
  std::vector<Sum> sums;
  std::size_t outputs = 0;
  /// As in Model.
  std::optional<Threshold> threshold;
  std::vector<float> decision_offsets;

  std::size_t hidden() const { return sums.size() - outputs; }
};

Operations operations_of(const Model& model);

/// A hidden neuron's activation, as the operations compute it.
double activate(Activation activation, double x);

}  // namespace skerry
