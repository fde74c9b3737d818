#include "skerry/model/c_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "model/c_frame.hpp"
#include "model/c_steps.hpp"
#include "model/runner.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

void check_name(std::string_view name) {
  const auto is_letter = [](char byte) { return (byte | 32) >= 'a' && (byte | 32) <= 'z'; };
  const auto fits = [&](char c) { return is_letter(c) || c == '_' || (c >= '0' && c <= '9'); };
  if (!name.empty() && is_letter(name[0]) && std::ranges::all_of(name, fits)) return;
  throw InputError("the name '{}' must be a letter followed by letters, digits or _",
                   printable(name));
}

void check_model(const Model& model) {
  for (const ModelInput& input : model.inputs) {
    if (input.origin == 0) continue;
    throw InputError(
        "column '{}' varies too little for a float to hold its numbers; subtract {} from it and "
        "fit again",
        printable(input.name), input.origin);
  }
  if (!model.regression) return;
  const auto [mean, deviation] = model.regression->scale;
  if (std::abs(mean) > FLT_MAX || deviation > 1e38 || deviation < 1e-33) {
    throw InputError(
        "the numbers of '{}' are beyond the range of a float; scale them and fit again",
        printable(model.target));
  }
}

/// The counts, and all of the user's text.
std::string c_names(const Model& model, std::string_view name) {
  const auto own = [&](std::string_view code) { return replaced(code, "@", name); };
  Items names, lists, counts;
  std::string categories;
  for (const ModelInput& input : model.inputs) {
    const std::string list = fmt::format("{}_categories_{}", name, names.size());
    names.push_back(c_string(input.name));
    counts.push_back(fmt::to_string(input.categories.size()));
    lists.push_back(input.categories.empty() ? "0" : list);
    if (input.categories.empty()) continue;
    Items literals = c_strings(input.categories);
    literals.emplace_back("0");
    categories += fmt::format("static const char *const {}[] = {};\n", list, c_list(literals));
  }
  std::string text = own(fmt::format("enum {{ @_input_count = {} }};\n", model.inputs.size()));
  const auto define = [&](std::string_view declaration, const std::string& value) {
    text += fmt::format("{}_UNUSED static const {} = {};\n", name, own(declaration), value);
  };
  define("char *const @_input_names[]", c_list(names));
  text += "\n/* A numeric input has no categories. Each list ends with a null pointer. */\n";
  text += categories;
  define("char *const *const @_input_categories[]", c_list(lists));
  define("int @_input_category_counts[]", c_list(counts));
  if (model.regression) {
    text += fmt::format("\n#define {}_target_mean ({})\n", name,
                        c_double(model.regression->scale.mean));
    define("char *const @_target_name", c_string(model.target));
  } else {
    text += own(fmt::format("\nenum {{ @_class_count = {} }};\n", model.classes.size()));
    define("char *const @_class_names[]", c_list(c_strings(model.classes)));
  }
  return text + '\n';
}

/// A regression's NAME_predict, given what NAME_predict_change multiplies.
float c_answer(const TargetScale& scale, double step, float steps) {
  return static_cast<float>(scale.mean) + static_cast<float>(scale.deviation * step) * steps;
}

/// Adds the functions to `code`.
ExportFacts write_functions(CCode& code, const Model& model, CType type) {
  check_model(model);
  ExportFacts facts;
  const auto list = std::make_shared<const Operations>(operations_of(model));
  std::function<float(std::span<const float>)> output;
  double step = 1;
  if (type == CType::float32) {
    write_float(code, model, *list);
    output = [list, runner = RowRunner<1>(*list)](std::span<const float> row) mutable {
      runner.forward(row);
      return list->outputs == 1 ? runner.outputs()[0][0] : static_cast<float>(runner.classes()[0]);
    };
  } else {
    IntegerOperations rounded = round_to_integers(*list, model.inputs.size());
    facts.integer_bytes = write_int16(code, model, rounded);
    facts.integer_inputs = rounded.slots;
    step = rounded.step;
    output = [integers = std::move(rounded)](std::span<const float> row) {
      return static_cast<float>(predict_int(integers, quantize(integers, row)));
    };
  }
  facts.bytes = code.bytes();
  facts.predict = [output, step, target = model.regression,
                   inputs = model.inputs.size()](std::span<const float> row) {
    if (row.size() != inputs)
      throw InputError("the model takes {} values, not {}", inputs, row.size());
    return target ? c_answer(target->scale, step, output(row)) : output(row);
  };
  return facts;
}

}  // namespace

std::string export_c(const Model& model, std::string_view name, const ExportOptions& options) {
  check_name(name);
  CCode code;
  write_functions(code, model, options.type);
  std::string opening = fmt::format(
      fmt::runtime(c_title), fmt::arg("kind", model.regression ? "regression" : "classifier"),
      fmt::arg("answer", model.regression ? "a number in the target's units"
                                          : "an index into @_class_names"));
  if (options.type == CType::int16) opening += "#include <stdint.h>\n\n";
  return replaced(opening.append(c_opening), "@", name) + c_names(model, name) +
         replaced(code.text() + std::string(c_closing), "@", name);
}

ExportFacts export_facts(const Model& model, const ExportOptions& options) {
  CCode code;
  return write_functions(code, model, options.type);
}

}  // namespace skerry
