#include "model/input_operations.hpp"

#include <cmath>

#include "base/text.hpp"
#include "model/arithmetic.hpp"
#include "skerry/base/error.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

/// The x whose cheap_log is this.
double undo_cheap_log(double size) {
  const double whole = std::floor(std::abs(size));
  return std::copysign(std::exp2(whole) * (1 + std::abs(size) - whole) - 1, size);
}

}  // namespace

bool needs_no_centre(const EncodedInput& input) {
  constexpr float most = 8;
  const auto [bounds, centre, gain] = input.transform;
  if (!input.is_number()) return true;
  return !bounds.excludes(0) &&
         std::abs(gain != 0 ? centre * gain : input.offset * input.scale) <= most;
}

Affine make_reading(const EncodedInput& input, bool centred, Reading& reading) {
  const auto [bounds, centre, gain] = input.transform;
  const double scale = input.scale;
  const double unit = 1 / std::abs(scale);
  reading.column = input.column;
  reading.compressed = gain != 0;
  if (centred)
    reading.centre =
        reading.compressed ? centre : std::clamp(input.offset, bounds.low, bounds.high);
  // Without bounds, an absurd number would overflow the sums.
  const float reach = reading.compressed ? FLT_MAX : nearest_float(0x1p60 * unit);
  reading.low = -std::min(reach, std::abs(bounds.low - reading.centre));
  reading.high = std::min(reach, std::abs(bounds.high - reading.centre));
  reading.usual = {reading.low, reading.high};
  if (reading.compressed) {
    reading.shift = centred ? 0 : -centre * gain;
    reading.gain = gain;
    reading.missing = nearest_float((undo_cheap_log(input.fill) - reading.shift) / gain);
    return {scale * 0x1p-23, -scale * input.offset};
  }
  reading.missing = nearest_float(static_cast<double>(input.fill) - reading.centre);
  // The training rows have deviation 1 if the offset is their mean, and otherwise span 0 to 1.
  if (bounds == Bounds()) {
    const auto at = [&](double x) {
      return nearest_float(x * unit + input.offset - reading.centre);
    };
    reading.usual = input.fill == input.offset ? Bounds{at(-32), at(32)} : Bounds{at(-2), at(3)};
  }
  // Folded into a weight, such a scale could leave the range of a float.
  if (unit < 0x1p-60 || unit > 0x1p60) reading.gain = input.scale;
  return {scale / reading.gain, scale * (static_cast<double>(reading.centre) - input.offset)};
}

void hold_in_lookup(const Model& model, const EncodedInput& input, Lookup& lookup,
                    HeldValue& held) {
  const ModelInput& column = model.inputs[input.column];
  lookup.column = input.column;
  held.line = {input.scale, -static_cast<double>(input.offset) * input.scale};
  if (input.marks_missing || !input.category) {
    held.shares[missing_key] = 1;
  } else if (column.categories.empty()) {
    const auto place = std::ranges::find(lookup.codes, *input.category) - lookup.codes.begin();
    if (place == std::ssize(lookup.codes)) lookup.codes.push_back(*input.category);
    held.shares[static_cast<int>(place)] = 1;
  } else {
    lookup.key_if_missing = op_category(value_if_missing(column));
    // Of two categories, any third counts as halfway.
    if (input.other_category) {
      held.line.intercept += 0.5 * input.scale;
      held.shares[op_category(*input.other_category)] = -0.5;
    }
    held.shares[op_category(*input.category)] = input.other_category ? 0.5 : 1;
  }
  if (std::max(column.categories.size(), lookup.codes.size()) > INT16_MAX)
    throw InputError("column '{}' has over {} categories", printable(column.name), INT16_MAX);
}

}  // namespace skerry
