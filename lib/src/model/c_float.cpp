// The float export. It computes what runner.cpp does, in the same order.

#include <fmt/format.h>

#include <algorithm>

#include "model/arithmetic.hpp"
#include "model/c_steps.hpp"

namespace skerry {
namespace {

constexpr std::string_view summing = R"(  result = {first};
  do {{
{onward}    float sum = {start};
    int at = {source};
    {guard}do {{
      sum += @_FLOAT(weight++) * from_one[at];
    }} while ((at = {source}) != 0);
    *result = {curve};
{passing}  }} while (++result != {first} + {count});
)";

constexpr std::string_view softmax =
    R"(static inline void @_softmax(const float *outputs, float *scores) {
  @_UNFUSED
  float largest = outputs[0], total = 0;
  for (int i = 1; i < @_class_count; ++i) {
    if (outputs[i] > largest) largest = outputs[i];
  }
  for (int i = 0; i < @_class_count; ++i) total += scores[i] = @_decay(largest - outputs[i]);
  for (int i = 0; i < @_class_count; ++i) scores[i] /= total;
})";

constexpr std::string_view classifying =
    R"(@_UNUSED static inline int @_predict(const float *raw_inputs) {
  float outputs[@_class_count];
  @_forward(raw_inputs, outputs);
  return @_decide(outputs);
}

/* As @_predict, and stores a score for each class. The scores add up to 1. */
@_UNUSED static inline int @_scores(const float *raw_inputs, float *scores) {
  float outputs[@_class_count];
  @_forward(raw_inputs, outputs);
  @_softmax(outputs, scores);
  return @_decide(outputs);
})";

constexpr std::string_view regressing =
    R"(/* The answer less @_target_mean, which keeps the digits of a target far from zero. */
static inline float @_predict_change(const float *raw_inputs) {{
  @_UNFUSED
  float output;
  @_forward(raw_inputs, &output);
  return {} * output;
}}

@_UNUSED static inline float @_predict(const float *raw_inputs) {{
  return {} + @_predict_change(raw_inputs);
}})";

std::string_view write_curve(CCode& code, Curve curve) {
  if (curve == Curve::none) return "sum";
  if (curve == Curve::tanh) code.use(decay_text);
  code.use(curve == Curve::ramp ? ramp_text : curve == Curve::tanh ? tanh_text : softsign_text);
  return curve == Curve::ramp   ? "@_ramp(sum)"
         : curve == Curve::tanh ? "@_tanh(sum)"
                                : "@_softsign(sum)";
}

/// If most neurons have a weight to most outputs, it takes the least room to pass each on as soon
/// as it is known. Returns the outputs that are then passed to, or none.
std::vector<const Sum*> passed_outputs(const Operations& list) {
  std::vector<const Sum*> outputs;
  std::size_t links = 0;
  for (const Sum& sum : std::span(list.sums).last(list.outputs)) {
    const std::size_t own = std::ranges::count_if(
        sum.links, [&](const Link& link) { return link.source >= list.readings.size(); });
    if (own > 0) outputs.push_back(&sum);
    links += own;
  }
  if (list.hidden() < 3 || outputs.size() * list.hidden() > 2 * links) outputs.clear();
  return outputs;
}

std::string write_loops(CCode& code, const Operations& list, std::span<const SumGroup> groups,
                        std::span<const Sum* const> passed) {
  if (groups.empty()) return "";
  const bool looks_up = !list.lookups.empty();
  std::vector<double> weights;
  std::vector<std::size_t> sources;
  for (std::size_t at = 0; at < groups.back().end; ++at) {
    for (const Sum* output : passed) {
      const auto link = std::ranges::find(output->links, list.readings.size() + at, &Link::source);
      weights.push_back(link == output->links.end() ? 0 : link->weight);
    }
    if (!looks_up) weights.push_back(list.sums[at].bias);
    for (const Link& link : list.sums[at].links) {
      weights.push_back(link.weight);
      sources.push_back(link.source + 1);
    }
    sources.push_back(0);
  }
  code.table("weights", CElement::real, weights,
             fmt::format("Sum by sum: {}{}its weights.",
                         passed.empty() ? "" : "the outputs' weights for it, then ",
                         looks_up ? "" : "its bias and "));
  const CTable source =
      code.indices("sources", sources, "Each weight's value, counted from 1. A 0 ends a sum.");
  std::string onward, passing;
  for (const Sum* output : passed) {
    const auto label = output - &list.sums[list.hidden()];
    onward += fmt::format("    const float to_{} = @_FLOAT(weight++);\n", label);
    passing += fmt::format("    outputs[{0}] += to_{0} * *result;\n", label);
  }
  std::string text = fmt::format(
      "  const float *weight = @_weights{};\n  const {} *source = {};\n  float *result;\n",
      looks_up ? ", *start = sums" : "", source.type(), source.name);
  for (const auto [first, end, curve, all_linked] : groups) {
    using fmt::arg;
    text += fmt::format(
        fmt::runtime(summing), arg("count", end - first),
        arg("first", first < list.hidden()
                         ? fmt::format("values + {}", list.readings.size() + first)
                         : "outputs"),
        arg("start", looks_up ? "*start++" : "@_FLOAT(weight++)"),
        arg("guard", all_linked ? "" : "if (at != 0) "), arg("source", source.read("source++")),
        arg("curve", write_curve(code, curve)), arg("onward", onward), arg("passing", passing));
  }
  return text;
}

void write_forward(CCode& code, const Operations& list) {
  write_reading(code, list);
  std::string body = fmt::format(
      "  float room[{}], *from_one = room;\n"
      "  @_PIN(from_one);\n"
      "  float *const values = from_one + 1;\n",
      1 + list.readings.size() + list.hidden());
  body += list.readings.empty() ? "  (void)raw_inputs;\n  (void)values;\n"
                                : "  @_read(raw_inputs, values);\n";
  body += write_lookups(code, list, CElement::real, "@_key(raw_inputs, i)");
  const std::vector<SumGroup> groups = looped_sums(list);
  const bool written = groups.empty() || groups.back().end == list.hidden();
  const auto passed = written ? passed_outputs(list) : std::vector<const Sum*>();
  if (!passed.empty()) body += write_outputs(code, list, CElement::real, list.readings.size());
  body += write_loops(code, list, groups, passed);
  if (written && passed.empty()) body += write_outputs(code, list, CElement::real);
  code.add(
      "static inline void @_forward(const float *raw_inputs, float *outputs) {\n  @_UNFUSED\n" +
      body + "}");
}

}  // namespace

void write_float(CCode& code, const Model& model, const Operations& list) {
  write_forward(code, list);
  if (model.regression) {
    const std::string deviation = code.literal(CElement::real, model.regression->scale.deviation);
    code.add(fmt::format(regressing, deviation,
                         code.literal(CElement::real, model.regression->scale.mean)));
    return;
  }
  code.use(decay_text);
  code.add(softmax);
  std::string body;
  if (const auto& threshold = list.threshold) {
    body = fmt::format(
        "  float scores[@_class_count];\n"
        "  @_softmax(outputs, scores);\n"
        "  if (scores[{0}] >= {1}) return {0}; /* the threshold */\n",
        threshold->label, code.literal(CElement::real, threshold->score));
  }
  const std::vector<double> offsets(list.decision_offsets.begin(), list.decision_offsets.end());
  body += write_choice(code, list, CElement::real, offsets);
  code.add("static inline int @_decide(float *outputs) {\n" + body + "}");
  code.add(classifying);
}

}  // namespace skerry
