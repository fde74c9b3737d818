#pragma once

// The operations' arithmetic, in text that is both C and C++. The library compiles each function,
// and the export writes out its text, with the header's name in place of `op`.

#include <bit>
#include <cstdint>
#include <string_view>

#define SKERRY_C_FUNCTION(text, ...) \
  inline __VA_ARGS__ inline constexpr std::string_view text = #__VA_ARGS__;

namespace skerry {

using op_word = std::int32_t;
inline op_word op_bits(float x) {
  return std::bit_cast<op_word>(x);
}
inline float op_float(op_word bits) {
  return std::bit_cast<float>(bits);
}

// clang-format off

/// cheap_log times 2^23, since a float's bits are that same logarithm.
SKERRY_C_FUNCTION(compress_text, float op_compress(float x) {
  return (float)(x < 0 ? 0x3f800000 - op_bits(1 - x) : op_bits(1 + x) - 0x3f800000);
})

/// A category's index, or -1 for any other number.
SKERRY_C_FUNCTION(category_text, int op_category(float x) {
  const int whole = (int)(x >= 0 && x <= 32767 ? x : -1);
  return (float)whole == x ? whole : -1;
})

/// exp(-x) for x from 0 to 40, where it stays. Log 2 is split so that its first product is exact.
SKERRY_C_FUNCTION(decay_text, float op_decay(float x) {
  const float held = x < 40 ? x : 40;
  const op_word halvings = (op_word)(held * 1.442695f + 0.5f);
  const float r = (float)halvings * 0.693359375f - held - (float)halvings * 2.1219444e-4f;
  const float tail = 0.16666505f + r * (0.041667342f + r * (0.008369150f + r * 0.001388889f));
  return (1 + (r + r * r * (0.5f + r * tail))) * op_float((127 - halvings) << 23);
})

/// The smooth ReLU of 2 x - 1.
SKERRY_C_FUNCTION(ramp_text, float op_ramp(float x) {
  return op_bits(x) < 0 ? 0 : op_bits(x) < 0x3f800000 ? x * x : x + x - 1;
})

SKERRY_C_FUNCTION(tanh_text, float op_tanh(float x) {
  const float rest = op_decay(2 * (x < 0 ? -x : x));
  const float size = (1 - rest) / (1 + rest);
  return x < 0 ? -size : size;
})

SKERRY_C_FUNCTION(softsign_text, float op_softsign(float x) {
  return x / (1 + (x < 0 ? -x : x));
})

// clang-format on

}  // namespace skerry
