#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "model/specimens.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/model/row_reader.hpp"
#include "support/shell.hpp"

namespace skerry {
namespace {

using namespace testing;

Fit quick_fit(Table table, const FitOptions& options = {}) {
  const Method& method = find_method("ga");
  return fit(std::move(table), method, method.configure({{"max-generations=20"}}), options);
}

BOOST_AUTO_TEST_CASE(predictions_match_the_reference_path_for_every_kind_of_network) {
  for (const Specimen& one : specimens()) {
    Dataset data = encode(one.table, one.encoding, all_rows(200));
    Predictor predictor(one.model);
    for (std::size_t row = 0; row < data.rows(); ++row) {
      data.labels[row] = predictor.predict(one.raw(row));
    }
    BOOST_TEST(assess(one.network, data).errors == 0U);
    Model weighted = one.model;
    unweigh_scores(weighted, one.table.class_counts(all_rows(200)));
    Predictor alike(weighted);
    for (std::size_t row = 0; row < data.rows(); ++row)
      BOOST_TEST(alike.predict(one.raw(row)) == data.labels[row]);
  }
  const Encoding encoding = specimens()[0].encoding;
  BOOST_TEST((encoding[2].marks_missing && encoding[3].transform.gain > 0 &&
              encoding[4].category == -1.0F && encoding[15].other_category == 0.0F));
}

BOOST_AUTO_TEST_CASE(the_cheap_logarithm_rises_steadily_and_stays_within_0_09_of_the_real_one) {
  float before = 0;
  for (int step = -200; step < 1200; ++step) {
    const float x = std::exp2(static_cast<float>(step) / 10);
    BOOST_TEST((cheap_log(x) >= before && std::abs(cheap_log(x) - std::log2(1 + x)) < 0.09));
    BOOST_TEST(cheap_log(-x) == -(before = cheap_log(x)));
  }
}

BOOST_AUTO_TEST_CASE(scores_and_tanh_are_as_exact_as_a_float) {
  Model model{.classes = {"a", "b"}, .inputs = {{"x"}}, .encoding = {{}}};
  model.network = {{0}, {{1, Activation::tanh, {0, 1}}, {1, Activation::logistic, {0, 3}}}};
  Predictor predictor(model);
  double worst = 0;
  for (int step = -3000; step <= 3000; ++step) {
    const float x =
        std::abs(step) == 3000 ? static_cast<float>(step) * 1e30F : static_cast<float>(step) / 100;
    predictor.predict({&x, 1});
    worst = std::max(worst,
                     std::abs(predictor.scores()[1] - 1 / (1 + std::exp(-3 * std::tanh(1.0 * x)))));
  }
  BOOST_TEST(worst < 2e-7);
}

BOOST_AUTO_TEST_CASE(a_saved_model_reads_back_exactly) {
  for (const Specimen& one : deciding_specimens()) {
    const Model read = parse_model(model_json(one.model), "m.json");
    BOOST_TEST((read.network == one.model.network));
    BOOST_TEST(export_c(read, "m") == export_c(one.model, "m"));
  }
  Model model = quick_fit(mixed_table(3), {.seed = UINT64_MAX}).model;
  model.training.front = {{1, 2, 3, 4.5}};
  model.training.stop = Stop::interrupted;
  BOOST_TEST(model_json(parse_model(model_json(model), "m.json")) == model_json(model));
}

BOOST_AUTO_TEST_CASE(a_version_1_file_keeps_its_meaning) {
  const Model model = load_model(SKERRY_SOURCE_DIR "/tests/model/version1.json");
  Predictor predictor(model);
  // The output is -1 + 2 (dose - 10) / 4 + 3 [smoker is yes], and a missing dose is 14.
  BOOST_TEST(predictor.predict({{11, 0}}) == 0U);
  BOOST_TEST(predictor.predict({{NAN, -1}}) == 1U);
  BOOST_TEST(predictor.predict({{10, 1}}) == 1U);
  BOOST_TEST(std::abs(predictor.scores()[1] - 0.880797) < 1e-6);
  const Training& training = model.training;
  BOOST_TEST(
      (training.front.at(0).error_percent == 12.5 && training.measured.baseline_errors == 1));
}

BOOST_AUTO_TEST_CASE(a_version_2_file_gives_what_the_release_that_wrote_it_gave) {
  const Model model = load_model(SKERRY_SOURCE_DIR "/tests/model/version2.json");
  Predictor predictor(model);
  // That release summed in double.
  const auto scores_as = [&](double score) {
    return std::abs(predictor.scores()[0] / score - 1) < 2e-6;
  };
  BOOST_TEST((predictor.predict({{5, 0}}) == 1U && scores_as(0.00024169855)));
  BOOST_TEST((predictor.predict({{60, 2}}) == 0U && scores_as(0.9640658)));
  BOOST_TEST((predictor.predict({{NAN, 1}}) == 1U && scores_as(0.008831838)));
  BOOST_TEST((predictor.predict({{1e6, -1}}) == 0U && scores_as(0.9998377)));
  // Saved again, it has lost nothing and gained only a version.
  auto written = nlohmann::json::parse(model_json(model));
  written["version"] = 2;
  BOOST_TEST((written ==
              nlohmann::json::parse(read_file(SKERRY_SOURCE_DIR "/tests/model/version2.json"))));
}

BOOST_AUTO_TEST_CASE(a_damaged_or_newer_file_is_refused) {
  using Json = nlohmann::json;
  const std::string text = model_json(specimens()[0].model);
  const auto outcome = [](std::string_view json) {
    return refusal([&] { parse_model(json, "m.json"); });
  };
  const auto changed = [&](const char* place, const Json& value) {
    Json json = Json::parse(text);
    json[Json::json_pointer(place)] = value;
    return outcome(json.dump());
  };
  BOOST_TEST(
      mentions(changed("/version", 4), "m.json: the model has format version 4, which is newer"));
  for (const std::string& message :
       {outcome(text.substr(0, text.size() / 2)), outcome(""), outcome("{}"),
        outcome(std::string(1'000'000, '[')), changed("/classes", {"a", "b"}),
        changed("/encoding/0/input", 99), changed("/encoding/0/input", -1),
        changed("/encoding/12/category", 3), changed("/encoding/3/high", 1e38),
        changed("/encoding/0/low", 1e9), changed("/decision_offsets", {1}),
        changed("/threshold", {{"class", 3}, {"score", 0.5}}), changed("/encoding/0/scale", 1e300),
        changed("/layers", Json::array()), changed("/layers/0/neurons/0", {1, 2}),
        changed("/layers/0/neurons/0/0", "1"), changed("/layers/0/activation", "relu"),
        changed("/shortcuts", true)}) {
    BOOST_TEST(mentions(message, "m.json: damaged"), message);
  }
}

BOOST_AUTO_TEST_CASE(held_out_rows_steer_nothing_and_are_what_the_error_counts) {
  Table table = mixed_table(3);
  Split split{all_rows(150), {}, other_rows(all_rows(150), 200)};
  const Fit first = quick_fit(table, {.split = split});
  for (const auto row : split.test) {
    table.columns[0].values[row] = 1e6;
    table.labels[row] = 0;
  }
  const Fit second = quick_fit(table, {.split = split});
  BOOST_TEST(export_c(first.model, "m") == export_c(second.model, "m"));
  const Measured& measured = second.model.training.measured;
  BOOST_TEST((measured.held_out && measured.rows == 50));
  BOOST_TEST(measured.errors == 50 - second.evaluation.counts.confusion[0][0]);
  BOOST_TEST(measured.baseline_errors == (second.evaluation.largest_class == 0 ? 0U : 50U));

  BOOST_TEST(quick_fit(table).model.training.rows == 160);
  BOOST_TEST(!quick_fit(table, {.test_share = 0}).model.training.measured.held_out);
  BOOST_TEST(quick_fit(testing::random_table(49, 2, 2, Rng(1))).model.training.rows == 49);
}

BOOST_AUTO_TEST_CASE(rows_are_matched_by_name_and_each_gets_a_prediction) {
  Model model = load_model(SKERRY_SOURCE_DIR "/tests/model/version1.json");
  const auto rows = [&](std::string_view text) {
    const testing::ScratchFolder folder;
    RowReader reader(model, folder.write("t.csv", text));
    std::string found;
    while (reader.next()) found += fmt::format("{}|", fmt::join(reader.row(), " "));
    return found + fmt::format("{}", fmt::join(reader.notes(), "\n"));
  };
  BOOST_TEST(rows("SMOKER;note;Dose\nYes;a;1,5\n\nno;b;2\n;;\n") ==
             "1.5 1|2 0|skipped the empty rows at the end, from line 5");
  const std::string gaps = rows("dose,smoker\n1,yes\n,\n-999,maybe\n");
  BOOST_TEST(gaps.starts_with("1 1|nan -1|nan -1|"));
  BOOST_TEST(mentions(gaps, "'smoker' has an unseen category in 2 rows, first '' on line 3"));
  BOOST_TEST(rows("7,3,yes\n").starts_with("3 1|"));
  BOOST_TEST(rows("7,3,yes,ill\n").starts_with("3 1|"));
  BOOST_TEST(mentions(refusal([&] { rows("3,yes\n"); }), "found no header"));
  BOOST_TEST(mentions(refusal([&] { rows("dose,age\n1,2\n"); }), "one column named 'smoker'"));
  BOOST_TEST(mentions(refusal([&] { rows("dose,smoker\n1,no\nx,no\n"); }), "t.csv:3: 'x'"));
  Model years = model;
  years.inputs = {{"2020"}, {"2019"}};
  years.source.columns = {"2019", "2020", "state"};
  std::swap(model, years);
  BOOST_TEST(rows("2019,2020\n1,2\n") == "2 1|");
  model = years;
  model.inputs.pop_back();
  BOOST_TEST(rows("dose\n1\n\n3\n\n\n").starts_with("1|nan|3|column"));
}

}  // namespace
}  // namespace skerry
