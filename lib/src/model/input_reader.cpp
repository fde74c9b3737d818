#include "model/input_reader.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "columns/cells.hpp"
#include "columns/names.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// The columns that a file without a header must have, if it is that wide.
std::vector<std::string> training_columns(const Model& model, std::size_t width) {
  auto order = model.source.columns;
  if (order.size() != width) std::erase(order, model.target);
  return order;
}

std::vector<std::size_t> find_by_place(const Model& model, const Sheet& sheet) {
  if (const auto places = training_places(model, sheet.columns().size())) return *places;
  throw InputError(
      "{}: found no header; add one that names {}, or give the training file's {} columns in order",
      sheet.name(), printable_list(input_names(model)), model.source.columns.size());
}

std::vector<std::size_t> find_by_name(const Model& model, const Sheet& sheet) {
  const std::set<std::string_view> trained_on(model.source.columns.begin(),
                                              model.source.columns.end());
  std::vector<std::size_t> places;
  for (const ModelInput& input : model.inputs) {
    auto found = sheet.find(input.name);
    // A file's x must not stand in for X where training had both.
    std::erase_if(found, [&](std::size_t column) {
      return sheet.columns()[column] != input.name && trained_on.contains(sheet.columns()[column]);
    });
    if (found.size() != 1) {
      throw InputError("{}: the model needs one column named '{}', and the columns are {}",
                       sheet.name(), printable(input.name), printable_list(sheet.columns()));
    }
    places.push_back(found[0]);
  }
  return places;
}

}  // namespace

std::vector<std::string> input_names(const Model& model) {
  std::vector<std::string> names(model.inputs.size());
  std::ranges::transform(model.inputs, names.begin(), &ModelInput::name);
  return names;
}

std::optional<std::vector<std::size_t>> training_places(const Model& model, std::size_t width) {
  const auto order = training_columns(model, width);
  if (order.size() != width) return std::nullopt;
  std::unordered_map<std::string_view, std::size_t> place_of;
  for (std::size_t place = 0; place < order.size(); ++place) place_of[order[place]] = place;
  std::vector<std::size_t> places;
  for (const ModelInput& input : model.inputs) {
    if (!place_of.contains(input.name)) return std::nullopt;
    places.push_back(place_of[input.name]);
  }
  return places;
}

InputReader::InputReader(const Model& model, Sheet& sheet)
    : model_(model), sheet_(sheet), row_(model.inputs.size()) {
  sheet_.missing_words().add_stored(model.source.missing, model.source.missing_numbers);
  const auto places =
      sheet_.has_header() ? find_by_name(model, sheet_) : find_by_place(model, sheet_);
  for (const ModelInput& input : model.inputs) {
    bindings_.push_back({places[bindings_.size()], CategoryIndex(input.categories)});
    if (input.style) sheet_.numbers().expect(bindings_.back().column, *input.style);
  }
  for (const EncodedInput& input : model.encoding) {
    if (input.is_number()) bindings_[input.column].bounds = input.transform.bounds;
  }
}

std::size_t InputReader::place_of(const std::string& name) const {
  if (sheet_.has_header()) return sheet_.find_one(name);
  const auto order = training_columns(model_, sheet_.columns().size());
  const auto found = std::ranges::find(order, name_key(name), name_key);
  return found != order.end() ? found - order.begin() : sheet_.find_one(name);
}

void InputReader::Tally::add(std::size_t line, std::string_view text) {
  if (rows++ > 0) return;
  first_line = line;
  first_text = printable(text);
}

float InputReader::read_number(Binding& binding, const ModelInput& input) {
  const auto number = sheet_.number(record_, binding.column);
  if (number && !std::isnan(*number)) {
    const auto value = static_cast<float>(*number - input.origin);
    if (binding.bounds.excludes(value))
      binding.beyond_bounds.add(record_.line, record_[binding.column]);
    return value;
  }
  const std::string_view cell = record_[binding.column];
  if (number && !sheet_.is_missing(cell)) {
    throw InputError(
        "{}:{}: '{}' in column '{}' is not a number; correct it, or name it with option `missing`",
        sheet_.name(), record_.line, printable(cell), printable(input.name));
  }
  binding.gaps.add(record_.line, cell);
  return NAN;
}

float InputReader::read_cell(std::size_t input) {
  Binding& binding = bindings_[input];
  if (model_.inputs[input].categories.empty()) return read_number(binding, model_.inputs[input]);
  const float category = binding.categories.find(sheet_, record_, binding.column);
  if (category == unknown_category) binding.gaps.add(record_.line, record_[binding.column]);
  return category;
}

bool InputReader::next() {
  if (!sheet_.next(record_)) return false;
  total_line_ = is_total(record_[0]) ? record_.line : 0;
  for (std::size_t at = 0; at < row_.size(); ++at) row_[at] = read_cell(at);
  return true;
}

std::vector<std::string> InputReader::notes() const {
  std::vector<std::string> notes = sheet_.notes;
  if (!sheet_.has_header()) notes.emplace_back("took the columns in the training file's order");
  if (total_line_ != 0) {
    notes.push_back(fmt::format(
        "line {} seems to hold totals; if so, the last prediction means nothing", total_line_));
  }
  std::ranges::copy(sheet_.missing_words().notes(), std::back_inserter(notes));
  for (std::size_t at = 0; at < bindings_.size(); ++at) {
    const auto note = [&](const Tally& tally, std::string_view what, std::string_view outcome) {
      if (tally.rows == 0) return;
      notes.push_back(fmt::format(
          "column '{}' has {} in {}, first '{}' on line {}; {}", printable(model_.inputs[at].name),
          what, counted(tally.rows, "row"), tally.first_text, tally.first_line, outcome));
    };
    if (model_.inputs[at].categories.empty()) {
      note(bindings_[at].gaps, "no number", "it counts as missing");
      note(bindings_[at].beyond_bounds, "a number beyond those of training",
           "it counts as just beyond them");
    } else {
      note(bindings_[at].gaps, "an unseen category", "it counts as none of the known ones");
    }
  }
  return notes;
}

}  // namespace skerry
