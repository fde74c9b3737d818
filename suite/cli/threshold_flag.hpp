#pragma once

#include <optional>
#include <span>
#include <string>

#include "program/program.hpp"
#include "skerry/model/model.hpp"

namespace skerry {

/// `--threshold [CLASS=]SCORE`.
struct ThresholdFlag {
  std::string text;

  void add_to(Command& command);
  /// Without a class, it is for the one with the fewest `class_rows`. An outline of the model will
  /// do.
  std::optional<Threshold> read(const Model& model, std::span<const std::size_t> class_rows) const;
};

}  // namespace skerry
