#include <fmt/format.h>

#include <fstream>
#include <memory>

#include "base/number.hpp"
#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "cli/method_flags.hpp"
#include "cli/model_report.hpp"
#include "cli/overlap.hpp"
#include "cli/result_json.hpp"
#include "cli/threshold_flag.hpp"
#include "cli/watch.hpp"
#include "harness/outputs.hpp"
#include "skerry/base/error.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::string data;
  std::string output;
  std::string method{default_method};
  std::string test_share;
  std::string test;
  std::string plot;
  double time_limit = 0;
  bool json = false;
  std::uint64_t seed = 1;
  TableFlags table;
  MethodFlags training;
  ThresholdFlag threshold;
};

/// A pipe does not say which file feeds it, so the output might be that file.
void check_not_the_piped_data(const Options& options) {
  std::error_code absent;
  const auto is_piped = [&](const std::string& path) {
    return fs::is_fifo(path == "-" ? "/dev/stdin" : path, absent);
  };
  if (!is_piped(options.data) && !is_piped(options.test)) return;
  // A model starts with a brace, and a plot with a tag.
  for (const auto& [path, start] : {std::pair(options.output, '{'), {options.plot, '<'}}) {
    if (!fs::is_regular_file(path, absent) || fs::is_empty(path, absent) ||
        std::ifstream(path).peek() == start)
      continue;
    throw InputError(
        "{}: this is no {}, and may be the data being read; remove it or write to another", path,
        start == '{' ? "model" : "plot");
  }
}

void check(const Options& options) {
  if (!options.test_share.empty() && !parse_number<double>(options.test_share)) {
    throw InputError("--test-share takes a number, not '{}'", options.test_share);
  }
  if (!options.test_share.empty() && !options.test.empty())
    throw InputError("give --test or --test-share, not both");
  if (is_proben1(options.data) && !(options.test_share.empty() && options.test.empty())) {
    throw InputError("{}: a .dt file fixes its own test rows", options.data);
  }
  if (options.data == "-" && options.test == "-")
    throw InputError("DATA and --test cannot both be standard input");
  if (options.time_limit < 0) throw InputError("--time-limit cannot be negative");
  check_output(options.output, {options.data, options.test});
  check_output(options.plot, {options.data, options.test, options.output});
  check_not_the_piped_data(options);
}

/// `path` if no file is there, and otherwise a free name beside it, such as m.interrupted.json.
std::string without_replacing(const fs::path& path) {
  std::error_code absent;
  fs::path free = path;
  for (int number = 1; fs::is_regular_file(free, absent); ++number) {
    free = path;
    free.replace_extension(fmt::format("interrupted{}{}",
                                       number > 1 ? fmt::format("-{}", number) : "",
                                       path.extension().string()));
  }
  return free;
}

void append(std::vector<std::string>& lines, const std::vector<std::string>& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

void run(const Options& options) {
  const Method& method = find_method(options.method);
  const Settings settings = options.training.configure(method, options.training.set);
  check(options);

  const Stopwatch reading;
  auto [table, split] = options.table.read(options.data);
  Source remarks = table.source;
  print_notes(options.data, remarks.notes);
  FitOptions fit_options{
      .seed = options.seed,
      .test_share = parse_number<double>(options.test_share),
      .split = std::move(split),
      .threshold = options.threshold.read(outline_model(table),
                                          class_counts(table.labels, table.classes.size()))};
  if (!options.test.empty()) {
    const Table& test = fit_options.test.emplace(
        read_labelled(outline_model(table), options.test, options.table.csv));
    append(remarks.notes, test.source.notes);
    append(remarks.warnings, test.source.warnings);
    if (options.table.split.empty()) append(remarks.warnings, name_overlap(table, test));
  }
  const double read_seconds = reading.seconds();

  Watch watch(method.name, options.time_limit);
  fit_options.observer = std::ref(watch);
  const Fit result = fit(std::move(table), method, settings, fit_options);
  watch.finish();

  // Whoever sends a signal wants to stop, and not to lose the model of an earlier fit.
  const int signal = watch.signal();
  const std::string output = signal != 0 ? without_replacing(options.output) : options.output;
  if (!output.empty()) save_model(result.model, output);
  append(remarks.warnings, warnings(result));
  if (output != options.output)
    remarks.warnings.push_back(
        fmt::format("{} is as it was; this model is in {}", options.output, output));
  const bool has_front = !result.model.training.front.empty();
  if (!options.plot.empty() && !has_front)
    remarks.warnings.push_back(method.name + " kept no front to plot");
  if (options.json) {
    fmt::print("{}", result_json(result.model, result.evaluation, {read_seconds, result.seconds},
                                 remarks, result.training_cost));
  } else {
    fmt::print("{}\n{}\n", render(describe(result), Format::text),
               output.empty() ? "The model is not saved; -o FILE saves it."
                              : "Saved the model to " + output);
  }
  std::fflush(stdout);
  print_warnings(remarks.warnings);
  if (!options.plot.empty() && has_front) {
    write_svg(signal != 0 ? without_replacing(options.plot) : options.plot,
              {front_panel(result.model)});
  }
  if (signal != 0) end_by_signal(signal);
}

}  // namespace

Command fit_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "fit",
      .summary = "Trains a classifier or a regression, and tests it on rows that it never saw",
      .flags = {{"DATA", &options->data, "A CSV or TSV file, - for standard input, or a .dt file",
                 true},
                {"-o,--output", &options->output, "Where to save the model"},
                {"--method", &options->method, "One of those that `skerry methods` lists"},
                {"--test-share", &options->test_share,
                 "Share of rows held out to test (default: 0.2, and 0 below 50 rows)"},
                {"--test", &options->test, "A labelled file to test on; all of DATA then trains"},
                {"--time-limit", &options->time_limit, "Seconds of training, then keep the best"},
                {"--plot", &options->plot, "An SVG file for the front of error against size"},
                {"--json", &options->json, "Print the result as JSON"}},
      .run = [options] { run(*options); },
      .seed = &options->seed};
  options->training.add_to(command, "name=value, a setting of the method");
  options->threshold.add_to(command);
  options->table.add_to(command);
  return command;
}

}  // namespace skerry
