// Each sum gets the finest scale at which interval arithmetic, on the rounded weights themselves,
// proves that it fits 32 bits whatever the inputs are.

#include "model/integers.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "model/arithmetic.hpp"
#include "model/rounded_sum.hpp"
#include "model/runner.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// The export keeps a value's place, in bytes, in 15 bits.
constexpr std::size_t most_values = 16383;
/// In a larger network, the weights' rounding would be the largest error by far.
constexpr std::size_t most_links_without_fractions = 64;
/// A regression's answers are held to at least so many deviations from the mean.
constexpr double answer_reach = 32;

/// Spreads the reading's range over 16 bits.
ScaledValue round_reading(Reading& reading, IntegerInput& input) {
  // The export needs the limits to keep their signs.
  reading.low = -std::abs(std::clamp(reading.usual.low, reading.low, 0.0F));
  reading.high = std::abs(std::clamp(reading.usual.high, 0.0F, reading.high));
  Reading centred = reading;
  centred.centre = 0;
  const float fill = value_of(centred, NAN);
  const auto [low, high] =
      std::minmax<double>({fill, value_of(centred, reading.low), value_of(centred, reading.high)});
  input.middle = static_cast<float>((low + high) / 2);
  const double reach = std::max(high - input.middle, input.middle - low);
  if (!std::isfinite(reach)) throw InputError("an input's range is too wide for int16");
  input.factor = static_cast<float>(std::min(32767 / std::max(reach, 0x1p-100), 0x1p100));
  input.fill = op_nearest((fill - input.middle) * input.factor);
  return {input.middle, 1.0 / input.factor, {-32767, 32767}, static_cast<double>(input.fill)};
}

/// A column's first use has the column's own slot. The look-up of whether a number is missing can
/// read the number's.
void assign_slots(IntegerOperations& integers) {
  std::vector<bool> taken(integers.slots);
  const auto take = [&](std::size_t column) {
    if (taken[column]) return integers.slots++;
    taken[column] = true;
    return column;
  };
  for (const Reading& reading : integers.list.readings)
    integers.inputs.push_back({take(reading.column)});
  for (const Lookup& lookup : integers.list.lookups)
    integers.lookup_slots.push_back(lookup.codes.empty() ? lookup.column : take(lookup.column));
}

class Rounder {
 public:
  explicit Rounder(IntegerOperations& integers)
      : integers_(integers), list_(integers.list), entries_(list_.sums.size()) {
    for (std::size_t at = 0; at < list_.readings.size(); ++at)
      values_.push_back(round_reading(list_.readings[at], integers.inputs[at]));
    for (std::size_t at = 0; at < list_.lookups.size(); ++at) {
      for (Lookup::Entry& entry : list_.lookups[at].entries)
        entries_[entry.sum][at].push_back(&entry);
    }
  }

  void round_hidden(std::size_t at) {
    const Curve curve = list_.sums[at].curve;
    const double factor = curve == Curve::tanh   ? 2 * std::numbers::log2e
                          : curve == Curve::ramp ? 16
                                                 : 1;
    SumScale scale{finest_point(at, factor)};
    const Extent range = settle(at, std::ldexp(factor, scale.point));
    const auto result = [&](double sum) -> double {
      return bend(curve, static_cast<std::int32_t>(sum), scale);
    };
    ScaledValue value{.unit = 0x1p-15};
    if (curve == Curve::ramp) {
      while (result(range.high) > INT16_MAX) ++scale.shift;
      value.unit = std::ldexp(2 / factor, scale.shift - scale.point);
      value.zero = 32768 * value.unit;
      value.typical = -32768;
    } else if (curve == Curve::none) {
      scale.shift = shift_to_fit(range.reach());
      value.unit = std::ldexp(2, scale.shift - scale.point);
    }
    // The S-shaped curves rise only to within their rounding.
    const bool s_shaped = curve == Curve::tanh || curve == Curve::softsign;
    value.range = s_shaped ? Extent{-32767, 32767} : Extent{result(range.low), result(range.high)};
    values_.push_back(value);
    integers_.scales.push_back(scale);
  }

  /// The outputs share one scale, so that they can be compared.
  void round_outputs() {
    const double factor = list_.threshold ? std::numbers::log2e : 1;
    const std::vector<float> offsets = std::exchange(list_.decision_offsets, {});
    double largest_offset = 0;
    if (const auto& threshold = list_.threshold) {
      const double score = std::clamp<double>(threshold->score, 1e-30, 1 - 0x1p-24);
      list_.sums[list_.hidden() + threshold->label].bias -= std::log(score / (1 - score));
      for (const double offset : offsets)
        largest_offset = std::max(largest_offset, std::abs(offset));
    } else {
      for (std::size_t at = 0; at < offsets.size(); ++at)
        list_.sums[list_.hidden() + at].bias += offsets[at];
    }
    SumScale scale{30};
    for (std::size_t at = list_.hidden(); at < list_.sums.size(); ++at)
      scale.point = std::min(scale.point, finest_point(at, factor, largest_offset));
    const double one = std::ldexp(factor, scale.point);
    double reach = 0;
    for (std::size_t at = list_.hidden(); at < list_.sums.size(); ++at)
      reach = settle(at, one).reach();
    for (std::size_t at = 0; list_.threshold && at < offsets.size(); ++at)
      integers_.offsets.push_back(std::trunc(offsets[at] * one));
    scale.shift = shift_to_fit(std::min(reach, answer_reach * one));
    integers_.step = std::ldexp(2, scale.shift - scale.point);
    integers_.scales.resize(list_.sums.size(), scale);
  }

 private:
  static int shift_to_fit(double reach) {
    int shift = 0;
    while (std::ldexp(reach, -shift - 1) > INT16_MAX) ++shift;
    return shift;
  }

  /// `spare` is what may be added to the sum later.
  int finest_point(std::size_t at, double factor, double spare = 0) const {
    for (int point = 30; point > 0; --point) {
      const double scale = std::ldexp(factor, point);
      if (round_sum(list_.sums[at], entries_[at], values_, scale, integers_.fractions).reach +
              spare * scale <=
          largest_sum)
        return point;
    }
    throw InputError("the weights are too large for int16; export the model as float");
  }

  /// Replaces the sum and its entries with whole numbers, and returns its range.
  Extent settle(std::size_t at, double scale) {
    RoundedSum rounded =
        round_sum(list_.sums[at], entries_[at], values_, scale, integers_.fractions);
    if (!(rounded.reach <= largest_sum))
      throw InputError("the weights are too large for int16; export the model as float");
    list_.sums[at] = std::move(rounded.sum);
    for (const auto& [lookup, own] : entries_[at]) {
      for (Lookup::Entry* entry : own) entry->amount = std::round(entry->amount * scale);
    }
    return rounded.range;
  }

  IntegerOperations& integers_;
  Operations& list_;
  std::vector<SumEntries> entries_;
  std::vector<ScaledValue> values_;
};

}  // namespace

IntegerOperations round_to_integers(Operations list, std::size_t model_inputs) {
  if (list.readings.size() + list.sums.size() > most_values) {
    throw InputError("int16 takes at most {} numeric inputs and neurons; export the model as float",
                     most_values);
  }
  IntegerOperations integers{std::move(list), model_inputs};
  assign_slots(integers);
  std::size_t links = 0;
  for (const Sum& sum : integers.list.sums) links += sum.links.size();
  integers.fractions = links > most_links_without_fractions;
  Rounder rounder(integers);
  for (std::size_t at = 0; at < integers.list.hidden(); ++at) rounder.round_hidden(at);
  rounder.round_outputs();
  return integers;
}

}  // namespace skerry
