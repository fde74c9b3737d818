// The C that makes values and keys of the raw inputs.

#include <fmt/format.h>

#include <algorithm>

#include "model/arithmetic.hpp"
#include "model/c_steps.hpp"

namespace skerry {
namespace {

// Floats of one sign are ordered as their bits, which are far faster to compare.
constexpr std::string_view holding = R"(  const float *limits = @_limits;
  @_PIN(limits);
  for (int i = 0; i < {0}; ++i, limits += {1}) {{
    @_word bits = @_bits(raw_inputs[{2}]{3});
    if ((@_unsigned)bits > (@_unsigned)@_bits(@_FLOAT(limits))) {{
      const @_word limit = @_bits(@_FLOAT(limits + ((@_unsigned)bits >> 31)));
      const int missing = (bits & 0x7fffffff) > 0x7f800000;
      if (bits > limit) bits = missing ? @_bits(@_FLOAT(limits + 2)) : limit;
    }}
    values[i] = @_float(bits);
  }}
)";

// The gains follow the limits.
constexpr std::string_view compressing = R"(  for (int i = 0; i < {0}; ++i, limits += {1}) {{
    float *const value = values + {2};
    *value = @_compress({3}*value * @_FLOAT(limits));
  }}
)";

constexpr std::string_view finding_code = R"(  const int first = {0}, end = {1};
  for (int at = first; at < end; ++at) {{
    if (raw == {2}) return at - first;
  }}
  if (first < end) return -1;
)";

void write_numbers(CCode& code, std::span<const Reading> readings) {
  const bool centred = std::ranges::any_of(readings, &Reading::centre);
  const bool shifted = std::ranges::any_of(readings, &Reading::shift);
  std::vector<double> limits, gains;
  std::vector<std::size_t> columns, compressed;
  std::string scaling;
  for (const Reading& reading : readings) {
    if (reading.compressed) {
      compressed.push_back(columns.size());
      gains.push_back(reading.gain);
      if (shifted) gains.push_back(reading.shift);
    } else if (reading.gain != 1) {
      scaling += fmt::format("  values[{}] *= {};\n", columns.size(),
                             code.literal(CElement::real, reading.gain));
    }
    columns.push_back(reading.column);
    limits.insert(limits.end(), {reading.high, reading.low, reading.missing});
    if (centred) limits.push_back(reading.centre);
  }
  limits.insert(limits.end(), gains.begin(), gains.end());
  code.table(
      "limits", CElement::real, limits,
      fmt::format("For each number: the most, the least, the stand-in for a missing one{}.{}",
                  centred ? ", and what is subtracted first" : "",
                  gains.empty() ? ""
                  : shifted     ? "\n * Then the gain and the shift of each that is compressed."
                                : "\n * Then the gain of each that is compressed."));
  std::string body =
      fmt::format(holding, columns.size(), centred ? 4 : 3, code.index_of_i("columns", columns),
                  centred ? " - @_FLOAT(limits + 3)" : "");
  if (!compressed.empty()) {
    code.use(compress_text);
    body += fmt::format(compressing, compressed.size(), shifted ? 2 : 1,
                        code.index_of_i("compressed", compressed),
                        shifted ? "@_FLOAT(limits + 1) + " : "");
  }
  code.add("static inline void @_read(const float *raw_inputs, float *values) {\n  @_UNFUSED\n" +
           body + scaling + "}");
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

}  // namespace skerry
