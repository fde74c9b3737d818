#pragma once

// The operations' arithmetic, in text that is both C and C++. The library compiles each function,
// and the export writes out its text, with the header's name in place of `op`.

#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

#define SKERRY_C_FUNCTION(text, ...) \
  inline __VA_ARGS__ inline constexpr std::string_view text = #__VA_ARGS__;

namespace skerry {

using std::int32_t;
using std::uint32_t;
using op_word = std::int32_t;
inline op_word op_bits(float x) {
  return std::bit_cast<op_word>(x);
}
inline float op_float(op_word bits) {
  return std::bit_cast<float>(bits);
}
inline float op_abs(float x) {
  return std::abs(x);
}

inline void op_keep_branch() {}

// clang-format off

/// cheap_log times 2^23, since a float's bits are that same logarithm. Flipping the bits of a
/// negative result is faster than negating it, and off by only 1.
SKERRY_C_FUNCTION(compress_text, float op_compress(float x) {
  const op_word size = op_bits(1 + op_abs(x)) - 0x3f800000;
  return (float)(size ^ (op_bits(x) >> 31));
})

/// A category's index, or -1 for any other number.
SKERRY_C_FUNCTION(category_text, int op_category(float x) {
  const int whole = (int)(x >= 0 && x <= 32767 ? x : -1);
  return (float)whole == x ? whole : -1;
})

/// exp(-x) for x from 0 to 40, where it stays. Log 2 is split so that its first product is exact.
SKERRY_C_FUNCTION(decay_text, float op_decay(float x) {
  const float held = x < 40 ? x : 40;
  const op_word halvings = ((op_word)(held * 2.88539f) + 1) >> 1;
  const float r = (float)halvings * 0.693359375f - held - (float)halvings * 2.1219444e-4f;
  const float tail = 0.16666505f + r * (0.041667342f + r * (0.008369150f + r * 0.001388889f));
  return (1 + (r + r * r * (0.5f + r * tail))) * op_float((127 - halvings) << 23);
})

/// A sixteenth of the smooth ReLU of 16 x, which at that scale takes the fewest steps.
SKERRY_C_FUNCTION(ramp_text, float op_ramp(float x) {
  if (op_bits(x) >= 0x3d800000) return x;
  op_keep_branch();
  x += 0.0625f;
  x += op_abs(x);
  return x * x;
})

SKERRY_C_FUNCTION(tanh_text, float op_tanh(float x) {
  const float rest = op_decay(2 * op_abs(x));
  const float size = (1 - rest) / (1 + rest);
  return x < 0 ? -size : size;
})

SKERRY_C_FUNCTION(softsign_text, float op_softsign(float x) {
  return x / (1 + op_abs(x));
})

// On integers, a sum stands for itself over 2^point, with a point from 1 to 30.

/// 2^-x in 65536ths.
SKERRY_C_FUNCTION(decay_int_text, uint32_t op_decay_int(uint32_t x, int point) {
  const uint32_t part = x << (32 - point) >> 16;
  const uint32_t curve = 15697 - (part * (3501 - (part * 456 >> 16)) >> 16);
  const uint32_t power = 65536 - (part * (45420 - (part * curve >> 16)) >> 16);
  return x >> point > 16 ? 0 : power >> (x >> point);
})

/// The smooth ReLU over 2^(shift + 1), rounded, less 32768.
SKERRY_C_FUNCTION(ramp_int_text, int32_t op_ramp_int(int32_t sum, int point, int shift) {
  const int32_t one = (int32_t)1 << point;
  if (sum < one) {
    const uint32_t above = sum < -one ? 0 : (uint32_t)(sum + one) << (31 - point) >> 16;
    sum = (int32_t)(above * above >> (32 - point));
  }
  return ((sum >> shift) - 65535) >> 1;
})

/// tanh(x log(2) / 2) in 32768ths.
SKERRY_C_FUNCTION(tanh_int_text, int32_t op_tanh_int(int32_t sum, int point) {
  const uint32_t rest = op_decay_int((uint32_t)(sum < 0 ? -sum : sum), point);
  const int32_t size = rest < 2 ? 32767 : (int32_t)((((65536 - rest) << 15) + 32768) / (65536 + rest));
  return sum < 0 ? -size : size;
})

/// In 32768ths.
SKERRY_C_FUNCTION(softsign_int_text, int32_t op_softsign_int(int32_t sum, int point) {
  uint32_t total = (uint32_t)(sum < 0 ? -sum : sum) + ((uint32_t)1 << point);
  int32_t rest;
  while (total > 65535) {
    total >>= 1;
    --point;
  }
  rest = (int32_t)((((uint32_t)1 << (point + 15)) + total / 2) / total);
  if (rest == 0) rest = 1;
  return sum < 0 ? rest - 32768 : 32768 - rest;
})

/// The sum over 2^(shift + 1), rounded, and held to 16 bits.
SKERRY_C_FUNCTION(linear_int_text, int32_t op_linear_int(int32_t sum, int shift) {
  const int32_t x = ((sum >> shift) + 1) >> 1;
  return x < -32767 ? -32767 : x > 32767 ? 32767 : x;
})

/// The nearest whole number, for x within 32767 of zero.
SKERRY_C_FUNCTION(nearest_text, int32_t op_nearest(float x) {
  return (int32_t)(x + 32768.5f) - 32768;
})

// clang-format on

}  // namespace skerry
