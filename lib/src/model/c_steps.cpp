// The steps that the float and the int16 export share.

#include "model/c_steps.hpp"

#include <fmt/format.h>

#include "model/arithmetic.hpp"

namespace skerry {
namespace {

// Floats of one sign are ordered as their bits, and without a floating-point unit, comparing bits
// is many times faster.
constexpr std::string_view holding = R"(  const float *limits = @_limits;
  for (int i = 0; i < {0}; ++i, limits += 4) {{
    @_word bits = @_bits(raw_inputs[{1}] - @_FLOAT(limits));
    const @_word limit = @_bits(@_FLOAT(limits + 1 + (bits < 0)));
    if (bits > limit) bits = (bits & 0x7fffffff) > 0x7f800000 ? @_bits(@_FLOAT(limits + 3)) : limit;
    values[i] = @_float(bits);
  }}
)";

constexpr std::string_view compressing = R"(  for (int i = 0; i < {0}; ++i) {{
    float *const value = values + {1};
    *value = @_compress(*value * {2});
  }}
)";

constexpr std::string_view finding_code = R"(  const int first = {0}, end = {1};
  for (int at = first; at < end; ++at) {{
    if (raw == {2}) return at - first;
  }}
  if (first < end) return -1;
)";

// A plain copy of the biases would become a call of memcpy.
constexpr std::string_view looking_up = R"(  {type} sums[{sums}];
  for (int i = 0; i < {sums}; ++i) ((volatile {type} *)sums)[i] = {bias};
  for (int i = 0, at = 0; i < {lookups}; ++i) {{
    const int end = {end};
    int key = {key};
    if (key == @_missing) key = {missing};
    for (int beyond = end; at < beyond;) {{
      const int middle = at + (beyond - at) / 2;
      if ({middle_key} < key) {{
        at = middle + 1;
      }} else {{
        beyond = middle;
      }}
    }}
    for (; at < end && {own_key} == key; ++at) sums[{sum}] += {amount};
    at = end;
  }}
)";

void write_numbers(CCode& code, std::span<const Reading> readings) {
  std::vector<double> limits, gains;
  std::vector<std::size_t> columns, compressed;
  std::string scaling;
  for (const Reading& reading : readings) {
    if (reading.compressed) {
      compressed.push_back(columns.size());
      gains.push_back(reading.gain);
    } else if (reading.gain != 1) {
      scaling += fmt::format("  values[{}] *= {};\n", columns.size(),
                             code.literal(CElement::real, reading.gain));
    }
    columns.push_back(reading.column);
    limits.insert(limits.end(), {reading.centre, reading.high, reading.low, reading.missing});
  }
  code.table("limits", CElement::real, limits,
             "For each number: what is subtracted, the most and the least that may be left, and "
             "the\n * stand-in for a missing one.");
  std::string body = fmt::format(holding, columns.size(), code.index_of_i("columns", columns));
  if (!compressed.empty()) {
    code.use(compress_text);
    const std::string place = code.index_of_i("compressed", compressed);
    body += fmt::format(compressing, compressed.size(), place,
                        code.table("gains", CElement::real, gains)["i"]);
  }
  code.add("static inline void @_read(const float *raw_inputs, float *values) {\n" + body +
           scaling + "}");
}

void write_keys(CCode& code, std::span<const Lookup> lookups) {
  std::vector<std::size_t> columns, starts = {0};
  std::vector<double> codes;
  for (const Lookup& lookup : lookups) {
    columns.push_back(lookup.column);
    codes.insert(codes.end(), lookup.codes.begin(), lookup.codes.end());
    starts.push_back(codes.size());
  }
  code.use(category_text);
  const std::string column = code.index_of_i("key_columns", columns);
  std::string finding;
  if (!codes.empty()) {
    const CTable first = code.indices("code_starts", starts);
    const CTable all =
        code.table("codes", CElement::real, codes, "Numbers that act as categories.");
    finding = fmt::format(finding_code, first["i"], first["i + 1"], all["at"]);
  }
  code.add(
      fmt::format("static inline int @_key(const float *raw_inputs, int i) {{\n"
                  "  const float raw = raw_inputs[{}];\n"
                  "  if (raw != raw) return @_missing;\n"
                  "{}  return @_category(raw);\n}}",
                  column, finding));
}

}  // namespace

void write_reading(CCode& code, const Operations& list) {
  if (!list.readings.empty()) write_numbers(code, list.readings);
  if (!list.lookups.empty()) write_keys(code, list.lookups);
}

std::string write_lookups(CCode& code, const Operations& list, CElement element,
                          std::string_view key) {
  if (list.lookups.empty()) return "";
  std::vector<double> biases, missing, keys, amounts;
  std::vector<std::size_t> ends, sums;
  for (const Sum& sum : list.sums) biases.push_back(sum.bias);
  for (const Lookup& lookup : list.lookups) {
    for (const Lookup::Entry& entry : lookup.entries) {
      keys.push_back(entry.key);
      sums.push_back(entry.sum);
      amounts.push_back(entry.amount);
    }
    ends.push_back(keys.size());
    missing.push_back(lookup.key_if_missing);
  }
  const CTable bias = code.table("biases", element, biases);
  const CTable key_table =
      code.table("keys", CElement::int16, keys,
                 "Column by column, the categories that have a weight, in rising order.");
  const CTable amount =
      code.table("amounts", element, amounts, "What each adds, and to which sum.");
  const CTable sum = code.indices("targets", sums);
  const CTable end = code.indices("key_ends", ends);
  const CTable missing_table = code.table("missing_keys", CElement::int16, missing);
  using fmt::arg;
  return fmt::format(
      fmt::runtime(looking_up), arg("type", bias.type()), arg("sums", list.sums.size()),
      arg("bias", bias["i"]), arg("lookups", list.lookups.size()), arg("end", end["i"]),
      arg("key", key), arg("missing", missing_table["i"]), arg("middle_key", key_table["middle"]),
      arg("own_key", key_table["at"]), arg("sum", sum["at"]), arg("amount", amount["at"]));
}

std::vector<SumGroup> looped_sums(const Operations& list, std::size_t most_written_links) {
  constexpr std::size_t most_written_outputs = 4;
  std::size_t written_links = 0;
  for (std::size_t at = list.hidden(); at < list.sums.size(); ++at)
    written_links += list.sums[at].links.size();
  const bool written = list.outputs <= most_written_outputs && written_links <= most_written_links;
  std::vector<SumGroup> groups;
  for (std::size_t at = 0; at < (written ? list.hidden() : list.sums.size()); ++at) {
    const Curve curve = list.sums[at].curve;
    if (at == 0 || at == list.hidden() || curve != groups.back().curve)
      groups.push_back({at, at, curve});
    ++groups.back().end;
  }
  return groups;
}

std::string write_outputs(CCode& code, const Operations& list, std::size_t looped,
                          CElement element) {
  const bool real = element == CElement::real;
  std::string text;
  for (std::size_t at = looped; at < list.sums.size(); ++at) {
    text += fmt::format("  outputs[{}] = {}", at - list.hidden(),
                        list.lookups.empty() ? code.literal(element, list.sums[at].bias)
                                             : fmt::format("sums[{}]", at));
    for (const auto [source, weight] : list.sums[at].links) {
      text += fmt::format("\n      + {} * {}values[{}]",
                          code.literal(real ? element : CElement::int16, weight),
                          real ? "" : "(int32_t)", source);
    }
    text += ";\n";
  }
  return text;
}

std::string write_choice(CCode& code, const Operations& list, CElement element,
                         std::span<const double> offsets) {
  const auto is_closed = [&](std::size_t at) {
    return list.threshold && list.threshold->label == at;
  };
  std::string text;
  if (!offsets.empty()) {
    text = fmt::format("  for (int i = 0; i < {}; ++i) outputs[i] += {};\n", list.outputs,
                       code.table("offsets", element, offsets, "The classes' weights.")["i"]);
  }
  const std::size_t first = is_closed(0) ? 1 : 0;
  text += fmt::format("  int best = {0};\n  {1} most = outputs[{0}];\n", first,
                      CTable{.element = element}.type());
  const auto compare = [](const auto& at) {
    return fmt::format("if (outputs[{0}] > most) most = outputs[best = {0}];\n", at);
  };
  // Written out, a few outputs can stay in registers.
  if (list.outputs > 4) {
    text += fmt::format("  for (int i = {}; i < {}; ++i) {{\n", first + 1, list.outputs);
    if (list.threshold) text += fmt::format("    if (i == {}) continue;\n", list.threshold->label);
    text += "    " + compare("i") + "  }\n";
  } else {
    for (std::size_t at = first + 1; at < list.outputs; ++at)
      text += is_closed(at) ? "" : "  " + compare(at);
  }
  return text + "  (void)most;\n  return best;\n";
}

}  // namespace skerry
