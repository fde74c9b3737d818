// The steps that the float and the int16 export share.

#include "model/c_steps.hpp"

#include <fmt/format.h>

namespace skerry {
namespace {

/// So many can stay in registers, if their code is written out.
constexpr std::size_t few_outputs = 4;
constexpr std::size_t most_written_links = 20;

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

}  // namespace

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

std::vector<SumGroup> looped_sums(const Operations& list, bool all) {
  std::size_t links = 0;
  for (std::size_t at = list.hidden(); at < list.sums.size(); ++at)
    links += list.sums[at].links.size();
  const bool written = !all && list.outputs <= few_outputs && links <= most_written_links;
  const std::size_t looped = written ? list.hidden() : list.sums.size();
  std::vector<SumGroup> groups;
  for (std::size_t at = 0; at < looped; ++at) {
    const Curve curve = list.sums[at].curve;
    if (at == 0 || at == list.hidden() || curve != groups.back().curve)
      groups.push_back({at, at, curve});
    ++groups.back().end;
    if (list.sums[at].links.empty()) groups.back().all_linked = false;
  }
  return groups;
}

std::string write_outputs(CCode& code, const Operations& list, CElement element, std::size_t end) {
  const bool real = element == CElement::real;
  std::string text;
  for (std::size_t at = list.hidden(); at < list.sums.size(); ++at) {
    text += fmt::format("  outputs[{}] = {}", at - list.hidden(),
                        list.lookups.empty() ? code.literal(element, list.sums[at].bias)
                                             : fmt::format("sums[{}]", at));
    for (const auto [source, weight] : list.sums[at].links) {
      if (source >= end) continue;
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
  if (list.outputs > few_outputs) {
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
