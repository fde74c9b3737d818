#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "cli/model_flags.hpp"
#include "harness/outputs.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/model/row_reader.hpp"

namespace skerry {
namespace {

/// Beyond these, --check warns.
constexpr double most_differing_percent = 0.2;
constexpr double most_deviation_percent = 1;

struct Options {
  ModelFlags model;
  std::string name = "model";
  std::string type = "float";
  std::string output;
  std::string check;
  CsvFlags csv;
  /// Accepted as by every command, though nothing here depends on it.
  std::uint64_t seed = 1;
};

/// Whether a float's steps near the mean are over a thousandth of the target's deviation.
bool outgrows_a_float(const TargetScale& scale) {
  return std::abs(scale.mean) * FLT_EPSILON > scale.deviation / 1000;
}

template <class Use>
void read_rows(const Model& model, const Options& options, const Use& use) {
  if (is_proben1(options.check)) return read_proben1_rows(model, options.check, options.csv, use);
  RowReader reader(model, options.check, options.csv.options());
  while (reader.next()) use(reader.row());
  print_notes(options.check, reader.notes());
}

struct Agreement {
  std::string text;
  bool close = true;
};

Agreement check(const Model& model, const ExportFacts& facts, const Options& options) {
  Predictor predictor(model);
  std::size_t rows = 0;
  std::size_t equal = 0;
  double squares = 0;
  double largest = 0;
  read_rows(model, options, [&](std::span<const float> row) {
    const double own = model.regression ? predictor.predict_number(row) : predictor.predict(row);
    const double difference = std::abs(facts.predict(row) - own);
    ++rows;
    equal += difference == 0 ? 1 : 0;
    squares += difference * difference;
    largest = std::max(largest, difference);
  });
  if (rows == 0) throw InputError("{}: there is no row to check", options.check);
  if (model.regression) {
    const double percent = 100 * largest / model.regression->scale.deviation;
    return {fmt::format("agreement with predict: within {:.2g}% of the target's deviation on {}; "
                        "the largest difference is {:.3g}, and the root mean square {:.3g}",
                        percent, counted(rows, "row"), largest,
                        std::sqrt(squares / static_cast<double>(rows))),
            percent <= most_deviation_percent};
  }
  // Rounded down, so that only full agreement reads as 100%.
  const double percent =
      std::floor(1e4 * static_cast<double>(equal) / static_cast<double>(rows)) / 100;
  return {fmt::format("agreement with predict: {:.2f}%, the same class on {} of {}", percent, equal,
                      counted(rows, "row")),
          percent >= 100 - most_differing_percent};
}

void run(const Options& options) {
  if (options.type != "float" && options.type != "int16")
    throw InputError("--type takes float or int16, not '{}'", printable(options.type));
  const bool integers = options.type == "int16";
  check_output(options.output, {options.model.path, options.check});
  const Model model = options.model.load();
  const ExportOptions chosen{integers ? CType::int16 : CType::float32};
  const std::string header = export_c(model, options.name, chosen);
  const ExportFacts facts = export_facts(model, chosen);

  std::string report = fmt::format("constants: {} bytes", facts.bytes);
  if (integers)
    report += fmt::format(", of which {}_predict_int needs {}", options.name, facts.integer_bytes);
  std::vector<std::string> warnings;
  if (facts.integer_inputs > model.inputs.size()) {
    warnings.push_back(fmt::format(
        "a column has two scales, so {0}_quantize makes {1} integers of {2} inputs; size the array "
        "by {0}_int_input_count",
        options.name, facts.integer_inputs, model.inputs.size()));
  }
  if (model.regression && outgrows_a_float(model.regression->scale)) {
    warnings.push_back(fmt::format(
        "'{0}' varies too little for the float of {1}_predict; {1}_predict_change gives the answer "
        "less {1}_target_mean",
        printable(model.target), options.name));
  }
  if (!options.check.empty()) {
    const Agreement agreement = check(model, facts, options);
    report += '\n' + agreement.text;
    if (integers && !agreement.close)
      warnings.emplace_back("int16 is too coarse for this model; --type float keeps its answers");
  }
  if (options.output.empty()) {
    fmt::print("{}", header);
  } else {
    write_file(options.output, header);
  }
  // Standard output may be the header's, and for a plain export the size is only a note.
  const bool is_result = !options.output.empty() && (integers || !options.check.empty());
  fmt::print(is_result ? stdout : stderr, "{}\n", report);
  print_warnings(warnings);
}

}  // namespace

Command export_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "export",
      .summary = "Writes a model as one C99 header",
      .flags = {{"--name", &options->name, "What every identifier starts with"},
                {"--type", &options->type, "float, or int16 for a chip without floating point"},
                {"--check", &options->check, "A file on whose rows to compare the C with predict"},
                {"-o,--output", &options->output, "The header (default: standard output)"}},
      .run = [options] { run(*options); },
      .seed = &options->seed};
  options->model.add_to(command);
  options->csv.add_to(command);
  return command;
}

}  // namespace skerry
