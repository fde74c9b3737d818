#include "cli/data_flags.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "base/number.hpp"
#include "base/text.hpp"
#include "program/standard_error.hpp"
#include "skerry/base/error.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/model/evaluation.hpp"
#include "skerry/model/row_reader.hpp"

namespace skerry {
namespace {

char mark_named(const std::string& name) {
  static const std::map<std::string, char> marks = {{"comma", ','},     {"point", '.'},
                                                    {"semicolon", ';'}, {"tab", '\t'},
                                                    {"\\t", '\t'},      {"space", ' '}};
  if (marks.contains(name)) return marks.at(name);
  return name.size() == 1 ? name[0] : '\0';
}

Table worded_with_flags(Table table) {
  for (std::string& note : table.source.notes) note = with_flags(note);
  for (std::string& warning : table.source.warnings) warning = with_flags(warning);
  return table;
}

std::optional<TaskKind> task_named(const std::string& name) {
  if (name.empty()) return std::nullopt;
  const auto found = std::ranges::find(task_names, name);
  if (found != task_names.end()) return static_cast<TaskKind>(found - task_names.begin());
  throw InputError("--task takes classification or regression, not '{}'", name);
}

/// The columns of a table of numbers, and its labels.
std::vector<NamedColumn> columns_of(const Table& table) {
  std::vector<std::string> labels;
  for (const Label label : table.labels) labels.push_back(table.classes[label]);
  std::vector<NamedColumn> columns = {{table.target, std::move(labels)}};
  for (const Column& column : table.columns) {
    columns.push_back(
        {column.name, std::vector<double>(column.values.begin(), column.values.end())});
  }
  return columns;
}

}  // namespace

void CsvFlags::add_to(Command& command) {
  command.flags.insert(
      command.flags.end(),
      {{"--delimiter", &delimiter, "comma, semicolon, tab or one character, if not the one found"},
       {"--decimal", &decimal, "point or comma, where the file leaves it open"},
       {"--encoding", &encoding, "An iconv name such as windows-1252, if the text is not UTF-8"},
       {"--header", &header, "The line of the column names, or none, if not as found"},
       {"--missing", &missing, "A further word or number that marks a missing value"}});
}

CsvOptions CsvFlags::options() const {
  CsvOptions options{.format = {mark_named(delimiter), encoding},
                     .header_line = header == "none" ? 0 : parse_number<std::size_t>(header),
                     .decimal = mark_named(decimal),
                     .missing = missing};
  if (!delimiter.empty() && std::strchr("\"\r\n", options.format.delimiter) != nullptr) {
    throw InputError("--delimiter takes comma, semicolon, tab or one character, not '{}'",
                     delimiter);
  }
  if (!decimal.empty() && options.decimal != '.' && options.decimal != ',') {
    throw InputError("--decimal takes point or comma, not '{}'", decimal);
  }
  if (!header.empty() && !options.header_line) {
    throw InputError("--header takes a line number or none, not '{}'", header);
  }
  return options;
}

void TableFlags::add_to(Command& command) {
  command.flags.insert(
      command.flags.end(),
      {{"--target", &columns.target, "The column to predict (default: the last)"},
       {"--task", &task, "classification or regression, if not as the target looks"},
       {"--ignore", &columns.ignore, "A column to leave out"},
       {"--numeric", &columns.numeric, "A column to keep as numbers, whatever it looks like"},
       {"--categorical", &columns.categorical, "A column to keep as categories, such as codes"},
       {"--spellings", &spellings, "merge or keep values that differ only as m and M do"},
       {"--group", &columns.split.group,
        "A column whose values each stay on one side of every split"},
       {"--order", &columns.split.order,
        "A column of dates or numbers; the latest rows are held out"},
       {"--split", &split, "random ignores groups, order and copies"}});
  csv.add_to(command);
}

LabelledData TableFlags::read(const std::string& path) const {
  if (!split.empty() && split != "random")
    throw InputError("--split takes random, not '{}'; --group and --order choose the others",
                     split);
  TableOptions options = columns;
  options.task = task_named(task);
  if (is_proben1(path)) {
    if (options.task == TaskKind::regression)
      throw InputError("{}: only .dt files of classes can be read; write it as CSV", path);
    if (!columns.target.empty() || !columns.ignore.empty() || !columns.categorical.empty() ||
        !columns.split.group.empty() || !columns.split.order.empty()) {
      throw InputError("{}: a .dt file fixes its own target, inputs and split", path);
    }
    Proben1File file = read_proben1(path);
    return {std::move(file.table), std::move(file.split)};
  }
  if (!spellings.empty() && spellings != "merge" && spellings != "keep") {
    throw InputError("--spellings takes merge or keep, not '{}'", spellings);
  }
  options.csv = csv.options();
  options.split.random = !split.empty();
  if (!spellings.empty())
    options.spellings = spellings == "merge" ? Spellings::merge : Spellings::keep;
  return {worded_with_flags(read_table(path, options))};
}

Table read_labelled(const Model& model, const std::string& path, const CsvFlags& flags) {
  Table table = worded_with_flags(is_proben1(path)
                                      ? make_test_rows(model, columns_of(read_proben1(path).table))
                                      : read_test_rows(model, path, flags.options()));
  print_notes(path, table.source.notes);
  return table;
}

void read_proben1_rows(const Model& model, const std::string& path, const CsvFlags& flags,
                       const std::function<void(std::span<const float>)>& use) {
  const Table table = read_labelled(model, path, flags);
  std::vector<float> raw(table.columns.size());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t at = 0; at < raw.size(); ++at) raw[at] = table.columns[at].values[row];
    use(raw);
  }
}

bool is_proben1(const std::string& path) {
  return folded(path).ends_with(".dt");
}

void print_notes(const std::string& path, std::span<const std::string> notes) {
  for (const std::string& note : notes) {
    print_to_stderr("{}: {}\n", path == "-" ? "standard input" : path, with_flags(note));
  }
}

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) print_to_stderr("warning: {}\n", warning);
}

}  // namespace skerry
