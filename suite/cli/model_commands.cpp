#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/model_flags.hpp"
#include "cli/model_report.hpp"
#include "harness/outputs.hpp"
#include "model/formulas.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {
namespace {

/// Longer formulas are too long to read, so they are printed only on request.
constexpr std::size_t most_weights_to_print = 100;

struct Options {
  ModelFlags model;
  bool formulas = false;
  /// Accepted as by every command, though nothing here depends on it.
  std::uint64_t seed = 1;
};

void inspect_model(const Options& options) {
  const Model model = options.model.load();
  fmt::print("{}\n", render(describe(model), Format::text));
  if (options.formulas || model.network.weight_count() <= most_weights_to_print) {
    fmt::print("The model as formulas, in the table's own units:\n\n{}", formulas(model));
  } else {
    fmt::print("With over {} weights, the model is printed as formulas only by --formulas.\n",
               most_weights_to_print);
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

Command inspect_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "inspect",
      .summary = "Shows what a model uses, how it was trained, and its formulas",
      .flags = {{"--formulas", &options->formulas, "Print the formulas, however large the model"}},
      .run = [options] { inspect_model(*options); },
      .seed = &options->seed};
  options->model.add_to(command);
  return command;
}

Command methods_command() {
  const auto name = std::make_shared<std::string>();
  return {.name = "methods",
          .summary = "Lists the methods, or one method's settings",
          .flags = {{"NAME", name.get(), "A method"}},
          .run = [name] { list_methods(*name); }};
}

}  // namespace skerry
