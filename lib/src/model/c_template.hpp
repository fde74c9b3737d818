#pragma once

// The exported header, as format strings. Its arithmetic mirrors predictor.cpp.

#include <string_view>

namespace skerry {

inline constexpr std::string_view c_template =
    R"(/* A {kind} made by Skerry. It needs no heap and no library.
 *
 * {name}_predict takes a raw value for each of {name}_input_names, in that order, and returns
 * {answer}.
 * Give a category as its index in {name}_input_categories[input], an unknown category as -1, and a
 * missing value as NaN. Text is UTF-8. */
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

enum {{ {name}_input_count = {input_count} }};

{name}_UNUSED static const char *const {name}_input_names[] = {input_names};

/* A numeric input has no categories. Each list ends with a null pointer. */
{categories}{name}_UNUSED static const char *const *const {name}_input_categories[] = {category_lists};
{name}_UNUSED static const int {name}_input_category_counts[] = {category_counts};

{name}_UNUSED static inline double {name}_exp(double x) {{
  const double y = (double)(float)(x > 40 ? 40 : x < -40 ? -40 : x) / 128;
  const double t = y * (60 + y * y) / (120 + 12 * (y * y));
  double power = (1 + t) / (1 - t);
  for (int step = 0; step < 7; ++step) power *= power;
  return (double)(float)power;
}}

/* Each product is exact in double, so fusing it with the sum changes nothing. */
{name}_UNUSED static inline double {name}_sum(const float *weights, const float *sources, int count) {{
  double sum = (double)weights[0];
  for (int i = 0; i < count; ++i) sum += (double)weights[1 + i] * (double)sources[i];
  return sum;
}}

typedef {index_type} {name}_index;

/* The same for a neuron that keeps only some weights: those of the values at `places`. */
{name}_UNUSED static inline double {name}_pruned_sum(
    const float *weights, const float *values, const {name}_index *places, int count) {{
  double sum = (double)weights[0];
  for (int i = 0; i < count; ++i) sum += (double)weights[1 + i] * (double)values[places[i]];
  return sum;
}}

{name}_UNUSED static inline float {name}_bound(float x, float low, float high) {{
  const float raised = x > low ? x : low;
  return raised < high ? raised : high;
}}

/* log2(1 + |x|) with the sign of x, where log2 is straight between powers of two. */
{name}_UNUSED static inline float {name}_compress(float x) {{
  float rest = 1 + (x < 0 ? -x : x), size = 0;
  for (; rest >= 2; rest *= 0.5f) size += 1;
  size += rest - 1;
  return x < 0 ? -size : size;
}}

static inline void {name}_forward(const float *raw_inputs, double *outputs) {{
  /* Neuron by neuron: the bias, then a weight for each source that is not pruned. */
  static const float weights[] = {weights};
  float values[{value_count}] = {{0}};
  float raw = 0;
  (void)raw_inputs;
  (void)raw;
{encoding}{layers}}}

{ending}
#undef {name}_UNUSED
#endif
)";

inline constexpr std::string_view c_classifier_ending =
    R"(enum {{ {name}_class_count = {class_count} }};

{name}_UNUSED static const char *const {name}_class_names[] = {class_names};

static inline void {name}_softmax(const double *outputs, float *scores) {{
  double largest = outputs[0], total = 0;
  for (int i = 1; i < {name}_class_count; ++i) {{
    if (outputs[i] > largest) largest = outputs[i];
  }}
  for (int i = 0; i < {name}_class_count; ++i) {{
    scores[i] = (float){name}_exp(outputs[i] - largest);
    total += (double)scores[i];
  }}
  for (int i = 0; i < {name}_class_count; ++i) scores[i] = (float)((double)scores[i] / total);
}}

static inline int {name}_decide(double *outputs) {{
  int best = {first_open_class};
{decision}  for (int i = best + 1; i < {name}_class_count; ++i) {{
    if ({is_open}outputs[i] > outputs[best]) best = i;
  }}
  return best;
}}

{name}_UNUSED static inline int {name}_predict(const float *raw_inputs) {{
  double outputs[{name}_class_count] = {{0}};
  {name}_forward(raw_inputs, outputs);
  return {name}_decide(outputs);
}}

/* As {name}_predict, and stores a score for each class. The scores add up to 1. */
{name}_UNUSED static inline int {name}_scores(const float *raw_inputs, float *scores) {{
  double outputs[{name}_class_count] = {{0}};
  {name}_forward(raw_inputs, outputs);
  {name}_softmax(outputs, scores);
  return {name}_decide(outputs);
}}
)";

inline constexpr std::string_view c_regression_ending =
    R"({name}_UNUSED static const char *const {name}_target_name = {target};

/* As {name}_predict, for a target that needs more than a float's seven digits. */
static inline double {name}_predict_double(const float *raw_inputs) {{
  double output = 0;
  /* Being volatile, the product is not fused with the sum, which would round differently. */
  volatile double change;
  {name}_forward(raw_inputs, &output);
  change = {deviation} * output;
  return {mean} + change;
}}

{name}_UNUSED static inline float {name}_predict(const float *raw_inputs) {{
  return (float){name}_predict_double(raw_inputs);
}}
)";

}  // namespace skerry
