#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace skerry {

/// Bad usage or input: something the caller can put right. Programs exit with 2 on it.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace skerry
