#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace skerry {

/// FNV-1a. Unlike std::hash it is the same everywhere, so it may key streams and be stored.
class Hash {
 public:
  Hash& add(std::span<const std::byte> bytes) {
    for (const std::byte byte : bytes) {
      state_ = (state_ ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
    }
    return *this;
  }
  Hash& add(std::string_view text) { return add(std::as_bytes(std::span(text))); }
  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0xcbf29ce484222325;
};

}  // namespace skerry
