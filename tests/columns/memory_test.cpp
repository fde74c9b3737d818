#include "skerry/columns/make_table.hpp"

#include <fmt/format.h>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/base/error.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/model/row_reader.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {

namespace {

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

/// Row numbers, subjects, dates, gaps, a code for missing, percentages, a narrow column and
/// spellings.
std::vector<NamedColumn> messy_columns(std::size_t rows, Rng rng) {
  std::array<Numbers, 4> numbers;
  std::array<Texts, 4> texts;
  for (std::size_t row = 0; row < rows; ++row) {
    const double x = std::round(rng.normal() * 1000) / 1000;
    numbers[0].push_back(static_cast<double>(row));
    numbers[1].push_back(static_cast<double>(rng.below(40)));
    numbers[2].push_back(row % 11 == 0 ? NAN : row % 50 == 1 ? -999 : x);
    numbers[3].push_back(5e8 + static_cast<double>(rng.below(20)));
    texts[0].push_back(fmt::format("{}-02-01", 1900 + row * 200 / rows));
    texts[1].push_back(fmt::format("{}%", rng.below(100)));
    const std::size_t colour = rng.below(5);
    texts[2].emplace_back(std::array{"red", " Red", "blue", "", "NA"}[colour]);
    texts[3].emplace_back(row == 5 ? "" : x + (colour == 2 ? 1 : 0) > 0.3 ? "yes" : "no");
  }
  return {
      {"row", numbers[0]}, {"subject_id", numbers[1]}, {"x", numbers[2]},    {"narrow", numbers[3]},
      {"day", texts[0]},   {"share", texts[1]},        {"colour", texts[2]}, {"y", texts[3]}};
}

std::string as_csv(const std::vector<NamedColumn>& columns, std::size_t rows) {
  std::string text;
  for (const NamedColumn& column : columns) text += column.name + ',';
  for (std::size_t row = 0; row < rows; ++row) {
    text.back() = '\n';
    for (const NamedColumn& column : columns) {
      std::visit([&](const auto& cells) { text += fmt::format("{},", cells[row]); }, column.cells);
    }
  }
  text.pop_back();
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(columns_in_memory_give_the_model_and_the_predictions_that_their_file_gives) {
  const ScratchFolder folder;
  const TableOptions options{.csv = {.missing = {"-999"}}};
  for (const std::uint64_t seed : {1, 2, 3}) {
    const auto columns = messy_columns(600, Rng(seed));
    const Table table = make_table(columns, options);
    BOOST_TEST(
        (table.split == SplitKind::group && table.groups.ordered && table.columns.size() == 4));
    Model model = fit(table).model;
    const Model from_file =
        fit(read_table(folder.write("t.csv", as_csv(columns, 600)), options)).model;
    BOOST_TEST((model.network == from_file.network));
    BOOST_TEST(model.training.measured.percent(model.training.measured.errors) < 15);

    constexpr std::size_t rows = 9000;
    auto fresh = messy_columns(rows, Rng(seed).fork("new"));
    std::ranges::reverse(fresh);
    const ThreadCount threads(3);
    const Predictions batch = predict(model, fresh);
    const auto path = folder.write("new.csv", as_csv(fresh, rows));
    Predictions expected;
    Predictor predictor(from_file);
    for (RowReader reader(from_file, path); reader.next();) {
      expected.labels.push_back(predictor.predict(reader.row()));
      std::ranges::copy(predictor.scores(), std::back_inserter(expected.scores));
    }
    BOOST_TEST((batch.labels.size() == rows && batch.labels == expected.labels &&
                batch.scores == expected.scores));
    BOOST_TEST(evaluate(model, make_test_rows(model, fresh)).counts.errors ==
               evaluate(from_file, read_test_rows(from_file, path)).counts.errors);
  }
}

BOOST_AUTO_TEST_CASE(a_number_in_memory_is_never_read_by_the_decimal_mark_of_some_text) {
  const std::vector<NamedColumn> columns = {{"x", Numbers{1.234, 2.5, 7}},
                                            {"amount", Texts{"1.234", "2,5", "7"}},
                                            {"y", Numbers{0, 1, 1}}};
  const Table table = make_table(columns);
  BOOST_TEST(table.columns[0].values == std::vector<float>({1.234F, 2.5, 7}));
  BOOST_TEST(table.columns[1].values == std::vector<float>({1234, 2.5, 7}));
  BOOST_TEST(table.classes == Texts({"0", "1"}));
}

BOOST_AUTO_TEST_CASE(bad_columns_are_refused_by_name_and_no_message_names_a_flag) {
  const NamedColumn y{"y", Texts{"a", "b", "a"}};
  const std::vector<std::pair<std::vector<NamedColumn>, std::string>> cases = {
      {{}, "from 1 to"},
      {{y}, "no column is left"},
      {{{"x", Numbers{1, 2}}, y}, "'y' has 3 rows, but 'x' has 2"},
      {{{"x", Numbers{}}, {"y", Texts{}}}, "no row has a label"},
      {{{"x", Numbers{1.5, HUGE_VAL, 2.5}}, y}, ":2: 'inf' in column 'x' is not a number"},
      {{{"x", Texts{"a", "\xff", "b"}}, y}, "not UTF-8"},
      {{{"y", Numbers{1, 2, 3}}, y}, "both named 'y'"}};
  for (const auto& test : cases) {
    const std::string message = refusal([&] { make_table(test.first); });
    BOOST_TEST((mentions(message, test.second) && !mentions(message, "--")), message);
  }
  const Model model = fit(make_table(std::vector<NamedColumn>{
                              {"share", Texts{"5%", "90%", "7%", "80%", "6%", "85%"}},
                              {"y", Numbers{0, 1, 0, 1, 0, 1}}}))
                          .model;
  const auto refused = [&](const NamedColumn& column) {
    return refusal([&] { predict(model, {&column, 1}); });
  };
  BOOST_TEST(mentions(refused({"share", Numbers{37}}), "another unit"));
  const Table other = make_table(
      std::vector<NamedColumn>{{"share", Texts{"5%", "90%", "7%"}}, {"y", Numbers{1, 2, 1}}});
  BOOST_TEST(mentions(refusal([&] { evaluate(model, other); }), "make_test_rows"));
  BOOST_TEST(mentions(refused({"other", Numbers{37}}), "named 'share'"));
}

BOOST_AUTO_TEST_CASE(a_mask_survives_the_model_file) {
  const Table table = random_table(50, 2, 2, Rng(1));
  Network network = make_network(2, {{2, Activation::tanh}, {1, Activation::logistic}}, true);
  network.layers[1].prune(2);
  const Model model =
      make_model(table, learn_encoding(table, all_rows(50), Scaling::unit), network);
  const Network read = parse_model(model_json(model), "m.json").network;
  BOOST_TEST((read == network && read.weight_count() == 10));
}

BOOST_AUTO_TEST_CASE(coded_text_is_read_as_the_words_that_it_stands_for) {
  const auto with_codes = [](std::vector<NamedColumn> columns) {
    for (NamedColumn& column : columns) {
      const auto* const texts = std::get_if<Texts>(&column.cells);
      if (texts == nullptr) continue;
      CodedText coded{.words = {"unused"}};
      for (const std::string& cell : *texts) {
        coded.codes.push_back(std::ranges::find(coded.words, cell) - coded.words.begin());
        if (coded.codes.back() == coded.words.size()) coded.words.push_back(cell);
      }
      column.cells = coded;
    }
    return columns;
  };
  auto columns = messy_columns(300, Rng(1));
  const Model model = fit(make_table(columns)).model;
  BOOST_TEST(model_json(fit(make_table(with_codes(columns))).model) == model_json(model));

  std::get<Texts>(columns[6].cells)[7] = "green";
  const Predictions expected = predict(model, columns);
  columns = with_codes(columns);
  const Predictions batch = predict(model, columns);
  BOOST_TEST((batch.scores == expected.scores && batch.notes == expected.notes));
  std::get<CodedText>(columns[6].cells).codes[0] = 99;
  BOOST_CHECK_THROW(predict(model, columns), InputError);
}

}  // namespace skerry::testing
