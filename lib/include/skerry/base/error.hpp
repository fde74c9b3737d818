#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace skerry {

/// Bad usage or input: something the caller can put right. Programs exit with 2 on it.
///
/// Messages and notes name an option as in "option `missing`" or "option `decimal=comma`". A front
/// end may rewrite that in its own terms, as the programs do with their flags.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace skerry
