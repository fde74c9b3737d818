#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/stopwatch.hpp"
#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "cli/evaluation_report.hpp"
#include "cli/model_flags.hpp"
#include "cli/result_json.hpp"

namespace skerry {
namespace {

struct Options {
  ModelFlags model;
  std::string data;
  bool json = false;
  /// Accepted as by every command that computes, though nothing here depends on it.
  std::uint64_t seed = 1;
  CsvFlags csv;
};

void run(const Options& options) {
  Model model = options.model.load();
  const Stopwatch reading;
  const Table table = read_labelled(model, options.data, options.csv);
  const double read_seconds = reading.seconds();
  const Evaluation evaluation = evaluate(model, table);
  model.training.measured.held_out = true;
  model.training.split = SplitKind::file;
  model.training.split_reason = "none, since every row of the file is tested";

  Source remarks = table.source;
  std::ranges::copy(doubts_about(model, evaluation), std::back_inserter(remarks.warnings));
  Document document = describe(model, evaluation, "rows");
  auto& facts = std::get<Bullets>(document.blocks.front()).items;
  if (model.regression) facts.insert(facts.begin(), describe_target(model));
  fmt::print("{}", options.json ? result_json(model, evaluation, {.reading = read_seconds}, remarks)
                                : render(document, Format::text));
  std::fflush(stdout);
  print_warnings(remarks.warnings);
}

}  // namespace

Command evaluate_command() {
  const auto options = std::make_shared<Options>();
  Command command{.name = "evaluate",
                  .summary = "Measures a saved model on a labelled file",
                  .flags = {{"DATA", &options->data,
                             "A CSV or TSV file, - for standard input, or a .dt file", true},
                            {"--json", &options->json, "Print the result as JSON"}},
                  .run = [options] { run(*options); },
                  .seed = &options->seed};
  options->model.add_to(command);
  options->csv.add_to(command);
  return command;
}

}  // namespace skerry
