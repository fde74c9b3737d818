#include "skerry/data/dataset.hpp"

#include <algorithm>

namespace skerry {

std::vector<std::size_t> class_counts(std::span<const Label> labels, std::size_t classes) {
  std::vector<std::size_t> counts(classes);
  for (const Label label : labels) ++counts[label];
  return counts;
}

void balance_classes(Dataset& data) {
  const std::vector<std::size_t> counts = class_counts(data.labels, data.classes());
  const std::size_t present = counts.size() - std::ranges::count(counts, 0U);
  std::ranges::transform(counts, data.class_weights.begin(), [&](std::size_t count) {
    return count == 0 ? 0 : static_cast<double>(data.rows()) / static_cast<double>(present * count);
  });
}

}  // namespace skerry
