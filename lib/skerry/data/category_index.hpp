#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "skerry/data/csv_file.hpp"

namespace skerry {

/// Finds the categories or classes of a training file in another file, however it spells them.
class CategoryIndex {
 public:
  explicit CategoryIndex(std::span<const std::string> categories);

  /// The cell's index among the categories, or `unknown_category`. All spellings of a missing value
  /// are the category "", unless training took one of them for a word.
  float find(CsvFile& file, const Record& row, std::size_t column) const;

 private:
  std::unordered_map<std::string, float> by_text_;
  /// By spelling_key, where that is unique.
  std::unordered_map<std::string, float> by_key_;
};

}  // namespace skerry
