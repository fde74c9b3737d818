#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "columns/sheet.hpp"
#include "skerry/model/model.hpp"

namespace skerry {

/// Finds the categories or classes of a training file in another file, however it spells them.
class CategoryIndex {
 public:
  explicit CategoryIndex(std::span<const std::string> categories);

  /// The cell's index among the categories, or `unknown_category`. All spellings of a missing value
  /// are the category "", unless training took one of them for a word.
  float find(Sheet& sheet, const Record& row, std::size_t column) const;

 private:
  std::unordered_map<std::string, float> by_text_;
  /// By spelling_key, where that is unique.
  std::unordered_map<std::string, float> by_key_;
};

std::vector<std::string> input_names(const Model& model);

/// For rows without a header: where each input stood in the training file. Absent unless `width`
/// is that file's, with or without the target.
std::optional<std::vector<std::size_t>> training_places(const Model& model, std::size_t width);

/// Turns a sheet's rows into rows for a model's Predictor. RowReader says how.
class InputReader {
 public:
  /// The model and the sheet must outlive the reader.
  InputReader(const Model& model, Sheet& sheet);

  /// Reads the next row. False at the end.
  bool next();
  /// Adds the latest row's values to a table whose columns are the model's inputs.
  void append_to(Table& table) const {
    for (std::size_t at = 0; at < row_.size(); ++at) table.columns[at].values.push_back(row_[at]);
  }
  std::span<const float> row() const { return row_; }
  /// Instead of `next`: makes such a table hold the `rows` from `first` on, with labels of 0.
  /// `columns` are those of the sheet, and each call must start where the one before ended.
  void read_part(std::span<const NamedColumn> columns, std::size_t first, std::size_t rows,
                 Table& table);

  /// The latest row, for the columns that are no inputs.
  const Record& record() const { return record_; }
  std::size_t place_of(const std::string& name) const;

  std::vector<std::string> notes() const;

 private:
  struct Tally {
    std::size_t rows = 0;
    std::size_t first_line = 0;
    std::string first_text;

    void add(std::size_t line, std::string_view text);
  };
  struct Binding {
    std::size_t column = 0;
    CategoryIndex categories;
    /// The bounds that the model puts on the column, if any.
    Bounds bounds;
    /// Unseen categories, or missing numbers.
    Tally gaps;
    Tally beyond_bounds;
  };

  float read_number(Binding& binding, const ModelInput& input);
  float read_cell(std::size_t input);
  bool read_plain_numbers(std::size_t input, std::span<const double> numbers, std::size_t first,
                          std::vector<float>& values);
  void read_coded_categories(std::size_t input, const CodedText& text, std::size_t first,
                             std::vector<float>& values);

  const Model& model_;
  Sheet& sheet_;
  std::vector<Binding> bindings_;
  Record record_;
  std::vector<float> row_;
  /// The line of the latest row, if that row starts with "Total".
  std::size_t total_line_ = 0;
};

/// Reads the labelled rows, for both `read_test_rows` and `make_test_rows`.
Table test_rows_from(const Model& model, Sheet& sheet);

}  // namespace skerry
