#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "cli/model_report.hpp"
#include "cli/threshold_flag.hpp"
#include "harness/outputs.hpp"
#include "skerry/base/files.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {
namespace {

struct Options {
  std::string model;
  std::string name = "model";
  std::string output;
  /// Accepted as by every command, though nothing here depends on it.
  std::uint64_t seed = 1;
  ThresholdFlag threshold;
};

void export_model(const Options& options) {
  check_output(options.output, {options.model});
  const std::string header = export_c(options.threshold.load(options.model), options.name);
  if (options.output.empty()) {
    fmt::print("{}", header);
  } else {
    write_file(options.output, header);
  }
}

void list_methods(const std::string& name) {
  Grid grid{{"method", "what it is"}};
  Document document;
  if (name.empty()) {
    for (const Method& method : methods()) grid.rows.push_back({method.name, method.summary});
    document.add(grid).add(Paragraph{fmt::format(
        "The default is {}. `skerry methods NAME` lists a method's settings.", default_method)});
  } else {
    const Method& method = find_method(name);
    grid.header = {"setting", "default", "meaning", "allowed"};
    for (const Setting& setting : method.defaults.all()) {
      grid.rows.push_back({setting.name, setting.value, setting.help, setting.allowed});
    }
    document.add(Paragraph{method.name + ": " + method.summary}).add(grid);
  }
  fmt::print("{}", render(document, Format::text));
}

}  // namespace

Command export_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "export",
      .summary = "Writes a model as one C99 header",
      .flags = {{"MODEL", &options->model, "A model from `skerry fit`", true},
                {"--name", &options->name, "What every identifier starts with"},
                {"-o,--output", &options->output, "The header (default: standard output)"}},
      .run = [options] { export_model(*options); },
      .seed = &options->seed};
  options->threshold.add_to(command);
  return command;
}

Command inspect_command() {
  const auto options = std::make_shared<Options>();
  return {.name = "inspect",
          .summary = "Shows what a model uses and how it was trained",
          .flags = {{"MODEL", &options->model, "A model from `skerry fit`", true}},
          .run =
              [options] {
                fmt::print("{}", render(describe(load_model(options->model)), Format::text));
              },
          .seed = &options->seed};
}

Command methods_command() {
  const auto name = std::make_shared<std::string>();
  return {.name = "methods",
          .summary = "Lists the methods, or one method's settings",
          .flags = {{"NAME", name.get(), "A method"}},
          .run = [name] { list_methods(*name); }};
}

}  // namespace skerry
