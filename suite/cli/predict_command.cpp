#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "cli/model_flags.hpp"
#include "csv/csv_writer.hpp"
#include "skerry/base/error.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/model/row_reader.hpp"

namespace skerry {
namespace {

struct Options {
  ModelFlags model;
  std::string data;
  bool scores = false;
  bool raw = false;
  /// Accepted as by every command that computes, though no prediction depends on it.
  std::uint64_t seed = 1;
  std::vector<std::string> keep;
  CsvFlags csv;
};

/// Prints the header, and then a line for each row.
class Printer {
 public:
  Printer(const Model& model, const Options& options)
      : predictor_(model),
        regresses_(model.regression),
        scores_(options.scores),
        formulas_(options.raw ? Formulas::keep : Formulas::escape) {
    if (scores_ && regresses_) {
      throw InputError("--scores needs classes, but this is a regression of the number '{}'",
                       printable(model.target));
    }
    std::vector<std::string> header = options.keep;
    header.emplace_back("prediction");
    for (const std::string& label : model.classes) {
      labels_.push_back(csv_cell(label, formulas_));
      if (scores_) header.push_back("score_" + label);
    }
    for (const std::string& name : options.keep) {
      if (std::ranges::count(header, name) == 1) continue;
      throw InputError("--keep '{}' would give two columns of that name", printable(name));
    }
    text_ = csv_row(header, formulas_);
  }

  void keep(std::string_view cell) { (text_ += csv_cell(cell, formulas_)) += ','; }

  void predict(std::span<const float> row) {
    if (regresses_) {
      fmt::format_to(std::back_inserter(text_), FMT_COMPILE("{}"), predictor_.predict_number(row));
    } else {
      text_ += labels_[predictor_.predict(row)];
    }
    for (const float score : scores_ ? predictor_.scores() : std::span<const float>()) {
      fmt::format_to(std::back_inserter(text_), FMT_COMPILE(",{}"), score);
    }
    text_ += '\n';
    // Printing in large pieces is faster, and a small file with a fault then prints nothing.
    constexpr std::size_t piece_bytes = 1 << 16;
    if (text_.size() >= piece_bytes) flush();
  }

  void flush() {
    fmt::print("{}", text_);
    text_.clear();
  }

 private:
  Predictor predictor_;
  bool regresses_;
  bool scores_;
  Formulas formulas_;
  std::vector<std::string> labels_;
  std::string text_;
};

void predict_proben1(const Model& model, const Options& options, Printer& printer) {
  if (!options.keep.empty())
    throw InputError("{}: a .dt file has no columns to keep", options.data);
  read_proben1_rows(model, options.data, options.csv,
                    [&](std::span<const float> row) { printer.predict(row); });
  printer.flush();
}

void run(const Options& options) {
  const Model model = options.model.load();
  Printer printer(model, options);
  if (is_proben1(options.data)) return predict_proben1(model, options, printer);
  RowReader reader(model, options.data, options.csv.options());
  std::vector<std::size_t> kept(options.keep.size());
  std::ranges::transform(options.keep, kept.begin(),
                         [&](const std::string& name) { return reader.place_of(name); });
  while (reader.next()) {
    for (const std::size_t column : kept) printer.keep(reader.cell(column));
    printer.predict(reader.row());
  }
  printer.flush();
  print_notes(options.data, reader.notes());
}

}  // namespace

Command predict_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "predict",
      .summary = "Prints a class or a number for each row, as CSV",
      .flags = {{"DATA", &options->data, "A CSV or TSV file, - for standard input, or a .dt file",
                 true},
                {"--scores", &options->scores, "Add a column of scores for each class"},
                {"--keep", &options->keep, "A column to copy to the output, such as an ID"},
                {"--raw", &options->raw, "Leave cells that look like formulas unescaped"}},
      .run = [options] { run(*options); },
      .seed = &options->seed};
  options->model.add_to(command);
  options->csv.add_to(command);
  return command;
}

}  // namespace skerry
