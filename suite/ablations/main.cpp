// All of `skerry`, with further methods that each lack one part of `memetic`.

#include "methods/memetic/recipe.hpp"
#include "skerry/cli.hpp"
#include "skerry/methods/registry.hpp"

int main(int argc, char** argv) {
  const auto add = [](const std::string& name, const skerry::memetic::Recipe& recipe) {
    skerry::register_method(skerry::memetic::method_from("memetic-" + name, recipe));
  };
  add("three-folds", {.folds = 3});
  add("no-ramps", {.ramps_each = 0});
  add("only-broad-teachers", {.round_gradients = 0});
  add("no-mixtures", {.reach = 0});
  add("no-labels", {.label_share = 0});
  add("no-second-layer", {.second_layer = 0});
  add("no-shortcuts", {.shortcuts = false});
  // With one weight in a block, the others cannot make up for a cut.
  add("no-surgeon", {.block = 1});
  return skerry::run_cli(argc, argv);
}
