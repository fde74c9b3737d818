#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "program/program.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/data/splits.hpp"
#include "skerry/model/model.hpp"

namespace skerry {

/// How a CSV file is written.
struct CsvFlags {
  std::string delimiter;
  std::string decimal;
  std::string encoding;
  std::string header;
  std::vector<std::string> missing;

  void add_to(Command& command);
  CsvOptions options() const;
};

struct LabelledData {
  Table table;
  /// A .dt file brings its own.
  std::optional<Split> split;
};

/// Which columns of a file to learn from, and how.
struct TableFlags {
  TableOptions columns;
  std::string task;
  std::string spellings;
  std::string split;
  CsvFlags csv;

  void add_to(Command& command);
  /// Reads a CSV or, by its ending, a .dt file.
  LabelledData read(const std::string& path) const;
};

/// Reads a labelled CSV or .dt file for the model, and prints what the reader has to say.
Table read_labelled(const Model& model, const std::string& path, const CsvFlags& flags);

/// Gives `use` each row of a .dt file, as Predictor takes it.
void read_proben1_rows(const Model& model, const std::string& path, const CsvFlags& flags,
                       const std::function<void(std::span<const float>)>& use);

/// Judged by the name's ending.
bool is_proben1(const std::string& path);

/// On standard error.
void print_notes(const std::string& path, std::span<const std::string> notes);
void print_warnings(std::span<const std::string> warnings);

}  // namespace skerry
