#include "skerry/study/run_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <sstream>
#include <variant>

#include "base/number.hpp"
#include "csv/csv_reader.hpp"
#include "csv/csv_writer.hpp"
#include "skerry/base/error.hpp"
#include "study/run_fields.hpp"
#include "study/run_stream.hpp"

namespace skerry {
namespace {

// Each `read` returns what the text should have been, or null if it is fine.

const char* read(const std::string& text, std::string& value) {
  const std::string rest = text.substr(1);
  const bool was_escaped =
      text.front() == '\'' && csv_cell(rest, Formulas::escape) == csv_cell(text);
  value = was_escaped ? rest : text;
  return nullptr;
}

const char* read(const std::string& text, double& value) {
  const std::optional<double> number = parse_number<double>(text);
  value = number.value_or(0);
  return number ? nullptr : "a number";
}

const char* read(const std::string& text, std::optional<double>& value) {
  value = parse_number<double>(text);
  return value ? nullptr : "a number";
}

const char* read(const std::string& text, std::uint64_t& value) {
  // pandas writes 12.0 for 12 once a column has a gap.
  const std::size_t length = text.size() - (text.ends_with(".0") ? 2 : 0);
  const auto number = parse_number<std::uint64_t>(std::string_view(text).substr(0, length));
  value = number.value_or(0);
  return number ? nullptr : "a whole number, 0 or more";
}

const char* read(const std::string& text, bool& value) {
  std::uint64_t number = 0;
  const bool valid = read(text, number) == nullptr && number <= 1;
  value = number == 1;
  return valid ? nullptr : "0 or 1";
}

const char* read(const std::string& text, std::vector<std::size_t>& list) {
  std::istringstream words(text);
  std::uint64_t number = 0;
  for (std::string word; words >> word; list.push_back(number)) {
    if (read(word, number) != nullptr) return "whole numbers parted by spaces";
  }
  return nullptr;
}

std::vector<std::string> column_names(const Record& row) {
  std::vector<std::string> columns;
  for (std::size_t at = 0; at < row.size(); ++at) {
    for (char& letter : columns.emplace_back(row[at])) {
      letter =
          letter == ' ' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
  }
  return columns;
}

bool has(const std::vector<std::string>& columns, std::string_view name) {
  return std::ranges::count(columns, name) > 0;
}

std::vector<std::string> read_header(const Record& row, const std::string& where) {
  std::vector<std::string> columns = column_names(row);
  for (const RunField& field : run_fields) {
    const auto count = std::ranges::count(columns, field.name);
    if (count > 1) throw InputError("{}: the column '{}' stands twice", where, field.name);
    if (count == 0 && field.use == RunField::required) {
      throw InputError("{}: the column '{}' is missing", where, field.name);
    }
  }
  if (!has(columns, "test_errors") && !has(columns, "rmse")) {
    throw InputError("{}: the column 'test_errors' is missing, or 'rmse' for a regression", where);
  }
  return columns;
}

/// A regression has no `test_errors`. If its network overflowed, it has only its baseline.
TaskKind task_of(const Record& row, const std::vector<std::string>& columns) {
  const auto filled = [&](std::string_view column) {
    const auto at = static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
    return at < columns.size() && !row[at].empty() && row[at] != "NA";
  };
  const bool regression = !has(columns, "test_errors") ||
                          (!filled("test_errors") && (filled("rmse") || filled("baseline_rmse")));
  return regression ? TaskKind::regression : TaskKind::classification;
}

void check_run(const RunRecord& run, const std::string& where) {
  if (run.train_rows == 0 || run.test_rows == 0) {
    throw InputError("{}: 'train_rows' and 'test_rows' must be above 0", where);
  }
  if (run.test_errors > run.test_rows) {
    throw InputError("{}: 'test_errors' is {}, but there are only {} test rows", where,
                     run.test_errors, run.test_rows);
  }
  if (run.is_regression() && std::min(run.rmse.value_or(0), run.mae.value_or(0)) < 0) {
    throw InputError("{}: 'rmse' and 'mae' cannot be negative", where);
  }
}

RunRecord read_run(const Record& row, const std::vector<std::string>& columns, bool decimal_comma,
                   const std::string& where) {
  if (row.size() != columns.size()) {
    throw InputError("{}: {} cells, but the header has {}", where, row.size(), columns.size());
  }
  // Another tool may mean something else by `weights` or `hidden`, and no test needs those.
  const bool is_ours = has(columns, "data_hash");
  RunRecord run{.task = task_of(row, columns)};
  for (std::size_t at = 0; at < row.size(); ++at) {
    const auto field = std::ranges::find(run_fields, columns[at], &RunField::name);
    if (field == run_fields.end()) continue;
    std::string text(row[at]);
    const bool is_text = std::holds_alternative<std::string RunRecord::*>(field->member);
    const bool required =
        field->use == RunField::required || (field->name == "test_errors" && !run.is_regression());
    const bool is_checked = is_ours || required || field->name == "seed" ||
                            (field->name == "rmse" && run.is_regression());
    if (text.empty() && required) throw InputError("{}: '{}' is empty", where, field->name);
    if (text.empty() || (text == "NA" && !required)) continue;
    if (decimal_comma && !is_text) std::ranges::replace(text, ',', '.');
    const char* wanted =
        std::visit([&](auto member) { return read(text, run.*member); }, field->member);
    if (wanted != nullptr && is_checked) {
      throw InputError("{}: '{}' must be {}, not '{}'", where, field->name, wanted, row[at]);
    }
  }
  check_run(run, where);
  return run;
}

std::optional<double> read_figure(const Record& row, const std::vector<std::string>& columns,
                                  std::string_view column, bool decimal_comma,
                                  const std::string& where) {
  std::string text(row[std::ranges::find(columns, column) - columns.begin()]);
  if (text.empty() || text == "NA") return std::nullopt;
  if (decimal_comma) std::ranges::replace(text, ',', '.');
  const std::optional<double> figure = parse_number<double>(text);
  if (!figure) throw InputError("{}: '{}' must be a number, not '{}'", where, column, text);
  return figure;
}

/// The runs go to `use` if it is set, and otherwise into the result.
RunFile read_rows(const std::function<bool(Record&)>& next, char delimiter,
                  const std::string& source, std::string_view figure = "", const UseRun& use = {}) {
  RunFile file;
  for (Record row; next(row);) {
    const std::string where = fmt::format("{}:{}", source, row.line);
    if (row.blank()) continue;
    if (!file.columns.empty()) {
      // Joined files repeat their header.
      if (row[0].size() == file.columns[0].size() && column_names(row) == file.columns) continue;
      RunRecord run = read_run(row, file.columns, delimiter != ',', where);
      if (use) {
        use(std::move(run), row.line);
        continue;
      }
      file.runs.push_back(std::move(run));
      file.lines.push_back(row.line);
      if (figure.empty()) continue;
      file.figures.push_back(read_figure(row, file.columns, figure, delimiter != ',', where));
    } else if (const bool is_title = row.filled() == 1; !is_title) {
      file.columns = read_header(row, where);
      if (!figure.empty() && !file.has(figure)) {
        throw InputError("{}: there is no column '{}'; the columns are {}", where, figure,
                         fmt::join(file.columns, ", "));
      }
    }
  }
  if (file.columns.empty()) throw InputError("{}:1: there is no header of a run file", source);
  return file;
}

}  // namespace

bool RunFile::has(std::string_view column) const {
  return skerry::has(columns, column);
}

RunFile read_runs(const std::filesystem::path& path, std::string_view figure) {
  CsvReader reader(path);
  return read_rows([&](Record& row) { return reader.next(row); }, reader.delimiter(), reader.name(),
                   figure);
}

RunFile parse_runs(const std::string& text, const std::string& source) {
  CsvParser parser(',', source);
  std::string_view left = text;
  return read_rows([&](Record& row) { return parser.parse(left, row) || parser.finish(row); }, ',',
                   source);
}

void stream_runs(std::istream& text, const std::string& source, const UseRun& use) {
  CsvParser parser(',', source);
  std::string line;
  std::string_view left;
  const auto next = [&](Record& row) {
    while (!parser.parse(left, row)) {
      if (!std::getline(text, line) || text.eof()) {
        if (text.bad()) throw InputError("{}: cannot read it to its end", source);
        return parser.finish(row);
      }
      left = line += '\n';
    }
    return true;
  };
  read_rows(next, ',', source, "", use);
}

}  // namespace skerry
