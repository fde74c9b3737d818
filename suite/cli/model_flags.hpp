#pragma once

#include <string>

#include "cli/threshold_flag.hpp"

namespace skerry {

/// A saved model, with the size and the threshold that its user asks for.
struct ModelFlags {
  std::string path;
  std::string max_weights;
  ThresholdFlag threshold;

  /// Puts MODEL before the command's other arguments.
  void add_to(Command& command);
  /// Says on standard error which size it took, if one was asked for.
  Model load() const;
};

}  // namespace skerry
