#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "skerry/data/csv_file.hpp"
#include "skerry/data/table.hpp"
#include "skerry/data/vocabulary.hpp"

namespace skerry {

enum class ColumnKind { unknown, numeric, categorical };

/// One column's cells, gathered in four bytes each before its kind is known.
struct RawColumn {
  std::string name;
  /// Its place in the file.
  std::size_t place = 0;
  /// As the user declared it.
  ColumnKind kind = ColumnKind::unknown;
  /// A number, or a NaN that stands for a missing cell or for one of `vocabulary`'s words.
  std::vector<float> cells;
  Vocabulary vocabulary;
  std::size_t words = 0;
  std::size_t missing = 0;
  /// There were more different words than are kept.
  bool overflowed = false;
  /// Every number so far was like 20240131.
  bool compact_dates = true;

  std::size_t numbers() const { return cells.size() - words - missing; }

  void add(CsvFile& file, const Record& row, std::span<const std::string> missing_words) {
    const bool as_text = kind == ColumnKind::categorical ||
                         (!missing_words.empty() && is_missing(row[place], missing_words));
    const float number = as_text ? NAN : file.number(row, place);
    if (std::isnan(number)) return add_text(file, row, missing_words);
    compact_dates = compact_dates && is_compact_date(row[place]);
    cells.push_back(number);
  }

  /// Whether most cells that are not missing are dates or times.
  bool holds_dates() const;

  /// These move the cells out.
  Column to_numeric();
  Column to_categorical(Spellings spellings, CsvFile& file);

 private:
  void add_text(CsvFile& file, const Record& row, std::span<const std::string> missing_words);
};

}  // namespace skerry
