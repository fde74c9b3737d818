#pragma once

// How a model's inputs appear in its formulas.

#include <string>
#include <string_view>
#include <vector>

#include "skerry/model/model.hpp"

namespace skerry {

/// A source of a neuron, whose value is (symbol - offset) * scale.
struct Term {
  std::string symbol;
  double offset = 0;
  double scale = 1;
  /// A line that says what the symbol means, if it needs one.
  std::string definition;
};

/// One for each input of the model's network.
std::vector<Term> input_terms(const Model& model);

/// As it is, or in quotes if it could be taken for something else. A quote within it is doubled.
std::string formula_name(std::string_view name);

/// With six digits, and one more for each power of ten by which it exceeds `unit`.
std::string formula_number(double value, double unit = HUGE_VAL);

}  // namespace skerry
