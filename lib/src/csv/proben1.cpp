#include "skerry/data/read_table.hpp"

#include <array>
#include <numeric>
#include <string>

#include "base/number.hpp"
#include "csv/csv_reader.hpp"
#include "data/limits.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr std::array header_names = {"bool_in",      "real_in",           "bool_out",
                                     "real_out",     "training_examples", "validation_examples",
                                     "test_examples"};

/// The words of each line that has any.
struct Lines {
  CsvReader reader;
  Record words;
  std::size_t number = 1;

  bool next() {
    if (!reader.next(words)) return false;
    number = words.line;
    return true;
  }
  InputError error(std::string_view cause) const {
    return InputError("{}: line {}: {}", reader.name(), number, cause);
  }
};

std::array<std::size_t, header_names.size()> read_header(Lines& lines) {
  std::array<std::size_t, header_names.size()> counts{};
  for (std::size_t at = 0; at < counts.size(); ++at) {
    std::string text;
    for (std::size_t word = 0, words = lines.next() ? lines.words.size() : 0; word < words; ++word)
      text += lines.words[word];
    const std::string key = fmt::format("{}=", header_names[at]);
    const auto count =
        text.starts_with(key) ? parse_number<std::uint32_t>(text.substr(key.size())) : std::nullopt;
    if (!count) throw lines.error(fmt::format("expected '{}' and a count", key));
    counts[at] = *count;
  }
  return counts;
}

void read_row(const Lines& lines, Table& table) {
  const Record& words = lines.words;
  const std::size_t inputs = table.columns.size();
  if (words.size() != inputs + table.classes.size()) {
    throw lines.error(fmt::format("found {} values, but the header promises {} in each row",
                                  words.size(), inputs + table.classes.size()));
  }
  std::size_t ones = 0;
  std::size_t zeros = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto value = parse_number<float>(words[at]);
    if (!value) throw lines.error(fmt::format("'{:.40}' is not a number", words[at]));
    if (at < inputs) {
      table.columns[at].values.push_back(*value);
    } else if (*value == 1 && ones++ == 0) {
      table.labels.push_back(static_cast<Label>(at - inputs));
    } else if (*value == 0) {
      ++zeros;
    }
  }
  if (ones != 1 || zeros + 1 != table.classes.size()) {
    throw lines.error("the outputs must be a 1 for the row's class and 0 for the others");
  }
}

Rows consecutive_rows(std::size_t first, std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

}  // namespace

Proben1File read_proben1(const std::filesystem::path& path) {
  Lines lines{CsvReader(path, {aligned_columns})};
  const auto [bool_in, real_in, classes, real_out, training, validation, test] = read_header(lines);
  const std::size_t inputs = bool_in + real_in;
  if (real_out > 0 || classes < 2) {
    throw lines.error(
        "not a classification problem: it needs real_out=0 and bool_out of 2 or more");
  }
  if (inputs == 0 || training == 0)
    throw lines.error("the header gives no inputs or no training rows");
  if (inputs + classes > limits::columns) {
    throw lines.error(fmt::format("the header gives more than {} columns", limits::columns));
  }

  Table table{.target = "class", .prescaled = true};
  for (std::size_t at = 1; at <= inputs; ++at) table.columns.push_back({fmt::format("x{}", at)});
  for (std::size_t at = 1; at <= classes; ++at) table.classes.push_back(std::to_string(at));
  const std::size_t rows = training + validation + test;
  while (table.rows() < rows) {
    if (!lines.next()) {
      throw lines.error(
          fmt::format("the file is cut off after {} of its {} rows", table.rows(), rows));
    }
    read_row(lines, table);
  }
  if (lines.next()) {
    throw lines.error(fmt::format("more rows than the {} that the header promises", rows));
  }
  return {std::move(table),
          {consecutive_rows(0, training), consecutive_rows(training, validation),
           consecutive_rows(training + validation, test)}};
}

}  // namespace skerry
