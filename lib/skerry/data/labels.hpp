#pragma once

#include <string>

#include "skerry/data/csv_file.hpp"
#include "skerry/data/table.hpp"
#include "skerry/data/vocabulary.hpp"

namespace skerry {

/// Gathers the target column.
class LabelReader {
 public:
  /// `declared` means that the user called the column categorical, however it looks.
  LabelReader(CsvFile& file, std::size_t column, bool declared)
      : file_(file), column_(column), declared_(declared) {}

  /// Takes the row's label. False if it has none.
  bool add(const Record& row);
  /// Sets the table's target, classes and labels. Throws InputError unless they are classes.
  void finish(Table& table, Spellings spellings);

 private:
  void check_classes() const;
  std::string target() const;

  CsvFile& file_;
  std::size_t column_;
  bool declared_;
  Vocabulary vocabulary_;
  std::vector<Label> labels_;
  std::size_t unlabelled_ = 0;
  std::size_t first_unlabelled_line_ = 0;
  /// The first label that usually marks a missing value, such as NA.
  std::string doubtful_;
  /// The line of the latest row, if that row starts with "Total" and has a label of its own.
  std::size_t total_line_ = 0;
};

}  // namespace skerry
