// What the int16 export computes, step for step.

#include <algorithm>
#include <cmath>

#include "model/arithmetic.hpp"
#include "model/integers.hpp"
#include "model/runner.hpp"

namespace skerry {
namespace {

/// Whether exp(output - own) adds up to at most 1 over the other classes. The threshold's odds are
/// in the bias of its own output.
bool meets_threshold(std::span<const std::int32_t> outputs, Label own, int point) {
  std::uint32_t others = 0;
  for (Label label = 0; label < outputs.size(); ++label) {
    if (label == own) continue;
    if (outputs[label] > outputs[own]) return false;
    others += op_decay_int(
        static_cast<std::uint32_t>(outputs[own]) - static_cast<std::uint32_t>(outputs[label]),
        point);
  }
  return others <= 65536;
}

int decide(const IntegerOperations& integers, std::span<std::int32_t> outputs) {
  const SumScale scale = integers.scales.back();
  if (outputs.size() == 1) return op_linear_int(outputs[0], scale.shift);
  const auto& threshold = integers.list.threshold;
  if (threshold && meets_threshold(outputs, threshold->label, scale.point))
    return static_cast<int>(threshold->label);
  for (std::size_t at = 0; at < integers.offsets.size(); ++at)
    outputs[at] += static_cast<std::int32_t>(integers.offsets[at]);
  if (threshold) outputs[threshold->label] = INT32_MIN;
  return static_cast<int>(std::ranges::max_element(outputs) - outputs.begin());
}

}  // namespace

std::int32_t bend(Curve curve, std::int32_t sum, SumScale scale) {
  if (curve == Curve::ramp) return op_ramp_int(sum, scale.point, scale.shift);
  if (curve == Curve::tanh) return op_tanh_int(sum, scale.point);
  if (curve == Curve::softsign) return op_softsign_int(sum, scale.point);
  return op_linear_int(sum, scale.shift);
}

std::vector<std::int16_t> quantize(const IntegerOperations& integers, std::span<const float> raw) {
  const Operations& list = integers.list;
  std::vector<std::int16_t> inputs(integers.slots);
  for (std::size_t at = 0; at < list.lookups.size(); ++at) {
    const float cell = raw[list.lookups[at].column];
    inputs[integers.lookup_slots[at]] =
        static_cast<std::int16_t>(std::isnan(cell) ? missing_key : key_of(list.lookups[at], cell));
  }
  for (std::size_t at = 0; at < list.readings.size(); ++at) {
    const float cell = raw[list.readings[at].column];
    const IntegerInput& input = integers.inputs[at];
    const float scaled = (value_of(list.readings[at], cell) - input.middle) * input.factor;
    inputs[input.slot] =
        static_cast<std::int16_t>(std::isnan(cell) ? missing_key : op_nearest(scaled));
  }
  return inputs;
}

int predict_int(const IntegerOperations& integers, std::span<const std::int16_t> inputs) {
  const Operations& list = integers.list;
  std::vector<std::int32_t> values;
  values.reserve(list.readings.size() + list.sums.size());
  for (const IntegerInput& input : integers.inputs)
    values.push_back(inputs[input.slot] == missing_key ? input.fill : inputs[input.slot]);
  for (const Sum& sum : list.sums) values.push_back(static_cast<std::int32_t>(sum.bias));
  const std::span sums = std::span(values).last(list.sums.size());
  for (std::size_t at = 0; at < list.lookups.size(); ++at) {
    const Lookup& lookup = list.lookups[at];
    const int given = inputs[integers.lookup_slots[at]];
    const int key = given == missing_key ? lookup.key_if_missing : given;
    auto entry = std::ranges::lower_bound(lookup.entries, key, {}, &Lookup::Entry::key);
    for (; entry != lookup.entries.end() && entry->key == key; ++entry)
      sums[entry->sum] += static_cast<std::int32_t>(entry->amount);
  }
  for (std::size_t at = 0; at < sums.size(); ++at) {
    for (const Link& link : list.sums[at].links)
      sums[at] += static_cast<std::int32_t>(std::floor(link.weight * values[link.source]));
    if (at < list.hidden()) sums[at] = bend(list.sums[at].curve, sums[at], integers.scales[at]);
  }
  return decide(integers, sums.last(list.outputs));
}

}  // namespace skerry
