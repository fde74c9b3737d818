#include "skerry/study/run_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <sstream>
#include <variant>

#include "base/number.hpp"
#include "csv/csv_reader.hpp"
#include "csv/csv_writer.hpp"
#include "skerry/base/error.hpp"
#include "study/run_stream.hpp"

namespace skerry {
namespace {

using R = RunRecord;

struct Field {
  std::string_view name;
  std::variant<std::string R::*, std::uint64_t R::*, double R::*, bool R::*,
               std::optional<double> R::*, std::vector<std::size_t> R::*>
      member;
  bool required = false;
};

constexpr auto fields = std::to_array<Field>({
    {"dataset", &R::dataset, true},
    {"method", &R::method, true},
    {"settings", &R::settings},
    {"protocol", &R::protocol},
    {"seed", &R::seed},
    {"repeat", &R::repeat, true},
    {"fold", &R::fold, true},
    {"train_rows", &R::train_rows, true},
    {"test_rows", &R::test_rows, true},
    {"test_errors", &R::test_errors, true},
    {"inputs", &R::inputs},
    {"hidden", &R::hidden},
    {"weights", &R::weights},
    {"evaluations", &R::evaluations},
    {"seconds", &R::seconds},
    {"train_errors", &R::train_errors},
    {"validation_rows", &R::validation_rows},
    {"validation_errors", &R::validation_errors},
    {"validation_cost", &R::validation_cost},
    {"train_rmse", &R::train_rmse},
    {"test_rmse", &R::test_rmse},
    {"train_threshold_errors", &R::train_threshold_errors},
    {"test_threshold_errors", &R::test_threshold_errors},
    {"balanced_error_percent", &R::balanced_error_percent},
    {"largest_class_errors", &R::largest_class_errors},
    {"constant", &R::constant},
    {"kept_columns", &R::kept_columns},
    {"stop", &R::stop},
    {"folds", &R::folds},
    {"test_share", &R::test_share},
    {"data_hash", &R::data_hash},
    {"class_test_rows", &R::class_test_rows},
    {"class_test_errors", &R::class_test_errors},
    {"auc", &R::auc},
    {"log_loss", &R::log_loss},
    {"training_cost", &R::training_cost},
});

std::string written(const std::vector<std::size_t>& list) {
  return fmt::format("{}", fmt::join(list, " "));
}
std::string written(bool value) {
  return value ? "1" : "0";
}
/// A network that overflowed has no RMSE, and its errors still count.
std::string written(double value) {
  return std::isfinite(value) ? fmt::to_string(value) : "";
}
std::string written(const std::optional<double>& value) {
  return written(value.value_or(NAN));
}
std::string written(const auto& value) {
  return fmt::to_string(value);
}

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

std::vector<std::string> read_header(const Record& row, const std::string& where) {
  std::vector<std::string> columns = column_names(row);
  for (const Field& field : fields) {
    const auto count = std::ranges::count(columns, field.name);
    if (count > 1) throw InputError("{}: the column '{}' stands twice", where, field.name);
    if (count == 0 && field.required) {
      throw InputError("{}: the column '{}' is missing", where, field.name);
    }
  }
  return columns;
}

RunRecord read_run(const Record& row, const std::vector<std::string>& columns, bool decimal_comma,
                   const std::string& where) {
  if (row.size() != columns.size()) {
    throw InputError("{}: {} cells, but the header has {}", where, row.size(), columns.size());
  }
  // Another tool may mean something else by `weights` or `hidden`, and no test needs those.
  const bool is_ours = std::ranges::count(columns, "data_hash") > 0;
  RunRecord run;
  for (std::size_t at = 0; at < row.size(); ++at) {
    const auto field = std::ranges::find(fields, columns[at], &Field::name);
    if (field == fields.end()) continue;
    std::string text(row[at]);
    const bool is_text = std::holds_alternative<std::string R::*>(field->member);
    if (text.empty() && field->required) throw InputError("{}: '{}' is empty", where, field->name);
    if (text.empty() || (text == "NA" && !field->required)) continue;
    if (decimal_comma && !is_text) std::ranges::replace(text, ',', '.');
    const char* wanted =
        std::visit([&](auto member) { return read(text, run.*member); }, field->member);
    if (wanted != nullptr && (is_ours || field->required || field->name == "seed")) {
      throw InputError("{}: '{}' must be {}, not '{}'", where, field->name, wanted, row[at]);
    }
  }
  if (run.train_rows == 0 || run.test_rows == 0) {
    throw InputError("{}: 'train_rows' and 'test_rows' must be above 0", where);
  }
  if (run.test_errors > run.test_rows) {
    throw InputError("{}: 'test_errors' is {}, but there are only {} test rows", where,
                     run.test_errors, run.test_rows);
  }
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
  return std::ranges::count(columns, column) > 0;
}

std::optional<double> figure_of(const RunRecord& run, std::string_view column) {
  const auto field = std::ranges::find(fields, column, &Field::name);
  if (field == fields.end()) return std::nullopt;
  const auto number = [&]<class Value>(Value R::*member) -> std::optional<double> {
    if constexpr (std::is_constructible_v<std::optional<double>, Value>) return run.*member;
    return std::nullopt;
  };
  return std::visit(number, field->member);
}

std::vector<std::string> figure_columns() {
  const RunRecord whole{.auc = 0, .log_loss = 0, .training_cost = 0};
  std::vector<std::string> names;
  for (const Field& field : fields) {
    if (figure_of(whole, field.name)) names.emplace_back(field.name);
  }
  return names;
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

std::string runs_header() {
  std::array<std::string, fields.size()> names;
  std::ranges::transform(fields, names.begin(), &Field::name);
  return csv_row(names);
}

std::string runs_lines(std::span<const RunRecord> runs) {
  std::string lines;
  std::array<std::string, fields.size()> cells;
  for (const RunRecord& run : runs) {
    std::ranges::transform(fields, cells.begin(), [&](const Field& field) {
      return std::visit([&](auto member) { return written(run.*member); }, field.member);
    });
    lines += csv_row(cells, Formulas::escape);
  }
  return lines;
}

}  // namespace skerry
