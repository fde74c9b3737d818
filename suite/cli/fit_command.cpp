#include <fmt/format.h>

#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "cli/method_flags.hpp"
#include "cli/model_report.hpp"
#include "cli/watch.hpp"
#include "harness/outputs.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/number.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  std::string data;
  std::string output;
  std::string method{default_method};
  std::string test_share;
  std::string plot;
  double time_limit = 0;
  bool json = false;
  std::uint64_t seed = 1;
  TableFlags table;
  MethodFlags training;
};

Json summary(const Fit& fit) {
  const Model& model = fit.model;
  const Measured& measured = model.training.measured;
  Json columns = Json::array();
  for (const ModelInput& input : model.inputs) columns.push_back(input.name);
  return {{"method", model.training.method},
          {"settings", model.training.settings},
          {"seed", model.training.seed},
          {"target", model.target},
          {"classes", model.classes},
          {"columns", columns},
          {"inputs", model.inputs.size()},
          {"network_inputs", model.network.inputs.size()},
          {"hidden", model.network.hidden_neurons()},
          {"weights", model.network.weight_count()},
          {"evaluations", model.training.evaluations},
          {"train_seconds", fit.seconds},
          {"train_rows", model.training.rows},
          {"stop", stop_name(model.training.stop)},
          {"capped", model.training.stop == Stop::capped},
          {"measured_on", measured.held_out ? "test" : "training"},
          {"rows", measured.rows},
          {"errors", measured.errors},
          {"error_percent", measured.percent(measured.errors)},
          {"balanced_error_percent", 100 * fit.assessment.balanced_error()},
          {"baseline_error_percent", measured.percent(measured.baseline_errors)},
          {"confusion", fit.assessment.confusion}};
}

void run(const Options& options) {
  const Method& method = find_method(options.method);
  const Settings settings = options.training.configure(method, options.training.set);
  const auto test_share = parse_number<double>(options.test_share);
  if (!options.test_share.empty() && !test_share) {
    throw InputError("--test-share takes a number, not '{}'", options.test_share);
  }
  if (options.time_limit < 0) throw InputError("--time-limit cannot be negative");
  check_output(options.output, {options.data});
  check_output(options.plot, {options.data, options.output});

  const auto start = std::chrono::steady_clock::now();
  auto [table, split] = options.table.read(options.data);
  const std::chrono::duration<double> reading = std::chrono::steady_clock::now() - start;
  if (split && test_share) throw InputError("{}: a .dt file fixes its own test rows", options.data);
  const std::vector<std::string> notes = table.source.notes;
  print_notes(options.data, notes);
  Watch watch(method.name, options.time_limit);
  const Fit result = fit(std::move(table), method, settings,
                         {options.seed, test_share, std::move(split), std::ref(watch)});
  watch.finish();
  if (!options.output.empty()) save_model(result.model, options.output);

  auto cautions = warnings(result, settings);
  const bool has_front = !result.model.training.front.empty();
  if (!options.plot.empty() && !has_front)
    cautions.push_back(method.name + " kept no front to plot");
  if (options.json) {
    Json json = summary(result);
    json.update({{"read_seconds", reading.count()}, {"notes", notes}, {"warnings", cautions}});
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
  } else {
    fmt::print("{}\n{}\n", render(describe(result), Format::text),
               options.output.empty() ? "The model is not saved; -o FILE saves it."
                                      : "Saved the model to " + options.output);
  }
  std::fflush(stdout);
  for (const std::string& caution : cautions) fmt::print(stderr, "warning: {}\n", caution);
  if (!options.plot.empty() && has_front) write_svg(options.plot, {front_panel(result.model)});
}

}  // namespace

Command fit_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "fit",
      .summary = "Trains a classifier and tests it on rows that it never saw",
      .flags = {{"DATA", &options->data, "A CSV or TSV file, - for standard input, or a .dt file",
                 true},
                {"-o,--output", &options->output, "Where to save the model"},
                {"--method", &options->method, "One of those that `skerry methods` lists"},
                {"--test-share", &options->test_share,
                 "Share of rows held out to test (default: 0.2, and 0 below 50 rows)"},
                {"--time-limit", &options->time_limit, "Seconds of training, then keep the best"},
                {"--plot", &options->plot, "An SVG file for the front of error against size"},
                {"--json", &options->json, "Print the result as JSON"}},
      .run = [options] { run(*options); },
      .seed = &options->seed};
  options->training.add_to(command, "name=value, a setting of the method");
  options->table.add_to(command);
  return command;
}

}  // namespace skerry
