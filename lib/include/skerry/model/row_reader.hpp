#pragma once

#include <filesystem>
#include <memory>

#include "skerry/columns/make_table.hpp"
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
  std::span<const float> row() const;

  /// Where the column of that name stands, in a file without a header too. Throws InputError if it
  /// is not there.
  std::size_t place_of(const std::string& name) const;
  /// The latest row's text at that place.
  std::string_view cell(std::size_t place) const;

  /// What a user should know about the rows so far, such as categories that training never saw.
  std::vector<std::string> notes() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// As make_test_rows, from a labelled file.
Table read_test_rows(const Model& model, const std::filesystem::path& path,
                     const CsvOptions& options = {});

}  // namespace skerry
