#include "cli/overlap.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/text.hpp"
#include "data/copies.hpp"

namespace skerry {

std::vector<std::string> name_overlap(const Table& training, const Table& test) {
  Table both{.columns = training.columns, .labels = training.labels, .targets = training.targets};
  both.targets.insert(both.targets.end(), test.targets.begin(), test.targets.end());
  both.labels.insert(both.labels.end(), test.labels.begin(), test.labels.end());
  for (std::size_t at = 0; at < both.columns.size(); ++at) {
    std::ranges::copy(test.columns[at].values, std::back_inserter(both.columns[at].values));
  }
  const std::vector<std::uint32_t> originals = find_copies(both).groups.of_row;
  std::size_t rows = 0;
  for (std::size_t row = training.rows(); row < originals.size(); ++row)
    rows += originals[row] < training.rows() ? 1 : 0;
  std::vector<std::uint64_t> groups;
  std::ranges::set_intersection(training.group_keys, test.group_keys, std::back_inserter(groups));

  std::vector<std::string> warnings;
  const auto warn = [&](std::size_t count, std::string_view noun, const std::string& of) {
    if (count == 0) return;
    warnings.push_back(
        fmt::format("the test file shares {}{} with the training file, so its error may be too low",
                    counted(count, noun), of));
  };
  warn(rows, "row", "");
  warn(groups.size(), "value", fmt::format(" of '{}'", printable(training.source.group)));
  return warnings;
}

}  // namespace skerry
