#include "skerry/cli.hpp"

#include <filesystem>

#include "cli/commands.hpp"

namespace skerry {

int run_cli(int argc, char** argv) {
  return run_program(
      {.name = std::filesystem::path(argc > 0 ? argv[0] : "skerry").filename(),
       .summary = "Finds a very small neural network that predicts a column of a table",
       .subcommands = {fit_command(), predict_command(), evaluate_command(), cv_command(),
                       export_command(), inspect_command(), methods_command()}},
      argc, argv);
}

}  // namespace skerry
