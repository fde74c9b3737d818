#include "skerry/model/row_reader.hpp"

#include <algorithm>
#include <set>

#include "skerry/base/error.hpp"
#include "skerry/data/cells.hpp"
#include "skerry/data/header.hpp"
#include "skerry/data/text.hpp"
#include "skerry/data/vocabulary.hpp"

namespace skerry {
namespace {

constexpr float unseen = -1;

std::vector<std::string> input_names(const Model& model) {
  std::vector<std::string> names(model.inputs.size());
  std::ranges::transform(model.inputs, names.begin(), &ModelInput::name);
  return names;
}

/// For rows without a header: where each input stood in the training file. Absent unless `width`
/// is that file's, with or without the target.
std::optional<std::vector<std::size_t>> training_places(const Model& model, std::size_t width) {
  auto order = model.source.columns;
  if (order.size() != width) std::erase(order, model.target);
  std::unordered_map<std::string_view, std::size_t> place_of;
  for (std::size_t place = 0; place < order.size(); ++place) place_of[order[place]] = place;
  std::vector<std::size_t> places;
  for (const ModelInput& input : model.inputs) {
    if (order.size() != width || !place_of.contains(input.name)) return std::nullopt;
    places.push_back(place_of[input.name]);
  }
  return places;
}

/// A few rows are too few to tell a header by, but the model knows its names and its values.
bool is_training_row(const Model& model, const Record& row) {
  const auto places = training_places(model, row.size());
  if (!places) return false;
  std::set<std::string> names;
  for (const std::string& name : model.source.columns) names.insert(name_key(name));
  for (std::size_t at = 0; at < row.size(); ++at) {
    if (names.contains(name_key(row[at]))) return false;
  }
  std::size_t known = 0;
  for (std::size_t at = 0; at < places->size(); ++at) {
    const std::string_view cell = row[(*places)[at]];
    const auto& categories = model.inputs[at].categories;
    if (is_missing(cell, model.source.missing)) continue;
    if (categories.empty() ? !parse_numeral(cell) : std::ranges::count(categories, cell) == 0)
      return false;
    ++known;
  }
  return known > 0;
}

std::vector<std::size_t> find_by_place(const Model& model, const CsvFile& file) {
  if (const auto places = training_places(model, file.columns().size())) return *places;
  throw InputError(
      "{}: found no header; add one that names {}, or give the training file's {} columns in order",
      file.name(), printable_list(input_names(model)), model.source.columns.size());
}

std::vector<std::size_t> find_by_name(const Model& model, const CsvFile& file) {
  const std::set<std::string_view> trained_on(model.source.columns.begin(),
                                              model.source.columns.end());
  std::vector<std::size_t> places;
  for (const ModelInput& input : model.inputs) {
    auto found = file.find(input.name);
    // A file's x must not stand in for X where training had both.
    std::erase_if(found, [&](std::size_t column) {
      return file.columns()[column] != input.name && trained_on.contains(file.columns()[column]);
    });
    if (found.size() != 1) {
      throw InputError("{}: the model needs one column named '{}', and the columns are {}",
                       file.name(), printable(input.name), printable_list(file.columns()));
    }
    places.push_back(found[0]);
  }
  return places;
}

}  // namespace

RowReader::RowReader(const Model& model, const std::filesystem::path& path,
                     const CsvOptions& options)
    : model_(model),
      file_(path, options, model.source.columns.empty() ? input_names(model) : model.source.columns,
            [&](const Record& row) { return is_training_row(model, row); }),
      missing_(options.missing),
      row_(model.inputs.size()) {
  missing_.insert(missing_.end(), model.source.missing.begin(), model.source.missing.end());
  const auto places = file_.has_header() ? find_by_name(model, file_) : find_by_place(model, file_);
  for (const ModelInput& input : model.inputs) {
    Binding& binding = bindings_.emplace_back(Binding{.column = places[bindings_.size()]});
    for (std::size_t index = 0; index < input.categories.size(); ++index) {
      binding.by_text.emplace(input.categories[index], index);
      const auto [entry, is_new] =
          binding.by_key.emplace(spelling_key(input.categories[index]), index);
      if (!is_new) entry->second = unseen;
    }
  }
}

void RowReader::Tally::add(std::size_t line, std::string_view text) {
  if (rows++ > 0) return;
  first_line = line;
  first_text = printable(text);
}

float RowReader::read_number(Binding& binding, const std::string& name) {
  const std::string_view cell = record_[binding.column];
  const bool declared_missing = !missing_.empty() && is_missing(cell, missing_);
  const float number = declared_missing ? NAN : file_.number(record_, binding.column);
  if (!std::isnan(number)) return number;
  if (!is_missing(cell, missing_)) {
    throw InputError(
        "{}:{}: '{}' in column '{}' is not a number; correct it, or name it with "
        "--missing",
        file_.name(), record_.line, printable(cell), printable(name));
  }
  binding.gaps.add(record_.line, cell);
  return NAN;
}

float RowReader::read_category(Binding& binding) {
  const auto look_up = [](const auto& categories, const std::string& text) {
    const auto found = categories.find(text);
    return found == categories.end() ? unseen : found->second;
  };
  const std::string cell(record_[binding.column]);
  const bool missing = is_missing(cell, missing_);
  float index = look_up(binding.by_text, missing ? "" : cell);
  if (index == unseen && !missing) {
    file_.check_text(record_, binding.column);
    index = look_up(binding.by_text, composed(cell));
    if (index == unseen && parse_numeral(cell)) {
      // Among words, training kept a number such as 10% or 1,000 by its value.
      index = look_up(binding.by_text, fmt::format("{}", file_.number(record_, binding.column)));
    }
    if (index == unseen) index = look_up(binding.by_key, spelling_key(cell));
  }
  if (index == unseen) binding.gaps.add(record_.line, cell);
  return index;
}

bool RowReader::next() {
  if (!file_.next(record_)) return false;
  total_line_ = is_total(record_[0]) ? record_.line : 0;
  for (std::size_t at = 0; at < row_.size(); ++at) {
    const ModelInput& input = model_.inputs[at];
    row_[at] = input.categories.empty() ? read_number(bindings_[at], input.name)
                                        : read_category(bindings_[at]);
  }
  return true;
}

std::vector<std::string> RowReader::notes() const {
  std::vector<std::string> notes = file_.notes;
  if (!file_.has_header()) notes.emplace_back("took the columns in the training file's order");
  if (total_line_ != 0) {
    notes.push_back(fmt::format(
        "line {} seems to hold totals; if so, the last prediction means nothing", total_line_));
  }
  for (std::size_t at = 0; at < bindings_.size(); ++at) {
    const Tally& gaps = bindings_[at].gaps;
    if (gaps.rows == 0) continue;
    const bool numeric = model_.inputs[at].categories.empty();
    notes.push_back(fmt::format(
        "column '{}' has {} in {} row{}, first '{}' on line {}; {}",
        printable(model_.inputs[at].name), numeric ? "no number" : "an unseen category", gaps.rows,
        gaps.rows == 1 ? "" : "s", gaps.first_text, gaps.first_line,
        numeric ? "the training mean stands in" : "it counts as none of the known ones"));
  }
  return notes;
}

}  // namespace skerry
