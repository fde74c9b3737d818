#include "model/rounded_sum.hpp"

#include <cmath>

namespace skerry {

RoundedSum round_sum(const Sum& real, const SumEntries& entries,
                     std::span<const ScaledValue> values, double scale, bool fractions) {
  RoundedSum rounded{{.bias = real.bias * scale, .curve = real.curve}};
  Extent partial;
  for (const auto [source, real_weight] : real.links) {
    const ScaledValue& value = values[source];
    const double exact = real_weight * scale * value.unit;
    const double weight = fractions ? std::round(exact * 256) / 256 : std::round(exact);
    if (!(std::abs(weight) <= INT16_MAX)) return {.reach = HUGE_VAL};
    rounded.sum.bias += real_weight * scale * value.zero + (exact - weight) * value.typical;
    if (weight != 0) rounded.sum.links.push_back({source, weight});
    const double one_end = std::floor(weight * value.range.low);
    const double other_end = std::floor(weight * value.range.high);
    rounded.range.add(one_end, other_end);
    partial.add(std::min({one_end, other_end, 0.0}), std::max({one_end, other_end, 0.0}));
  }
  for (const auto& [lookup, own] : entries) {
    Extent amounts;
    for (const Lookup::Entry* entry : own) {
      const double amount = std::round(entry->amount * scale);
      amounts = {std::min(amounts.low, amount), std::max(amounts.high, amount)};
    }
    if (amounts.reach() > largest_sum) return {.reach = HUGE_VAL};
    rounded.range.add(amounts.low, amounts.high);
    partial.add(amounts.low, amounts.high);
  }
  const double bias = rounded.sum.bias = std::round(rounded.sum.bias);
  rounded.range.add(bias, bias);
  partial.add(bias, bias);
  rounded.reach = partial.reach();
  return rounded;
}

}  // namespace skerry
