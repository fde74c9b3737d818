#include "harness/published.hpp"

#include <algorithm>
#include <cmath>

#include "base/number.hpp"
#include "base/text.hpp"
#include "csv/csv_reader.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr std::string_view figure_columns[] = {"error",       "deviation",  "runs",
                                               "hidden",      "inputs",     "train_error",
                                               "test_errors", "train_rmse", "test_rmse"};
constexpr double largest_figure = 1e9;

Published read_row(const std::vector<std::string>& header, const Record& row,
                   const CsvReader& reader) {
  const std::string& file = reader.name();
  if (row.size() != header.size()) {
    throw InputError("{}:{}: {} cells, but the header has {}", file, row.line, row.size(),
                     header.size());
  }
  Published published;
  for (std::size_t index = 0; index < row.size(); ++index) {
    const std::string_view column = header[index];
    if (column == "dataset") published.dataset = row[index];
    if (column == "method") published.method = row[index];
    if (row[index].empty() || std::ranges::count(figure_columns, column) == 0) continue;
    std::string text(row[index]);
    if (reader.delimiter() != ',') std::ranges::replace(text, ',', '.');
    const double value = parse_number<double>(text).value_or(-1);
    const bool count = column == "runs";
    if (value < (count ? 1 : 0) || value > largest_figure ||
        (count && value != std::floor(value))) {
      throw InputError("{}:{}: '{}' must be a {}, not '{}'", file, row.line, column,
                       count ? "whole number, 1 or more" : "number, 0 or more", row[index]);
    }
    published.figures.emplace(column, value);
  }
  const std::optional<double> error = published.figure("error");
  if (published.dataset.empty() || published.method.empty() || !error) {
    throw InputError("{}:{}: each row needs the columns dataset, method and error", file, row.line);
  }
  published.mean = *error;
  published.deviation = published.figure("deviation");
  if (const auto runs = published.figure("runs")) published.runs = static_cast<std::size_t>(*runs);
  return published;
}

}  // namespace

std::optional<double> Published::figure(const std::string& column) const {
  const auto found = figures.find(column);
  return found == figures.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Published> read_published(const std::filesystem::path& path) {
  CsvReader reader(path);
  std::vector<Published> all;
  std::vector<std::string> header;
  for (Record row; reader.next(row);) {
    if (!header.empty()) {
      all.push_back(read_row(header, row, reader));
    } else if (const bool is_title = row.filled() == 1; !is_title) {
      for (std::size_t index = 0; index < row.size(); ++index) header.push_back(folded(row[index]));
    }
  }
  if (all.empty()) throw InputError("{}: holds no published figures", reader.name());
  return all;
}

}  // namespace skerry
