#pragma once

#include <string_view>

namespace skerry {

/// The exported header, as a format string. Its arithmetic mirrors predictor.cpp.
inline constexpr std::string_view c_template =
    R"(/* A classifier made by Skerry. It needs no heap and no library.
 *
 * {name}_predict takes a raw value for each of {name}_input_names, in that order, and returns an
 * index into {name}_class_names. Give a category as its index in {name}_input_categories[input],
 * an unknown category as -1, and a missing value as NaN. Text is UTF-8. */
#ifndef {name}_SKERRY_H
#define {name}_SKERRY_H

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "build this file without -ffast-math, which hides NaN and changes the arithmetic"
#endif
#ifdef __GNUC__
#define {name}_UNUSED __attribute__((unused))
#else
#define {name}_UNUSED
#endif

enum {{ {name}_input_count = {input_count}, {name}_class_count = {class_count} }};

{name}_UNUSED static const char *const {name}_input_names[] = {input_names};
{name}_UNUSED static const char *const {name}_class_names[] = {class_names};

/* A numeric input has no categories. Each list ends with a null pointer. */
{categories}{name}_UNUSED static const char *const *const {name}_input_categories[] = {category_lists};
{name}_UNUSED static const int {name}_input_category_counts[] = {category_counts};

static inline double {name}_exp(double x) {{
  const double y = (double)(float)(x > 40 ? 40 : x < -40 ? -40 : x) / 128;
  const double t = y * (60 + y * y) / (120 + 12 * (y * y));
  double power = (1 + t) / (1 - t);
  for (int step = 0; step < 7; ++step) power *= power;
  return (double)(float)power;
}}

/* Each product is exact in double, so fusing it with the sum changes nothing. */
static inline double {name}_sum(const float *weights, const float *sources, int count) {{
  double sum = (double)weights[0];
  for (int i = 0; i < count; ++i) sum += (double)weights[1 + i] * (double)sources[i];
  return sum;
}}

static inline int {name}_forward(const float *raw_inputs, double *outputs) {{
  /* How each of the network's inputs is made. A category of -1 marks a number. */
  static const struct {{
    int input;
    float category, if_missing, offset, scale;
  }} encoding[] = {encoding};
  /* Neuron by neuron: the bias, then a weight for each source. */
  static const float weights[] = {weights};
  float values[{value_count}] = {{0}};
  int best = 0;
  for (int i = 0; i < {encoded_count}; ++i) {{
    float raw = raw_inputs[encoding[i].input];
    if (raw != raw) raw = encoding[i].if_missing;
    if (encoding[i].category >= 0) raw = raw == encoding[i].category ? 1.0f : 0.0f;
    raw -= encoding[i].offset;
    values[i] = raw * encoding[i].scale;
  }}
{layers}  for (int i = 1; i < {name}_class_count; ++i) {{
    if (outputs[i] > outputs[best]) best = i;
  }}
  return best;
}}

{name}_UNUSED static inline int {name}_predict(const float *raw_inputs) {{
  double outputs[{name}_class_count] = {{0}};
  return {name}_forward(raw_inputs, outputs);
}}

/* As {name}_predict, and stores a score for each class. The scores add up to 1. */
{name}_UNUSED static inline int {name}_scores(const float *raw_inputs, float *scores) {{
  double outputs[{name}_class_count] = {{0}};
  const int best = {name}_forward(raw_inputs, outputs);
  double total = 0;
  for (int i = 0; i < {name}_class_count; ++i) {{
    scores[i] = (float){name}_exp(outputs[i] - outputs[best]);
    total += (double)scores[i];
  }}
  for (int i = 0; i < {name}_class_count; ++i) scores[i] = (float)((double)scores[i] / total);
  return best;
}}

#undef {name}_UNUSED
#endif
)";

}  // namespace skerry
