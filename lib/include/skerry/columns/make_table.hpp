#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "skerry/data/table.hpp"

namespace skerry {

struct CsvFormat {
  /// 0 finds the delimiter from the start of the file.
  char delimiter = 0;
  /// An iconv name. Empty means UTF-8.
  std::string encoding;
};

/// How a file is written. What is left unset is found from the file. Text in memory is read by
/// the same `decimal` and `missing`.
struct CsvOptions {
  CsvFormat format;
  /// The line of the column names; 0 if there are none.
  std::optional<std::size_t> header_line;
  /// '.' or ','.
  char decimal = 0;
  /// Words for a missing value, besides the usual ones.
  std::vector<std::string> missing;
};

/// What to make of words that are spelt almost alike, such as Yes and yes, or 1 and 1.0.
enum class Spellings {
  /// Merge them where that is safe, keep them where case plainly matters, and otherwise throw.
  infer,
  merge,
  keep,
};

/// What keeps test rows apart from training rows. What is left unset is found from the file.
struct SplitOptions {
  /// A column whose values each stay on one side of every split.
  std::string group;
  /// A column of dates or numbers whose latest rows are held out.
  std::string order;
  /// Takes the rows for independent: there are no groups, no order and no copies.
  bool random = false;
};

struct TableOptions {
  /// The column to predict. Empty means the last one.
  std::string target;
  /// Columns to leave out.
  std::vector<std::string> ignore;
  /// Columns to keep as numbers or as categories, whatever their names and values.
  std::vector<std::string> numeric;
  std::vector<std::string> categorical;
  Spellings spellings = Spellings::infer;
  CsvOptions csv;
  SplitOptions split;
  /// If unset, a target that looks continuous is regressed.
  std::optional<TaskKind> task;
};

/// Text that repeats, as each row's index into a list of words. It is quicker to predict from.
struct CodedText {
  std::vector<std::uint32_t> codes;
  std::vector<std::string> words;

  std::size_t size() const { return codes.size(); }
  const std::string& operator[](std::size_t row) const { return words[codes[row]]; }
};

/// A column in memory: numbers with NaN for a missing one, or UTF-8 text as a file would hold it.
struct NamedColumn {
  std::string name;
  std::variant<std::vector<double>, std::vector<std::string>, CodedText> cells;
};

/// Builds and checks the table that `read_table` would give for a file of these columns, the target
/// among them. Where a message speaks of a line, it means the row, counted from 1.
Table make_table(std::span<const NamedColumn> columns, const TableOptions& options = {});

}  // namespace skerry
