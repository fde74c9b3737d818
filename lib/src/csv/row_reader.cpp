#include "skerry/model/row_reader.hpp"

#include <algorithm>
#include <set>

#include "columns/names.hpp"
#include "csv/csv_file.hpp"
#include "model/input_reader.hpp"

namespace skerry {

namespace {

/// A few rows are too few to tell a header by, but the model knows its names and its values.
bool is_training_row(const Model& model, const Record& row) {
  const auto places = training_places(model, row.size());
  if (!places) return false;
  std::set<std::string> names;
  for (const std::string& name : model.source.columns) names.insert(name_key(name));
  for (std::size_t at = 0; at < row.size(); ++at) {
    if (names.contains(name_key(row[at]))) return false;
  }
  bool known = false;
  bool unknown = false;
  for (std::size_t at = 0; at < places->size(); ++at) {
    const std::string_view cell = row[(*places)[at]];
    const auto& categories = model.inputs[at].categories;
    if (is_missing(cell) || std::ranges::count(model.source.missing, cell) > 0) continue;
    if (categories.empty() && !parse_numeral(cell)) return false;
    (categories.empty() || std::ranges::count(categories, cell) > 0 ? known : unknown) = true;
  }
  return known || (!unknown && !places->empty());
}

CsvFile::Expectation expectation(const Model& model) {
  CsvFile::Expectation expected{
      .names = model.source.columns.empty() ? input_names(model) : model.source.columns,
      .is_data = [&](const Record& row) { return is_training_row(model, row); }};
  if (model.inputs.size() != 1) return expected;
  expected.whole_cells = model.inputs[0].categories;
  expected.whole_cells.push_back(model.inputs[0].name);
  return expected;
}

}  // namespace

struct RowReader::State {
  State(const Model& model, const std::filesystem::path& path, const CsvOptions& options)
      : file(path, options, expectation(model)), inputs(model, file) {}

  CsvFile file;
  InputReader inputs;
};

RowReader::RowReader(const Model& model, const std::filesystem::path& path,
                     const CsvOptions& options)
    : state_(std::make_shared<State>(model, path, options)) {}

bool RowReader::next() {
  return state_->inputs.next();
}

std::span<const float> RowReader::row() const {
  return state_->inputs.row();
}

std::size_t RowReader::place_of(const std::string& name) const {
  return state_->inputs.place_of(name);
}

std::string_view RowReader::cell(std::size_t place) const {
  return state_->inputs.record()[place];
}

std::vector<std::string> RowReader::notes() const {
  return state_->inputs.notes();
}

Table read_test_rows(const Model& model, const std::filesystem::path& path,
                     const CsvOptions& options) {
  CsvFile file(path, options, expectation(model));
  return test_rows_from(model, file);
}

}  // namespace skerry
