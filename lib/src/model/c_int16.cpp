// The int16 export. It computes what integer_runner.cpp does.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/arithmetic.hpp"
#include "model/c_steps.hpp"

namespace skerry {
namespace {

constexpr std::string_view filling = R"(  for (int i = 0; i < {0}; ++i) {{
    const int16_t input = inputs[{1}];
    values[i] = input == @_missing ? {2} : input;
  }}
)";

// A link holds its value's place in bytes, which spares a small chip a shift.
constexpr std::string_view summing = R"(  {type} *{result} = {first};
  do {{
    int32_t sum = {start};
    uint32_t word = (uint32_t)@_WORD(next++);
    {guard}do {{
      const void *const place = (const char *)values + (word >> 16) - 2;
      const int16_t value = *(const int16_t *)place;
      sum += (int32_t)(int16_t)word * value{fraction};
    }} while ((word = (uint32_t)@_WORD(next++)) >> 16 != 0);
    *{result} = {curve};
  }} while (++{result} != {first} + {count});
)";

// The threshold's odds are in its class's bias, so the other classes may add up to 1.
constexpr std::string_view thresholding = R"(  uint32_t others = 0;
  for (int i = 0; i < @_class_count; ++i) {{
    const uint32_t lead = (uint32_t)outputs[{0}] - (uint32_t)outputs[i];
    if (i != {0}) others += outputs[i] > outputs[{0}] ? 65537 : @_decay_int(lead, {1});
  }}
  if (others <= 65536) return {0}; /* the threshold */
)";

constexpr std::string_view scaling = R"(  float values[{0}];
  @_read(raw_inputs, values);
  for (int i = 0; i < {0}; ++i) {{
    const float raw = raw_inputs[{1}];
    const int32_t number = @_nearest((values[i] - {2}) * {3});
    inputs[{4}] = (int16_t)(raw != raw ? (int32_t)@_missing : number);
  }}
)";

constexpr std::string_view predicting =
    R"(@_UNUSED static inline {0} @_predict{1}(const float *raw_inputs) {{
  @_UNFUSED
  int16_t inputs[{2}];
  @_quantize(raw_inputs, inputs);
  return {3}@_predict_int(inputs);
}})";

std::string write_curve(CCode& code, Curve curve) {
  if (curve == Curve::tanh) code.use(decay_int_text);
  const auto call = [&](std::string_view function, std::string_view name, std::string_view more) {
    code.use(function);
    return fmt::format("(int16_t)@_{}_int(sum, {})", name, more);
  };
  if (curve == Curve::ramp) return call(ramp_int_text, "ramp", "(int)(word >> 8), (uint8_t)word");
  if (curve == Curve::tanh) return call(tanh_int_text, "tanh", "(int)(word >> 8)");
  if (curve == Curve::softsign) return call(softsign_int_text, "softsign", "(int)(word >> 8)");
  return call(linear_int_text, "linear", "(uint8_t)word");
}

std::string write_loops(CCode& code, const IntegerOperations& integers,
                        std::span<const SumGroup> groups) {
  if (groups.empty()) return "";
  const Operations& list = integers.list;
  const bool looks_up = !list.lookups.empty();
  Items words;
  std::vector<double> fractions;
  for (std::size_t at = 0; at < groups.back().end; ++at) {
    const Sum& sum = list.sums[at];
    const auto [point, shift] = integers.scales[at];
    if (!looks_up) words.push_back(fmt::to_string(static_cast<std::int32_t>(sum.bias)));
    for (const auto [source, weight] : sum.links) {
      words.push_back(fmt::format("@_LINK({}, {})", static_cast<int>(std::floor(weight)), source));
      fractions.push_back(256 * (weight - std::floor(weight)));
    }
    words.push_back(fmt::format("@_END({}, {})", point, shift));
  }
  code.add(
      "#define @_LINK(weight, value) (((int32_t)(value) + 1) * 131072 + (uint16_t)(weight))\n"
      "#define @_END(point, shift) ((point) * 256 + (shift))");
  code.table("sums", CElement::word, words,
             fmt::format("Sum by sum: {}its links, and its scale.", looks_up ? "" : "its bias, "));
  code.add("#undef @_LINK\n#undef @_END");
  std::string text = "  const int32_t *next = @_sums;\n";

  std::string_view fraction;
  if (integers.fractions) {
    code.table("fractions", CElement::byte, fractions, "What each weight has more, in 256ths.");
    text += "  const unsigned char *fraction = @_fractions;\n";
    fraction = " + ((int32_t)@_BYTE(fraction++) * value >> 8)";
  }
  for (const auto [first, end, curve, all_linked] : groups) {
    const bool hidden = first < list.hidden();
    using fmt::arg;
    text += fmt::format(
        fmt::runtime(summing), arg("type", hidden ? "int16_t" : "int32_t"),
        arg("count", end - first), arg("fraction", fraction),
        arg("result", fmt::format("result{}", first)),
        arg("guard", all_linked ? "" : "if (word >> 16 != 0) "),
        arg("first", hidden ? fmt::format("values + {}", list.readings.size() + first) : "outputs"),
        arg("start", looks_up ? "*sums++" : "@_WORD(next++)"),
        arg("curve", hidden ? write_curve(code, curve) : "sum"));
  }
  // Where the loops share a function with the rest, compilers run out of registers for them.
  const bool has_outputs = groups.back().end > list.hidden();
  code.add(fmt::format("@_APART static void @_loops(int16_t *values{}{}) {{\n{}}}",
                       has_outputs ? ", int32_t *outputs" : "",
                       looks_up ? ", const int32_t *sums" : "", text));
  return fmt::format("  @_loops(values{}{});\n", has_outputs ? ", outputs" : "",
                     looks_up ? ", sums" : "");
}

/// `slot` and `lookup_slot` are the expressions for the slots of reading i and of look-up i.
void write_predict_int(CCode& code, const IntegerOperations& integers, std::string_view slot,
                       std::string_view lookup_slot) {
  const Operations& list = integers.list;
  const std::size_t values = std::max<std::size_t>(list.readings.size() + list.hidden(), 1);
  std::string body =
      fmt::format("  int16_t values[{}];\n  int32_t outputs[{}];\n", values, list.outputs);
  std::vector<double> fills;
  for (const IntegerInput& input : integers.inputs) fills.push_back(input.fill);
  body += fills.empty() ? "  (void)inputs;\n  (void)values;\n"
                        : fmt::format(filling, fills.size(), slot,
                                      code.table("fills", CElement::int16, fills)["i"]);
  body += write_lookups(code, list, CElement::word, fmt::format("inputs[{}]", lookup_slot));
  const std::vector<SumGroup> groups = looped_sums(list, integers.fractions);
  body += write_loops(code, integers, groups);
  if (groups.empty() || groups.back().end == list.hidden())
    body += write_outputs(code, list, CElement::word);
  const auto [point, shift] = integers.scales.back();
  if (list.threshold) {
    code.use(decay_int_text);
    body += fmt::format(thresholding, list.threshold->label, point);
  }
  if (list.outputs == 1) code.use(linear_int_text);
  body += list.outputs == 1 ? fmt::format("  return (int)@_linear_int(outputs[0], {});\n", shift)
                            : write_choice(code, list, CElement::word, integers.offsets);
  code.add(
      "/* Uses integers alone, and cannot overflow, whatever its @_int_input_count inputs are. */\n"
      "static inline int @_predict_int(const int16_t *inputs) {\n" +
      body + "}");
}

void write_quantize(CCode& code, const IntegerOperations& integers, std::string_view slot,
                    std::string_view lookup_slot) {
  const Operations& list = integers.list;
  write_reading(code, list);
  std::string body = "  (void)raw_inputs;\n  (void)inputs;\n";
  std::vector<bool> unused(integers.slots, true);
  std::vector<double> middles, factors;
  std::vector<std::size_t> columns;
  for (const IntegerInput& input : integers.inputs) {
    columns.push_back(list.readings[columns.size()].column);
    middles.push_back(input.middle);
    factors.push_back(input.factor);
    unused[input.slot] = false;
  }
  for (const std::size_t at : integers.lookup_slots) unused[at] = false;
  if (!columns.empty() || !list.lookups.empty()) body.clear();
  for (std::size_t at = 0; at < unused.size(); ++at)
    body += unused[at] ? fmt::format("  inputs[{}] = 0;\n", at) : "";
  if (!list.lookups.empty()) {
    body +=
        fmt::format("  for (int i = 0; i < {}; ++i) inputs[{}] = (int16_t)@_key(raw_inputs, i);\n",
                    list.lookups.size(), lookup_slot);
  }
  if (!columns.empty()) {
    code.use(nearest_text);
    const CTable middle = code.table("middles", CElement::real, middles,
                                     "A number's integer is (value - middle) * factor, rounded.");
    const CTable factor = code.table("factors", CElement::real, factors);
    body += fmt::format(scaling, columns.size(), code.index_of_i("columns", columns), middle["i"],
                        factor["i"], slot);
  }
  code.add(
      "/* Makes the @_int_input_count inputs of @_predict_int. */\n"
      "static inline void @_quantize(const float *raw_inputs, int16_t *inputs) {\n" +
      body + "}");
}

}  // namespace

std::size_t write_int16(CCode& code, const Model& model, const IntegerOperations& integers) {
  code.add(fmt::format("enum {{ @_int_input_count = {} }};", integers.slots));
  std::vector<std::size_t> slots;
  for (const IntegerInput& input : integers.inputs) slots.push_back(input.slot);
  const std::string slot = code.index_of_i("slots", slots);
  const std::string lookup_slot = code.index_of_i("key_slots", integers.lookup_slots);
  write_predict_int(code, integers, slot, lookup_slot);
  const std::size_t bytes = code.bytes();
  write_quantize(code, integers, slot, lookup_slot);
  const std::size_t room = std::max<std::size_t>(integers.slots, 1);
  if (!model.regression) {
    code.add(fmt::format(predicting, "int", "", room, ""));
    return bytes;
  }
  const auto [mean, deviation] = model.regression->scale;
  code.add(
      fmt::format("/* The answer is @_target_mean + @_target_step * @_predict_int(inputs). */\n"
                  "#define @_target_step {}",
                  code.literal(CElement::real, deviation * integers.step)));
  code.add(fmt::format(predicting, "float", "_change", room, "@_target_step * (float)"));
  code.add(
      fmt::format("@_UNUSED static inline float @_predict(const float *raw_inputs) {{\n"
                  "  return {} + @_predict_change(raw_inputs);\n}}",
                  code.literal(CElement::real, mean)));
  return bytes;
}

}  // namespace skerry
