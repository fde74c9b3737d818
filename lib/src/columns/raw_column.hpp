#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "columns/sheet.hpp"
#include "columns/vocabulary.hpp"
#include "skerry/data/table.hpp"

namespace skerry {

enum class ColumnKind { unknown, numeric, categorical };

/// A float has seven digits, so it cannot tell the numbers of a column such as 5e8 ± 10 apart. This
/// keeps a column's exact numbers for as long as it may be such a one.
class OriginFinder {
 public:
  void add(double number) {
    if (floats_suffice_) return;
    exact_.push_back(number);
    if (exact_.size() == next_check_) check();
  }

  /// `cells` holds the numbers that were added, and NaNs. If they need an origin, this replaces
  /// each with its difference from that. Returns the origin, or 0. Absent if no origin would
  /// keep a few different codes apart.
  std::optional<double> subtract_origin(std::span<float> cells);

 private:
  void check();

  std::vector<double> exact_;
  std::size_t next_check_ = 32;
  bool floats_suffice_ = false;
};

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

  void add(Sheet& sheet, const Record& row) {
    const auto number = kind == ColumnKind::categorical ? NAN : sheet.number(row, place);
    if (!number || std::isnan(*number)) return add_text(sheet, row, !number);
    cells.push_back(static_cast<float>(*number));
    origin_finder.add(*number);
  }
  /// Call it after the last row. Throws InputError if there are too many categories.
  void finish(const Sheet& sheet);

  /// These move the cells out. A word in fewer than `least_rows` rows becomes no category.
  Column to_numeric(Sheet& sheet);
  Column to_categorical(Spellings spellings, Sheet& sheet, std::size_t least_rows);

 private:
  void add_text(Sheet& sheet, const Record& row, bool known_missing);
};

/// What a column is to be used as.
struct ColumnVerdict {
  /// `unknown` leaves the column out.
  ColumnKind kind = ColumnKind::unknown;
  /// Why it is left out, in words that follow "as"; or what is odd about one that is kept.
  std::string reason;
  /// The rows that a word needs to become a category.
  std::size_t least_rows = 1;
};

inline constexpr std::string_view unrepeated_text = "text that seldom recurs";

/// Leaves a column out only where it is certain to teach nothing about new rows. Throws InputError
/// where the column is ambiguous, as with a stray word among numbers. `file_rows` counts the rows
/// without a label too.
ColumnVerdict infer_kind(const RawColumn& column, const Sheet& sheet, std::size_t file_rows);

/// Gathers the target column.
class LabelReader {
 public:
  /// `declared` means that the user called the column categorical, however it looks.
  LabelReader(Sheet& sheet, std::size_t column, bool declared, std::optional<TaskKind> task)
      : sheet_(sheet), column_(column), declared_(declared), task_(task) {}

  /// Takes the row's label. False if it has none.
  bool add(const Record& row);
  /// Sets the table's target, classes and labels. Throws InputError unless they are classes.
  void finish(Table& table, Spellings spellings);

 private:
  void check_classes() const;
  std::string target() const;

  Sheet& sheet_;
  std::size_t column_;
  bool declared_;
  std::optional<TaskKind> task_;
  std::vector<double> numbers_;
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
