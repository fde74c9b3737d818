#include "skerry/methods/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "methods/built_in.hpp"
#include "skerry/base/error.hpp"
#include "skerry/model/fit.hpp"

namespace skerry {
namespace {

/// A deque keeps the references that `find_method` gave out valid.
std::deque<Method>& registry() {
  static std::deque<Method> all = {
      memetic_method(), island_de(), island_de_wd(), island_de_we(), ga(),
      ga_switch(),      backprop(),  rprop(),        mgnn(),         tabu_annealing(),
      epnet_method(),   de(),        jde(),          l_shade(),      cma_es(),
  };
  return all;
}

}  // namespace

const std::deque<Method>& methods() {
  return registry();
}

void register_method(Method method) {
  if (std::ranges::count(methods(), method.name, &Method::name) > 0) {
    throw InputError("there is already a method named '{}'", method.name);
  }
  registry().push_back(std::move(method));
}

const Method& find_method(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Method& method : methods()) {
    if (method.name == name) return method;
    names.emplace_back(method.name);
  }
  throw InputError("unknown method '{}'; the methods are {}", name, fmt::join(names, ", "));
}

Fit fit(Table table, const FitOptions& options) {
  const Method& method = find_method(default_method);
  return fit(std::move(table), method, method.defaults, options);
}

}  // namespace skerry
