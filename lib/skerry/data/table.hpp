#pragma once

#include <string>
#include <vector>

#include "skerry/data/dataset.hpp"

namespace skerry {

struct Column {
  std::string name;
  /// Sorted. Empty for a numeric column.
  std::vector<std::string> categories;
  /// A number, with NaN for a missing one, or an index into `categories`.
  std::vector<float> values;
};

/// Labelled rows as their file gave them, before anything is learnt from them.
struct Table {
  std::vector<Column> columns;
  std::string target;
  std::vector<std::string> classes;
  std::vector<Label> labels;
  /// The file's format fixes the scale, as PROBEN1's does, so scaling to [0, 1] leaves it alone.
  bool prescaled = false;

  std::size_t rows() const { return labels.size(); }
};

}  // namespace skerry
