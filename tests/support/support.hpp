#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "skerry/base/rng.hpp"
#include "skerry/data/table.hpp"

namespace skerry::testing {

/// Inputs in [0, 1], a third of them mostly zero. Classes follow a linear rule, so they can be
/// learnt.
Table random_table(std::size_t rows, std::size_t inputs, std::size_t classes, Rng rng);
Dataset random_dataset(std::size_t rows, std::size_t inputs, std::size_t classes, Rng rng);

/// The message of the InputError that `action` throws, or "accepted".
std::string refusal(const std::function<void()>& action);

bool mentions(std::string_view text, std::string_view part);

/// A fresh folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace skerry::testing
