#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "skerry/base/error.hpp"
#include "skerry/data/csv_writer.hpp"
#include "skerry/data/proben1.hpp"
#include "skerry/data/text.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/model/row_reader.hpp"

namespace skerry {
namespace {

struct Options {
  std::string model;
  std::string data;
  bool scores = false;
  bool raw = false;
  /// Accepted as by every command that computes, though no prediction depends on it.
  std::uint64_t seed = 1;
  CsvFlags csv;
};

/// A .dt file's rows, as RowReader gives a CSV file's.
class Proben1Rows {
 public:
  Proben1Rows(const Model& model, const std::string& path)
      : table_(read_proben1(path).table), row_(model.inputs.size()) {
    for (const ModelInput& input : model.inputs) {
      const auto column = std::ranges::find(table_.columns, input.name, &Column::name);
      if (column == table_.columns.end() || !input.categories.empty()) {
        throw InputError("{}: the model needs a column named '{}'", path, printable(input.name));
      }
      columns_.push_back(column - table_.columns.begin());
    }
  }

  bool next() {
    if (next_row_ == table_.rows()) return false;
    for (std::size_t at = 0; at < row_.size(); ++at) {
      row_[at] = table_.columns[columns_[at]].values[next_row_];
    }
    ++next_row_;
    return true;
  }
  std::span<const float> row() const { return row_; }

 private:
  Table table_;
  std::vector<std::size_t> columns_;
  std::vector<float> row_;
  std::size_t next_row_ = 0;
};

template <class Reader>
void print_predictions(const Model& model, Reader& reader, const Options& options) {
  std::vector<std::string> header = {"prediction"};
  std::vector<std::string> labels;
  for (const std::string& label : model.classes) {
    labels.push_back(csv_cell(label, options.raw ? Formulas::keep : Formulas::escape));
    if (options.scores) header.push_back("score_" + label);
  }
  // Printing in large pieces is faster, and a small file with a fault then prints nothing.
  constexpr std::size_t piece_bytes = 1 << 16;
  std::string text = csv_row(header);
  for (Predictor predictor(model); reader.next();) {
    text += labels[predictor.predict(reader.row())];
    for (const float score : options.scores ? predictor.scores() : std::span<const float>()) {
      fmt::format_to(std::back_inserter(text), FMT_COMPILE(",{}"), score);
    }
    text += '\n';
    if (text.size() < piece_bytes) continue;
    fmt::print("{}", text);
    text.clear();
  }
  fmt::print("{}", text);
}

void run(const Options& options) {
  const Model model = load_model(options.model);
  if (is_proben1(options.data)) {
    Proben1Rows rows(model, options.data);
    return print_predictions(model, rows, options);
  }
  RowReader reader(model, options.data, options.csv.options());
  print_predictions(model, reader, options);
  print_notes(options.data, reader.notes());
}

}  // namespace

Command predict_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "predict",
      .summary = "Prints a class for each row, as CSV",
      .flags = {{"MODEL", &options->model, "A model from `skerry fit`", true},
                {"DATA", &options->data, "A CSV or TSV file, - for standard input, or a .dt file",
                 true},
                {"--scores", &options->scores, "Add a column of scores for each class"},
                {"--raw", &options->raw, "Leave labels that look like formulas unescaped"}},
      .run = [options] { run(*options); },
      .seed = &options->seed};
  options->csv.add_to(command);
  return command;
}

}  // namespace skerry
