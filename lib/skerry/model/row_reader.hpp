#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "skerry/data/category_index.hpp"
#include "skerry/data/csv_file.hpp"
#include "skerry/model/model.hpp"

namespace skerry {

/// Streams a CSV file as rows for a model's Predictor, in constant memory. It finds the model's
/// inputs by name; a file without a header must have the columns of the training file, with or
/// without the target.
class RowReader {
 public:
  /// The model must outlive the reader.
  RowReader(const Model& model, const std::filesystem::path& path, const CsvOptions& options = {});

  /// Reads the next row. False at the end.
  bool next();
  std::span<const float> row() const { return row_; }

  /// The file and its latest row, for the columns that are no inputs.
  CsvFile& file() { return file_; }
  const Record& record() const { return record_; }
  /// Where the column of that name stands, in a file without a header too. Throws InputError if it
  /// is not there.
  std::size_t place_of(const std::string& name) const;

  /// What a user should know about the rows so far, such as categories that training never saw.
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

  const Model& model_;
  CsvFile file_;
  std::vector<Binding> bindings_;
  Record record_;
  std::vector<float> row_;
  /// The line of the latest row, if that row starts with "Total".
  std::size_t total_line_ = 0;
};

}  // namespace skerry
