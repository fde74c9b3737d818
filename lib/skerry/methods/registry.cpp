#include "skerry/methods/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "skerry/base/error.hpp"
#include "skerry/methods/backprop.hpp"
#include "skerry/methods/ga.hpp"
#include "skerry/methods/island_de.hpp"
#include "skerry/methods/memetic.hpp"
#include "skerry/methods/rprop.hpp"

namespace skerry {

const std::vector<Method>& methods() {
  static const std::vector<Method> all = {
      memetic_method(), island_de(), island_de_wd(), island_de_we(), ga(),
      ga_switch(),      backprop(),  rprop(),
  };
  return all;
}

const Method& find_method(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Method& method : methods()) {
    if (method.name == name) return method;
    names.emplace_back(method.name);
  }
  throw InputError("unknown method '{}'; the methods are {}", name, fmt::join(names, ", "));
}

}  // namespace skerry
