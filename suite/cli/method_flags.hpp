#pragma once

#include <span>
#include <string>
#include <vector>

#include "program/program.hpp"
#include "skerry/train/method.hpp"

namespace skerry {

struct MethodChoice {
  /// The method, and what `--set` gave it.
  std::string name;
  Method method;
  Settings settings;
};

/// The settings of training.
struct MethodFlags {
  std::vector<std::string> set;
  /// Short for the settings of the same names.
  std::string max_weights;
  std::string max_inputs;
  std::string class_weight;

  void add_to(Command& command, const std::string& help_for_set);
  /// Applies `assignments`, then the flags that are short for one. Throws InputError if the method
  /// cannot keep a budget.
  Settings configure(const Method& method, std::vector<std::string> assignments) const;
  /// Each of the named methods, or the default one, under every combination of the values in `set`.
  /// An entry is `name=a,b`, for the methods that have that setting, or `method:name=a,b` for one.
  std::vector<MethodChoice> choose(std::span<const std::string> names) const;
};

}  // namespace skerry
