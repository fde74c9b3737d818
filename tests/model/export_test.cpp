#include <bit>

#include "model/compiled.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

using namespace testing;

/// Prints the header's names, then each row's class and the bits of its scores.
constexpr std::string_view driver = R"(
#include "m{0}.h"
static void run{0}(void) {{
  static const float rows[][8] = {{{1}}};
  for (int i = 0; i < m{0}_class_count; ++i) puts(m{0}_class_names[i]);
  for (int i = 0; i != m{0}_input_count; ++i) {{
    puts(m{0}_input_names[i]);
    for (int c = 0; c < m{0}_input_category_counts[i]; ++c) puts(m{0}_input_categories[i][c]);
  }}
  for (size_t row = 0; row < sizeof rows / sizeof rows[0]; ++row) {{
    float scores[m{0}_class_count];
    unsigned bits[m{0}_class_count];
    printf("%d %d", m{0}_predict(rows[row]), m{0}_scores(rows[row], scores));
    memcpy(bits, scores, sizeof bits);
    for (int i = 0; i < m{0}_class_count; ++i) printf(" %u", bits[i]);
    puts("");
  }}
}}
)";

BOOST_AUTO_TEST_CASE(exported_models_link_together_and_give_the_same_bits_as_c_and_as_cpp) {
  const testing::ScratchFolder folder;
  std::string program, calls, includes, expected;
  for (std::size_t index = 0; const Specimen& one : deciding_specimens()) {
    const Model& model = one.model;
    folder.write(fmt::format("m{}.h", index), export_c(model, fmt::format("m{}", index)));
    for (const std::string& name : model.classes) expected += name + '\n';
    for (const ModelInput& input : model.inputs) {
      expected += input.name + '\n';
      for (const std::string& category : input.categories) expected += category + '\n';
    }
    Predictor predictor(model);
    std::string rows;
    for (const std::vector<float>& raw : rows_of(one)) {
      rows += c_row(raw);
      expected += fmt::format("{0} {0}", predictor.predict(raw));
      for (const float score : predictor.scores())
        expected += fmt::format(" {}", std::bit_cast<unsigned>(score));
      expected += '\n';
    }
    program += fmt::format(fmt::runtime(driver), index, rows);
    calls += fmt::format("run{}();", index);
    includes += fmt::format("#include \"m{}.h\"\n", index++);
  }
  check_output(folder, includes, program + "int main(void) {" + calls + "return 0;}\n", expected);
  BOOST_TEST(mentions(refusal([] { export_c(specimens()[0].model, "a-b"); }), "'a-b'"));
}

BOOST_AUTO_TEST_CASE(an_exported_regression_keeps_the_digits_of_a_target_far_from_zero) {
  const ScratchFolder folder;
  std::string includes, checks;
  for (std::size_t index = 0; const Specimen& one : regression_specimens()) {
    const std::string name = fmt::format("m{}", index++);
    const std::string header = export_c(one.model, name);
    BOOST_TEST(!mentions(header, "double"));
    folder.write(name + ".h", header);
    includes += fmt::format("#include \"{}.h\"\n", name);
    const TargetScale scale = one.model.regression.value_or(NumericTarget()).scale;
    Predictor predictor(one.model);
    const ExportFacts facts = export_facts(one.model);
    for (std::size_t row = 0; row < 30; ++row) {
      const std::vector<float> raw = one.raw(row);
      checks += fmt::format(
          "{{ float raw[][8] = {{{0}}}; raw[0][0] += zero;\n"
          "  wrong += (double){1}_predict(raw[0]) != {2:a};\n"
          "  wrong += fabs({1}_target_mean + (double){1}_predict_change(raw[0]) - {3:a}) > {4:a}; "
          "}}\n",
          c_row(raw), name, facts.predict(raw), predictor.predict_number(raw),
          1e-5 * scale.deviation);
    }
  }
  check_output(folder, includes,
               includes + "int main(void) { int wrong = 0; volatile float zero = 0;\n" + checks +
                   "return wrong; }\n",
               "");
}

BOOST_AUTO_TEST_CASE(a_batch_gets_the_bits_of_one_row_at_a_time) {
  for (const Specimen& one : deciding_specimens()) {
    std::vector<NamedColumn> columns;
    for (const Column& column : one.table.columns) {
      std::vector<std::string> words;
      for (std::size_t row = 0; !column.categories.empty() && row < 200; ++row)
        words.push_back(column.categories[static_cast<std::size_t>(column.values[row])]);
      columns.push_back({column.name, words});
      if (words.empty())
        columns.back().cells = std::vector<double>(column.values.begin(), column.values.end());
    }
    Model model = one.model;
    // A name that is read loses the line break at its end.
    columns[0].name = "first";
    if (!model.inputs.empty() && model.inputs[0].name == one.table.columns[0].name)
      model.inputs[0].name = "first";
    const Predictions batch = predict(model, columns);
    Predictor predictor(model);
    for (std::size_t row = 0; row < 200; ++row) {
      BOOST_TEST(predictor.predict(one.raw(row)) == batch.labels.at(row));
      const std::size_t classes = model.classes.size();
      BOOST_TEST(std::ranges::equal(predictor.scores(),
                                    std::span(batch.scores).subspan(row * classes, classes)));
    }
  }
}

/// The second class has the output x, on any scale.
Model rising(EncodedInput input) {
  Model model{.classes = {"low", "high"}, .inputs = {{"x"}}, .encoding = {input}};
  model.network = {{0}, {{1, Activation::logistic, {0, 100}}}};
  return model;
}

BOOST_AUTO_TEST_CASE(numbers_read_as_a_column_get_the_notes_and_refusals_of_their_text) {
  const Model model = rising({.transform = {{-1, 1}}});
  const auto outcome = [&](auto cells) {
    const std::vector<NamedColumn> columns = {{"x", std::move(cells)}};
    std::string text;
    const std::string fault = refusal([&] {
      for (const std::string& note : predict(model, columns).notes) text += note;
    });
    return text.empty() ? fault : text;
  };
  using Words = std::vector<std::string>;
  const std::string notes = outcome(std::vector<double>{0, NAN, 7.5, -3, NAN});
  BOOST_TEST(notes == outcome(Words{"0", "", "7.5", "-3", ""}));
  BOOST_TEST(mentions(notes, "in 2 rows, first '7.5' on line 3"));
  // Many rows are read part by part.
  std::vector<double> many(100'000, -0.5);
  many[70'000] = many[99'999] = 9e36;
  BOOST_TEST(mentions(outcome(many), "in 2 rows, first '9e+36' on line 70001"));
  const std::vector<Label> labels = predict(model, std::vector<NamedColumn>{{"x", many}}).labels;
  BOOST_TEST((std::ranges::count(labels, 1U) == 2 && labels[70'000] == 1 && labels.back() == 1));
  many[80'000] = 1e300;
  BOOST_TEST(mentions(outcome(many), ":80001: '1e+300' in column 'x' is not"));
}

BOOST_AUTO_TEST_CASE(an_inputs_scale_may_be_near_the_ends_of_a_float) {
  for (const float scale : {1e-37F, 1e37F}) {
    const Model model = rising({.scale = scale});
    Predictor predictor(model);
    predictor.predict({{0.01F / scale}});
    BOOST_TEST(std::abs(predictor.scores()[1] - 0.7310586) < 1e-6);
    BOOST_TEST(export_facts(model, {CType::int16}).predict({{0.01F / scale}}) == 1);
    BOOST_TEST(export_facts(model, {CType::int16}).predict({{-0.01F / scale}}) == 0);
  }
}

BOOST_AUTO_TEST_CASE(pruned_weights_and_categories_without_a_weight_take_no_bytes) {
  const auto bytes = [](std::size_t categories, std::size_t neurons, CType type) {
    Model model{.classes = {"a", "b"},
                .inputs = {{"part", std::vector<std::string>(categories, "p")}}};
    for (std::size_t at = 0; at < categories; ++at)
      model.encoding.push_back({.category = static_cast<float>(at)});
    model.network = make_network(categories, {{neurons, Activation::smooth_relu}, {1}});
    for (Layer& layer : model.network.layers) {
      std::ranges::fill(layer.weights, 0.5);
      for (std::size_t at = 2; at < layer.weights.size(); ++at) layer.prune(at);
    }
    return export_facts(model, {type}).bytes;
  };
  for (const CType type : {CType::float32, CType::int16})
    BOOST_TEST(bytes(500, 20, type) == bytes(3, 1, type));
}

}  // namespace
}  // namespace skerry
