#include "skerry/data/proben1.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>

#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/base/number.hpp"

namespace skerry {
namespace {

constexpr std::array header_names = {"bool_in",      "real_in",           "bool_out",
                                     "real_out",     "training_examples", "validation_examples",
                                     "test_examples"};
constexpr std::size_t most_columns = 100'000;

/// The words of each line that has any.
class Lines {
 public:
  explicit Lines(const std::filesystem::path& path) : path_(path), text_(read_file(path)) {
    rest_ = text_;
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  /// Empty at the end of the file.
  const std::vector<std::string_view>& next(std::string_view separators) {
    words_.clear();
    while (words_.empty() && !rest_.empty()) {
      const std::string_view line = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
      ++number_;
      for (std::size_t at = 0; (at = line.find_first_not_of(separators, at)) != line.npos;) {
        words_.push_back(line.substr(at, line.find_first_of(separators, at) - at));
        at += words_.back().size();
      }
    }
    return words_;
  }

  InputError error(std::string_view cause) const {
    return InputError("{}: line {}: {}", path_.string(), std::max<std::size_t>(number_, 1), cause);
  }

 private:
  std::filesystem::path path_;
  std::string text_;
  std::string_view rest_;
  std::vector<std::string_view> words_;
  std::size_t number_ = 0;
};

std::array<std::size_t, header_names.size()> read_header(Lines& lines) {
  std::array<std::size_t, header_names.size()> counts{};
  for (std::size_t at = 0; at < counts.size(); ++at) {
    const auto& words = lines.next("= \t\r");
    const auto count = words.size() == 2 && words[0] == header_names[at]
                           ? parse_number<std::uint32_t>(words[1])
                           : std::nullopt;
    if (!count) throw lines.error(fmt::format("expected '{}=' and a count", header_names[at]));
    counts[at] = *count;
  }
  return counts;
}

void read_row(const std::vector<std::string_view>& words, const Lines& lines, Table& table) {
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
  Lines lines(path);
  const auto [bool_in, real_in, classes, real_out, training, validation, test] = read_header(lines);
  const std::size_t inputs = bool_in + real_in;
  if (real_out > 0 || classes < 2) {
    throw lines.error(
        "not a classification problem: it needs real_out=0 and bool_out of 2 or more");
  }
  if (inputs == 0 || training == 0)
    throw lines.error("the header gives no inputs or no training rows");
  if (inputs + classes > most_columns) {
    throw lines.error(fmt::format("the header gives more than {} columns", most_columns));
  }

  Table table{.target = "class", .prescaled = true};
  for (std::size_t at = 1; at <= inputs; ++at) table.columns.push_back({fmt::format("x{}", at)});
  for (std::size_t at = 1; at <= classes; ++at) table.classes.push_back(std::to_string(at));
  const std::size_t rows = training + validation + test;
  while (table.rows() < rows) {
    const auto& words = lines.next(" \t\r");
    if (words.empty()) {
      throw lines.error(
          fmt::format("the file is cut off after {} of its {} rows", table.rows(), rows));
    }
    read_row(words, lines, table);
  }
  if (!lines.next(" \t\r").empty()) {
    throw lines.error(fmt::format("more rows than the {} that the header promises", rows));
  }
  return {std::move(table),
          {consecutive_rows(0, training), consecutive_rows(training, validation),
           consecutive_rows(training + validation, test)}};
}

}  // namespace skerry
