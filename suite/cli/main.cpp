#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace skerry;
  return run_program(
      {.name = "skerry",
       .summary = "Finds a very small neural classifier for a table",
       .subcommands = {fit_command(), predict_command(), evaluate_command(), cv_command(),
                       export_command(), inspect_command(), methods_command()}},
      argc, argv);
}
