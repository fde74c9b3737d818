#include <fmt/compile.h>
#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "skerry/data/csv_writer.hpp"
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

void run(const Options& options) {
  const Model model = load_model(options.model);
  RowReader reader(model, options.data, options.csv.options());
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
  print_notes(options.data, reader.notes());
}

}  // namespace

Command predict_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "predict",
      .summary = "Prints a class for each row, as CSV",
      .flags = {{"MODEL", &options->model, "A model from `skerry fit`", true},
                {"DATA", &options->data, "A CSV or TSV file, or - for standard input", true},
                {"--scores", &options->scores, "Add a column of scores for each class"},
                {"--raw", &options->raw, "Leave labels that look like formulas unescaped"}},
      .run = [options] { run(*options); },
      .seed = &options->seed};
  options->csv.add_to(command);
  return command;
}

}  // namespace skerry
