#pragma once

// The operations on 16-bit values and weights, with 32-bit sums.

#include <span>

#include "model/operations.hpp"

namespace skerry {

/// A reading's value becomes the whole number nearest to (value - middle) * factor.
struct IntegerInput {
  /// Its place among the integer inputs.
  std::size_t slot = 0;
  float middle = 0;
  float factor = 0;
  /// What stands in for `missing_key`.
  int fill = 0;
};

/// A sum stands for itself over 2^point. Its result is divided by 2^(shift + 1) to fit 16 bits.
struct SumScale {
  int point = 0;
  int shift = 0;
};

struct IntegerOperations {
  /// Its weights, biases and amounts are whole numbers, and no partial sum can leave 32 bits. The
  /// class weights are in the biases or in `offsets`, and a threshold's score is in its class's
  /// bias.
  Operations list;
  /// One for each of the model's inputs, and then one for each second use of a column.
  std::size_t slots = 0;
  /// If set, the weights also have a fraction, in 256ths, and each product is rounded down.
  bool fractions = false;
  /// For each reading, look-up and sum.
  std::vector<IntegerInput> inputs;
  std::vector<std::size_t> lookup_slots;
  std::vector<SumScale> scales;
  std::vector<double> offsets;
  /// What 1 in a regression's answer stands for, in the target's deviations.
  double step = 0;
};

/// Throws InputError if the model is too large, or has too large weights, for these integers.
IntegerOperations round_to_integers(Operations list, std::size_t model_inputs);

/// As NAME_quantize and NAME_predict_int.
std::vector<std::int16_t> quantize(const IntegerOperations& integers, std::span<const float> raw);
int predict_int(const IntegerOperations& integers, std::span<const std::int16_t> inputs);

/// A hidden sum's 16-bit value. Each curve rises with the sum.
std::int32_t bend(Curve curve, std::int32_t sum, SumScale scale);

}  // namespace skerry
