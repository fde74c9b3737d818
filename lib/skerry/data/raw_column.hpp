#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "skerry/data/csv_file.hpp"
#include "skerry/data/origin.hpp"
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
  /// It may yet turn out to hold groups, which have no limit, so too many words are refused later.
  bool may_be_groups = false;

  /// A number, or a NaN that stands for a missing cell or for one of `vocabulary`'s words.
  std::vector<float> cells;
  Vocabulary vocabulary;
  std::size_t words = 0;
  std::size_t missing = 0;
  /// There were more different words than are kept.
  bool overflowed = false;
  /// The line on which words that recur passed the limit on categories, or 0.
  std::size_t line_over_limit = 0;
  bool has_empty_cell = false;
  bool has_na = false;
  OriginFinder origin_finder;
  /// What `finish` subtracted from the numbers.
  double origin = 0;

  std::size_t numbers() const { return cells.size() - words - missing; }

  void add(CsvFile& file, const Record& row) {
    const auto number = kind == ColumnKind::categorical ? NAN : file.number(row, place);
    if (!number || std::isnan(*number)) return add_text(file, row, !number);
    cells.push_back(static_cast<float>(*number));
    origin_finder.add(*number);
  }
  /// Call it after the last row. Throws InputError if there are too many categories.
  void finish(const CsvFile& file);

  /// These move the cells out. A word in fewer than `least_rows` rows becomes no category.
  Column to_numeric(CsvFile& file);
  Column to_categorical(Spellings spellings, CsvFile& file, std::size_t least_rows);

 private:
  void add_text(CsvFile& file, const Record& row, bool known_missing);
};

}  // namespace skerry
