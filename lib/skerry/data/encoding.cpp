#include "skerry/data/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "skerry/base/memory.hpp"

namespace skerry {
namespace {

/// Expects an input that does not yet scale.
EncodedInput learn_scale(EncodedInput input, const Table& table, const Rows& training,
                         Scaling scaling) {
  const std::vector<float>& raw = table.columns[input.column].values;
  double sum = 0;
  double present = 0;
  float least = std::numeric_limits<float>::max();
  float most = -least;
  for (const auto row : training) {
    if (std::isnan(raw[row])) continue;
    const float value = input(raw[row]);
    sum += value;
    present += 1;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  input.fill = present > 0 ? static_cast<float>(sum / present) : 0;
  if (scaling == Scaling::unit && table.prescaled) return input;
  double spread = static_cast<double>(most) - least;
  if (scaling == Scaling::standard && spread > 0) {
    double squares = 0;
    for (const auto row : training) {
      const double deviation = static_cast<double>(input(raw[row])) - input.fill;
      squares += deviation * deviation;
    }
    spread = std::sqrt(squares / static_cast<double>(training.size()));
  }
  const bool varies = spread >= std::numeric_limits<float>::min();
  input.offset = scaling == Scaling::unit && varies ? least : input.fill;
  input.scale = varies ? static_cast<float>(1 / spread) : 0;
  return input;
}

std::vector<std::size_t> categories_to_encode(const Column& column, const Rows& training) {
  std::vector<bool> seen(column.categories.size());
  for (const auto row : training) seen[static_cast<std::size_t>(column.values[row])] = true;
  std::vector<std::size_t> categories;
  for (std::size_t category = 0; category < seen.size(); ++category) {
    if (seen[category]) categories.push_back(category);
  }
  // One input tells two categories apart.
  if (categories.size() == 2) categories.erase(categories.begin());
  return categories;
}

}  // namespace

Encoding learn_encoding(const Table& table, const Rows& training, Scaling scaling) {
  Encoding encoding;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (table.columns[column].categories.empty()) {
      encoding.push_back({.column = column});
      continue;
    }
    for (const std::size_t category : categories_to_encode(table.columns[column], training)) {
      encoding.push_back({.column = column, .category = category});
    }
  }
  // Training holds the encoded rows twice: as they are, and packed for the kernel.
  require_memory(2.0 * sizeof(float) * static_cast<double>(encoding.size() * training.size()),
                 fmt::format("{} rows of {} inputs, one for each number or category,",
                             training.size(), encoding.size()));
  for (EncodedInput& input : encoding) input = learn_scale(input, table, training, scaling);
  return encoding;
}

Dataset encode(const Table& table, const Encoding& encoding, const Rows& rows) {
  Dataset data;
  data.class_weights.assign(table.classes.size(), 1);
  data.labels.reserve(rows.size());
  for (const auto row : rows) data.labels.push_back(table.labels[row]);
  data.values.resize(encoding.size() * rows.size());
  auto next = data.values.begin();
  for (const EncodedInput& input : encoding) {
    data.columns.push_back(input.column);
    const std::vector<float>& raw = table.columns[input.column].values;
    for (const auto row : rows) *next++ = input(raw[row]);
  }
  return data;
}

}  // namespace skerry
