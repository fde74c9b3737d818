#include "skerry/data/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/resources.hpp"
#include "data/robust.hpp"

namespace skerry {
namespace {

EncodedInput learn_scale(EncodedInput input, const Table& table, const Rows& training,
                         Scaling scaling) {
  const std::vector<float>& raw = table.columns[input.column].values;
  double sum = 0;
  double present = 0;
  float least = std::numeric_limits<float>::max();
  float most = -least;
  for (const auto row : training) {
    if (input.is_number() && std::isnan(raw[row])) continue;
    const float value = input.unscaled(raw[row]);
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
      const double deviation = static_cast<double>(input.unscaled(raw[row])) - input.fill;
      squares += deviation * deviation;
    }
    spread = std::sqrt(squares / static_cast<double>(training.size()));
  }
  // Standardised, a few missing cells would stand far out, and be cheap for a network to memorise.
  if (input.marks_missing) spread = std::max(spread, 0.5);
  const bool varies = spread >= std::numeric_limits<float>::min();
  input.offset = scaling == Scaling::unit && varies ? least : input.fill;
  input.scale = varies ? static_cast<float>(1 / spread) : 0;
  return input;
}

void add_categories(Encoding& encoding, const Table& table, std::size_t column,
                    const Rows& training, Inputs inputs) {
  const Column& raw = table.columns[column];
  std::vector<std::size_t> counts(raw.categories.size());
  for (const auto row : training) {
    if (raw.values[row] != unknown_category) ++counts[static_cast<std::size_t>(raw.values[row])];
  }
  // Where most rows have a category of their own, as with names, those can only be memorised.
  constexpr std::size_t few = 10;
  const std::size_t lone = std::ranges::count(counts, 1U);
  const std::size_t least_rows =
      inputs == Inputs::robust && lone > std::max(few, training.size() / 2) ? 2 : 1;
  std::vector<float> kept;
  std::size_t rows_kept = 0;
  for (std::size_t category = 0; category < counts.size(); ++category) {
    if (counts[category] < least_rows) continue;
    kept.push_back(static_cast<float>(category));
    rows_kept += counts[category];
  }
  // One input tells two categories apart.
  if (kept.size() == 2 && rows_kept == training.size()) {
    return encoding.push_back({.column = column, .category = kept[1], .other_category = kept[0]});
  }
  for (const float category : kept) encoding.push_back({.column = column, .category = category});
}

/// `halves` stands in for the labels of a regression, and is otherwise empty.
void add_robust_numbers(Encoding& encoding, const Table& table, std::size_t column,
                        const Rows& training, std::span<const Label> halves) {
  const std::vector<float>& raw = table.columns[column].values;
  std::vector<float> numbers;
  numbers.reserve(training.size());
  for (const auto row : training) {
    if (!std::isnan(raw[row])) numbers.push_back(raw[row]);
  }
  const std::vector<float> codes =
      halves.empty() ? find_codes(raw, table.labels, table.classes.size(), training)
                     : find_codes(raw, halves, 2, training);
  for (const float code : codes) encoding.push_back({.column = column, .category = code});
  if (codes.empty()) {
    encoding.push_back(
        {.column = column, .transform = numbers.empty() ? Transform{} : learn_transform(numbers)});
    if (const auto tail = learn_tail(numbers, encoding.back().transform))
      encoding.push_back({.column = column, .transform = *tail});
  }
  // Fewer missing cells than this can show nothing.
  constexpr std::size_t fewest_missing = 5;
  if (!numbers.empty() && training.size() - numbers.size() >= fewest_missing)
    encoding.push_back({.column = column, .marks_missing = true});
}

}  // namespace

Encoding learn_encoding(const Table& table, const Rows& training, Scaling scaling, Inputs inputs) {
  const std::vector<Label> halves =
      table.task() == TaskKind::regression ? upper_half(table, training) : std::vector<Label>();
  Encoding encoding;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (!table.columns[column].categories.empty()) {
      add_categories(encoding, table, column, training, inputs);
    } else if (inputs == Inputs::robust && !table.prescaled) {
      add_robust_numbers(encoding, table, column, training, halves);
    } else {
      encoding.push_back({.column = column});
    }
  }
  // Training holds the encoded rows twice: as they are, and packed for the kernel.
  require_memory(2.0 * sizeof(float) * static_cast<double>(encoding.size() * training.size()),
                 fmt::format("{} rows of {} inputs, one for each number or category,",
                             training.size(), encoding.size()));
  for (EncodedInput& input : encoding) input = learn_scale(input, table, training, scaling);
  return encoding;
}

TargetScale learn_target_scale(const Table& table, const Rows& training) {
  if (table.task() != TaskKind::regression || training.empty()) return {};
  const auto count = static_cast<double>(training.size());
  // Differences from one row make the mean of equal targets exact.
  const double first = table.targets[training.front()];
  double sum = 0;
  for (const auto row : training) sum += table.targets[row] - first;
  const double mean = first + sum / count;
  double squares = 0;
  for (const auto row : training)
    squares += (table.targets[row] - mean) * (table.targets[row] - mean);
  return {mean, squares > 0 ? std::sqrt(squares / count) : 1};
}

Dataset encode(const Table& table, const Encoding& encoding, const Rows& rows,
               TargetScale target_scale) {
  Dataset data;
  if (table.task() == TaskKind::regression) {
    const auto [mean, deviation] = target_scale;
    for (const auto row : rows)
      data.targets.push_back(static_cast<float>((table.targets[row] - mean) / deviation));
  }
  data.class_weights.assign(table.classes.size(), 1);
  data.groups = table.groups.subset(rows);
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
