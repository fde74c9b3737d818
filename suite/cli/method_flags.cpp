#include "cli/method_flags.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "base/number.hpp"
#include "skerry/base/error.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/fit.hpp"

namespace skerry {
namespace {

using Assignments = std::vector<std::string>;
/// For each setting, its assignments.
using Axes = std::map<std::string, Assignments>;

std::vector<Assignments> combinations(const Axes& axes) {
  constexpr std::size_t most = 10'000;
  std::vector<Assignments> points(1);
  for (const auto& [name, axis] : axes) {
    if (points.size() * axis.size() > most) {
      throw InputError("--set is over the limit of {} combinations", most);
    }
    std::vector<Assignments> longer;
    for (const Assignments& point : points) {
      for (const std::string& assignment : axis) longer.emplace_back(point).push_back(assignment);
    }
    points = std::move(longer);
  }
  return points;
}

std::vector<std::vector<Assignments>> settings_grid(std::span<const Method> methods,
                                                    std::span<const std::string> set) {
  std::vector<Axes> axes(methods.size());
  for (const std::string& entry : set) {
    const std::size_t equals = entry.find('=');
    if (equals == std::string::npos || equals + 1 == entry.size()) {
      throw InputError("setting '{}' must have the form name=value", entry);
    }
    const std::size_t start = entry.rfind(':', equals) + 1;
    const std::string name = entry.substr(start, equals - start);
    bool taken = false;
    for (std::size_t at = 0; at < methods.size(); ++at) {
      const Method& method = methods[at];
      if (start > 0 ? entry.substr(0, start - 1) != method.name : !method.defaults.has(name))
        continue;
      taken = true;
      std::istringstream values(entry.substr(equals + 1));
      for (std::string value; std::getline(values, value, ',');) {
        axes[at][name].push_back(fmt::format("{}={}", name, value));
      }
    }
    if (taken) continue;
    throw InputError("setting '{}' belongs to none of the chosen methods; see `skerry methods`",
                     entry.substr(0, equals));
  }
  std::vector<std::vector<Assignments>> grid(methods.size());
  std::ranges::transform(axes, grid.begin(), combinations);
  return grid;
}

}  // namespace

void MethodFlags::add_to(Command& command, const std::string& help_for_set) {
  command.flags.insert(
      command.flags.end(),
      {{"--set", &set, help_for_set},
       {"--max-weights", &max_weights, "The most weights that the network may have, biases too"},
       {"--max-inputs", &max_inputs, "The most columns that the network may read"},
       {"--class-weight", &class_weight, "balanced makes each class count as much as any other"}});
}

Settings MethodFlags::configure(const Method& method, Assignments assignments) const {
  for (const auto& [name, budget] :
       {std::pair("max-weights", max_weights), {"max-inputs", max_inputs}}) {
    if (budget.empty()) continue;
    if (parse_number<std::size_t>(budget).value_or(0) == 0) {
      throw InputError("--{} takes a whole number, 1 or more, not '{}'", name, budget);
    }
    if (!method.defaults.has(name)) {
      throw InputError(
          "method '{}' cannot keep a budget; --{} needs one with that setting, such "
          "as memetic",
          method.name, name);
    }
    assignments.push_back(fmt::format("{}={}", name, budget));
  }
  if (!class_weight.empty()) assignments.push_back("class-weight=" + class_weight);
  return method.configure(assignments);
}

std::vector<MethodChoice> MethodFlags::choose(std::span<const std::string> names) const {
  std::vector<Method> methods;
  for (const std::string& name : names) methods.push_back(find_method(name));
  if (methods.empty()) methods.push_back(find_method(default_method));
  const auto grid = settings_grid(methods, set);
  std::vector<MethodChoice> choices;
  for (std::size_t at = 0; at < methods.size(); ++at) {
    for (const auto& assignments : grid[at]) {
      std::string name = methods[at].name;
      for (const std::string& assignment : assignments) (name += ' ') += assignment;
      choices.push_back({name, methods[at], configure(methods[at], assignments)});
    }
  }
  return choices;
}

}  // namespace skerry
