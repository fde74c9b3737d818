#pragma once

#include <string>
#include <vector>

#include "skerry/data/dataset.hpp"

namespace skerry {

struct Column {
  std::string name;
  /// Sorted; "" stands for a missing cell. Empty for a numeric column.
  std::vector<std::string> categories;
  /// A number, with NaN for a missing one, or an index into `categories`.
  std::vector<float> values;
};

/// What reading a CSV file found, besides its values.
struct Source {
  /// Every column in the file's order: the target and those left out too.
  std::vector<std::string> columns;
  /// The user's own words for a missing value.
  std::vector<std::string> missing;
  /// What the reader left out or decided, for its user to see.
  std::vector<std::string> notes;
};

/// Labelled rows as their file gave them, before anything is learnt from them.
struct Table {
  std::vector<Column> columns;
  std::string target;
  std::vector<std::string> classes;
  std::vector<Label> labels;
  /// The file's format fixes the scale, as PROBEN1's does, so scaling to [0, 1] leaves it alone.
  bool prescaled = false;
  Source source;

  std::size_t rows() const { return labels.size(); }
};

}  // namespace skerry
