#pragma once

// What every exported header starts and ends with.

#include <string_view>

namespace skerry {

/// A format string.
inline constexpr std::string_view c_title =
    R"(/* A {kind} made by Skerry. It needs no heap and no library.
 *
 * @_predict takes a raw value for each of @_input_names, in that order, and returns
 * {answer}.
 * Give a category as its index in @_input_categories[input], an unknown category as -1, and a
 * missing value as NaN. Text is UTF-8, and takes room only if the program uses it. */
#ifndef @_SKERRY_H
#define @_SKERRY_H

)";

inline constexpr std::string_view c_opening =
    R"(#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "build this file without -ffast-math, which hides NaN and changes the arithmetic"
#endif
#ifdef __GNUC__
#define @_UNUSED __attribute__((unused))
#define @_APART __attribute__((noinline))
/* Keeps a pointer in a register, where the compiler would work it out again for each weight. */
#define @_PIN(pointer) __asm__("" : "+r"(pointer))
#else
#define @_UNUSED
#define @_APART
#define @_PIN(pointer) (void)0
#endif

/* A fused multiply-add would round differently from `skerry predict`. */
#ifdef __clang__
#define @_UNFUSED _Pragma("STDC FP_CONTRACT OFF")
#else
#define @_UNFUSED
#if defined(__GNUC__) && defined(__FP_FAST_FMAF)
#pragma GCC push_options
#pragma GCC optimize("fp-contract=off")
#endif
#endif

#ifdef __UINT32_TYPE__
typedef __INT32_TYPE__ @_word;
typedef __UINT32_TYPE__ @_unsigned;
#else
#include <stdint.h>
typedef int32_t @_word;
typedef uint32_t @_unsigned;
#endif

#ifdef __AVR__
#include <avr/pgmspace.h>
#define @_FLASH PROGMEM
#define @_BYTE(address) pgm_read_byte(address)
#define @_SHORT(address) ((short)pgm_read_word(address))
#define @_WORD(address) ((@_word)pgm_read_dword(address))
#define @_FLOAT(address) pgm_read_float(address)
#else
#define @_FLASH
#define @_BYTE(address) (*(address))
#define @_SHORT(address) (*(address))
#define @_WORD(address) (*(address))
#define @_FLOAT(address) (*(address))
#endif

typedef union { float number; @_word bits; } @_both;

@_UNUSED static inline @_word @_bits(float x) {
  @_both both;
  both.number = x;
  return both.bits;
}

@_UNUSED static inline float @_float(@_word bits) {
  @_both both;
  both.bits = bits;
  return both.number;
}

@_UNUSED static inline float @_abs(float x) {
#ifdef __GNUC__
  return __builtin_fabsf(x);
#else
  return @_float(@_bits(x) & 0x7fffffff);
#endif
}

/* A Cortex-M would otherwise step through both sides of the branch. */
@_UNUSED static inline void @_keep_branch(void) {
#if defined(__GNUC__) && defined(__arm__)
  __asm__ volatile("");
#endif
}

/* A missing value, as an integer. */
enum { @_missing = -32767 - 1 };

)";

inline constexpr std::string_view c_closing =
    R"(#if !defined(__clang__) && defined(__GNUC__) && defined(__FP_FAST_FMAF)
#pragma GCC pop_options
#endif
#undef @_UNUSED
#undef @_APART
#undef @_PIN
#undef @_UNFUSED
#undef @_FLASH
#undef @_BYTE
#undef @_SHORT
#undef @_WORD
#undef @_FLOAT
#endif
)";

}  // namespace skerry
