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
  /// Without a class, it is for the one with the fewest `class_rows`.
  std::optional<Threshold> read(std::span<const std::string> classes,
                                std::span<const std::size_t> class_rows) const;
  /// Loads a model, with this threshold in place of its own if one was given.
  Model load(const std::string& path) const;
};

}  // namespace skerry
