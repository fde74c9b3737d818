#include "csv/csv_file.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "columns/cells.hpp"
#include "columns/names.hpp"

namespace skerry {
namespace {

using Kind = TableStart::Kind;

/// How many cells of a row are like, or unlike, the cells below them.
struct Likeness {
  std::size_t word_over_numbers = 0;
  std::size_t number_over_numbers = 0;
  std::size_t word_that_recurs = 0;
  /// In a column whose other words all recur.
  std::size_t word_that_stands_alone = 0;
  bool ends_in_word_over_numbers = false;
};

bool is_value(std::string_view cell) {
  return parse_numeral(cell) || parse_date(cell);
}

void compare(std::string_view cell, const std::vector<const Record*>& below, std::size_t column,
             Likeness& likeness) {
  if (is_missing(cell)) return;
  std::map<std::string_view, std::size_t> words;
  std::size_t numbers = 0;
  std::size_t cells = 0;
  for (const Record* row : below) {
    const std::string_view other = column < row->size() ? (*row)[column] : "";
    if (is_missing(other)) continue;
    ++cells;
    ++(is_value(other) ? numbers : words[other]);
  }
  const auto recurs = [](const auto& word) { return word.second > 1; };
  const bool numeric = cells == 0 ? is_value(cell) : 2 * numbers > cells;
  likeness.ends_in_word_over_numbers = numeric && !is_value(cell);
  if (words.contains(cell)) {
    ++likeness.word_that_recurs;
  } else if (numeric) {
    ++(is_value(cell) ? likeness.number_over_numbers : likeness.word_over_numbers);
  } else if (cells > 0 && (4 * words.size() <= cells || std::ranges::all_of(words, recurs))) {
    ++likeness.word_that_stands_alone;
  }
}

/// The names that pandas gives to columns that had none.
bool counts_from_zero(const Record& row) {
  std::size_t next = 0;
  const std::size_t first = row[0].empty() ? 1 : 0;
  while (first + next < row.size() && row[first + next] == std::to_string(next)) ++next;
  return next >= 3 && first + next + 1 >= row.size();
}

/// A name such as 2020 could be data, so it counts only in a row of different, expected names.
bool holds_names(const Record& row, const std::set<std::string>& expected) {
  std::set<std::string_view> numerals;
  for (std::size_t at = 0; at < row.size(); ++at) {
    if (!expected.contains(name_key(row[at])) || row[at].empty()) continue;
    if (!parse_numeral(row[at])) return true;
    numerals.insert(row[at]);
  }
  return numerals.size() == row.size();
}

Kind judge(const Record& row, std::span<const Record> below, std::size_t width) {
  // R writes no cell at all above its row names.
  const std::size_t shift = row.size() + 1 == width ? 1 : 0;
  // Files joined end to end repeat their header.
  std::vector<const Record*> others;
  for (const Record& other : below) {
    if (!other.same_cells(row)) others.push_back(&other);
  }
  Likeness like;
  for (std::size_t at = 0; at < row.size(); ++at) compare(row[at], others, at + shift, like);
  if (like.number_over_numbers == 0) {
    const std::size_t unlike = like.word_over_numbers + like.word_that_stands_alone;
    if (like.word_that_recurs == 0 || unlike > like.word_that_recurs) return Kind::header;
    return unlike < like.word_that_recurs ? Kind::data : Kind::unclear;
  }
  if (like.word_that_recurs > 0) return Kind::data;
  if (like.ends_in_word_over_numbers || like.word_over_numbers > 1) return Kind::header;
  const std::size_t unlike = like.word_over_numbers + like.word_that_stands_alone;
  if (counts_from_zero(row)) return unlike > 0 || row.size() > 4 ? Kind::header : Kind::unclear;
  return unlike == 0 ? Kind::data : unlike == 1 ? Kind::unclear : Kind::header;
}

}  // namespace

std::size_t usual_width(std::span<const Record> sample) {
  std::map<std::size_t, std::size_t> rows;
  std::size_t usual = 0;
  for (const Record& row : sample) {
    if (++rows[row.size()] >= rows[usual]) usual = row.size();
  }
  return usual;
}

TableStart find_table_start(std::span<const Record> sample,
                            std::span<const std::string> expected_names) {
  const std::size_t width = usual_width(sample);
  std::size_t filled = 0;
  for (const Record& row : sample) filled = std::max(filled, std::min(row.filled(), width));
  const auto is_full = [&](const Record& row) {
    return 2 * row.filled() > filled || (row.size() == 2 && row[0].empty());
  };
  std::set<std::string> expected;
  for (const std::string& name : expected_names) expected.insert(name_key(name));
  constexpr std::size_t longest_title = 30;
  for (std::size_t at = 0; !expected.empty() && at < std::min(sample.size(), longest_title); ++at) {
    if (!is_full(sample[at])) continue;
    if (holds_names(sample[at], expected)) return {at, Kind::header, true};
    if (judge(sample[at], sample.subspan(at + 1), width) == Kind::data) break;
  }
  const auto start_at = [&](const auto& starts) {
    const std::size_t at = std::ranges::find_if(sample, starts) - sample.begin();
    if (at == sample.size()) return TableStart{0, Kind::unclear};
    return TableStart{at, judge(sample[at], sample.subspan(at + 1), width)};
  };
  const TableStart start = start_at([&](const Record& row) {
    if (!is_full(row) || row.size() >= filled) return is_full(row);
    // One cell short: a header above row names, unless the real header follows.
    const auto below = sample.subspan(&row - sample.data() + 1);
    return row.size() + 1 == filled &&
           (below.size() < 2 || judge(below[0], below.subspan(1), width) != Kind::header);
  });
  if (start.kind != Kind::data) return start;
  // With no header in sight, a sparse row above may be data, or a header with gaps.
  return start_at([&](const Record& row) {
    return row.size() >= width ? is_full(row) || row.filled() > 1 || is_value(row[0])
                               : is_value(row[0]);
  });
}

}  // namespace skerry
