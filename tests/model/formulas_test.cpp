#include "model/formulas.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "model/formula_reader.hpp"
#include "model/specimens.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

using namespace testing;

FormulaReader::Cells cells_of(const Model& model, std::span<const float> raw) {
  FormulaReader::Cells cells;
  for (std::size_t at = 0; at < raw.size(); ++at) {
    const ModelInput& input = model.inputs[at];
    cells[printable(input.name)] =
        std::isnan(raw[at])        ? ""
        : input.categories.empty() ? fmt::to_string(input.origin + raw[at])
        : raw[at] < 0              ? "unseen"
                                   : input.categories[static_cast<std::size_t>(raw[at])];
  }
  return cells;
}

/// The first rows are all missing, all unseen, and far beyond the bounds.
std::vector<float> test_row(const Specimen& one, std::size_t row) {
  std::vector<float> raw = one.raw(row);
  if (row < 2) std::ranges::fill(raw, row == 0 ? NAN : -1);
  if (row == 2) std::ranges::fill(raw, -1e9F);
  return raw;
}

BOOST_AUTO_TEST_CASE(a_classifiers_formulas_give_the_scores_of_predict) {
  for (Specimen& one : deciding_specimens()) {
    Model& model = one.model;
    model.classes[0] = "first";
    for (std::size_t label = 1; label < model.classes.size(); ++label)
      model.classes[label] = fmt::format("c{}", label);
    const std::string text = formulas(model);
    Predictor predictor(model);
    double worst = 0;
    for (std::size_t row = 0; row < 40; ++row) {
      const std::vector<float> raw = test_row(one, row);
      const FormulaReader reader(text, cells_of(model, raw));
      predictor.predict(raw);
      for (std::size_t label = 0; label < model.classes.size(); ++label) {
        double total = 0;
        for (const std::string& other : model.classes)
          total += std::exp(reader["output[" + other + "]"] -
                            reader["output[" + model.classes[label] + "]"]);
        worst = std::max(worst, std::abs(1 / total - predictor.scores()[label]));
      }
    }
    BOOST_TEST(worst < 1e-3, worst << " in\n" << text);
  }
}

BOOST_AUTO_TEST_CASE(a_regressions_formulas_give_the_numbers_of_predict) {
  for (Specimen& one : regression_specimens()) {
    one.model.target = "y";
    const std::string text = formulas(one.model);
    Predictor predictor(one.model);
    double worst = 0;
    for (std::size_t row = 0; row < 40; ++row) {
      const std::vector<float> raw = test_row(one, row);
      worst = std::max(worst, std::abs(FormulaReader(text, cells_of(one.model, raw))["y"] -
                                       predictor.predict_number(raw)));
    }
    BOOST_TEST(worst < 1e-3 * one.model.regression.value_or(NumericTarget()).scale.deviation,
               worst << " in\n"
                     << text);
  }
}

BOOST_AUTO_TEST_CASE(columns_far_from_zero_and_columns_read_twice_keep_the_formulas_true) {
  const Model model{.target = "y",
                    .inputs = {{"year"}, {"h1", {}, {}, 1.7e9}, {"it's"}},
                    .encoding = {{.column = 0, .fill = 2020.5F, .offset = 2020.5F, .scale = 0.7F},
                                 {.column = 1,
                                  .fill = 12.25F,
                                  .offset = 12.25F,
                                  .scale = 0.3F,
                                  .transform = {{-3.3F, 21.7F}}},
                                 {.column = 1,
                                  .fill = 1,
                                  .offset = 1,
                                  .scale = 2,
                                  .transform = {{-900, 900}, 9.2F, 0.25F}},
                                 {.column = 2, .fill = -7e5F, .offset = -700000.3F, .scale = 1.5F}},
                    .network = {{0, 1, 2, 3},
                                {{1, Activation::smooth_relu, {0.5, 1, -1, 0.25, 1}},
                                 {1, Activation::linear, {0.125, 1, 0.75, 2, -1, 3}}},
                                true},
                    .regression = NumericTarget{{1e9 + 0.123, 10}}};
  const std::string text = formulas(model);
  BOOST_TEST((mentions(text, "(year - 2021)") && mentions(text, "compressed2('h1')")), text);
  Predictor predictor(model);
  for (const std::vector<float>& raw : {std::vector<float>{2019, 11, -700001},
                                        {2023, 500, -699999.5},
                                        {NAN, NAN, NAN},
                                        {2021, -1e6, -7e5}}) {
    BOOST_TEST(std::abs(FormulaReader(text, cells_of(model, raw))["y"] -
                        predictor.predict_number(raw)) < 2e-3,
               text);
  }
}

BOOST_AUTO_TEST_CASE(a_small_models_formulas_are_those_worked_by_hand) {
  // The output is -1 + 2 (dose - 10) / 4 + 3 [smoker is yes].
  Model model = load_model(SKERRY_SOURCE_DIR "/tests/model/version1.json");
  BOOST_TEST(formulas(model) == R"(output[healthy] = 0
output[ill] = -6 + 0.5 * dose + 3 * [smoker = yes]

where
  dose = the cell; 14 if missing
  [...] is 1 if it holds, and otherwise 0

A class's score is exp(its output), as a share of the total over the classes.
The answer is the class with the largest output; the first wins a tie.
)");
  model.decision_offsets = {0, 1.5};
  BOOST_TEST(mentions(formulas(model), "largest output, after adding 1.5 to output[ill];"));
  model.threshold = {1, 0.2F};
  BOOST_TEST(mentions(formulas(model), "The answer is ill if its score is at least 0.2."));
}

}  // namespace
}  // namespace skerry
