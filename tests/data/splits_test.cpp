#include "skerry/data/splits.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "data/robust.hpp"
#include "skerry/data/encoding.hpp"
#include "skerry/data/read_table.hpp"
#include "support/support.hpp"

using namespace skerry;
using namespace skerry::testing;

namespace {

std::vector<Label> skewed_labels(std::size_t rows, std::size_t classes, Rng& rng) {
  std::vector<Label> labels(rows);
  for (Label& label : labels) label = std::min(rng.below(classes), rng.below(classes));
  return labels;
}

double members(const Rows& rows, const std::vector<Label>& labels, Label label) {
  return static_cast<double>(
      std::ranges::count_if(rows, [&](std::uint32_t row) { return labels[row] == label; }));
}

const std::string dt_header =
    "bool_in=1\nreal_in=1\nbool_out=2\nreal_out=0\n"
    "training_examples=2\nvalidation_examples=1\ntest_examples=1\n";

}  // namespace

BOOST_AUTO_TEST_CASE(folds_are_stratified_disjoint_and_complete) {
  Rng rng(1);
  for (std::uint64_t trial = 0; trial < 100; ++trial) {
    const std::size_t classes = 2 + rng.below(6);
    const auto labels = skewed_labels(12 + rng.below(300), classes, rng);
    const Rows everything = all_rows(labels.size());
    const auto folds = stratified_folds(labels, 2 + rng.below(10), Rng(trial));
    const auto count = static_cast<double>(folds.size());
    Rows joined;
    for (const Rows& fold : folds) {
      joined.insert(joined.end(), fold.begin(), fold.end());
      BOOST_TEST(fold.size() - labels.size() / folds.size() <= 1U);
      for (Label label = 0; label < classes; ++label) {
        const double due = members(everything, labels, label) / count;
        BOOST_TEST(std::abs(members(fold, labels, label) - due) < 1);
      }
    }
    std::ranges::sort(joined);
    BOOST_TEST(joined == everything);
  }
}

BOOST_AUTO_TEST_CASE(a_stratified_share_takes_its_part_of_each_class_and_leaves_some) {
  Rng rng(2);
  for (std::uint64_t trial = 0; trial < 100; ++trial) {
    const auto labels = skewed_labels(5 + rng.below(300), 5, rng);
    const double share = rng.uniform(0.05, 0.5);
    Rows left = all_rows(labels.size());
    const Rows taken = take_stratified(left, labels, share, Rng(trial));
    BOOST_TEST(other_rows(taken, labels.size()) == left);
    for (Label label = 0; label < 5; ++label) {
      const double all = members(all_rows(labels.size()), labels, label);
      if (all == 0) continue;
      BOOST_TEST(members(left, labels, label) >= 1);
      if (labels.size() > 100)
        BOOST_TEST(std::abs(members(taken, labels, label) - share * all) < 2);
    }
  }
}

BOOST_AUTO_TEST_CASE(scales_and_fills_come_from_the_training_rows_alone) {
  const Table table{.columns = {{"x", {}, {2, NAN, 6, 1000, NAN}}, {"same", {}, {3, 3, 3, 9, 3}}},
                    .classes = {"a", "b"},
                    .labels = {0, 1, 0, 1, 0}};
  const Dataset data = encode(table, learn_encoding(table, {0, 1, 2}, Scaling::unit), all_rows(5));
  BOOST_TEST(data.values == std::vector<float>({0, 0.5, 1, 249.5, 0.5, 0, 0, 0, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_measurement_that_one_of_many_classes_zigzags_along_is_no_code) {
  // Class c lies around the value c, but the last class is at every fourth value.
  Rng rng(1);
  std::vector<float> values;
  std::vector<Label> labels;
  for (std::size_t row = 0; row < 20'000; ++row) {
    const Label label = labels.emplace_back(rng.below(17));
    const double value =
        label == 16 ? 4.0 * static_cast<double>(rng.below(4)) : rng.normal(label, 2);
    values.push_back(static_cast<float>(std::clamp(std::round(value), 0.0, 15.0)));
  }
  BOOST_TEST(find_codes(values, labels, 17, all_rows(values.size())).empty());
  for (float& value : values) value = std::fmod(7 * value, 16.0F);
  BOOST_TEST(find_codes(values, labels, 17, all_rows(values.size())).size() == 16U);
}

BOOST_AUTO_TEST_CASE(a_dt_file_keeps_its_own_split_however_its_lines_end) {
  const ScratchFolder folder;
  const auto [table, split] = read_proben1(folder.write(
      "a.dt", "\xEF\xBB\xBF" + dt_header + "0 0.5 1 0\r\n\r\n1\t0.25 0 1 \n0 1 1 0\n1 0 0 1"));
  BOOST_TEST(table.columns[1].values == std::vector<float>({0.5, 0.25, 1, 0}));
  BOOST_TEST(table.labels == std::vector<Label>({0, 1, 0, 1}));
  BOOST_TEST(
      (split.training == Rows{0, 1} && split.validation == Rows{2} && split.test == Rows{3}));
}

BOOST_AUTO_TEST_CASE(a_damaged_dt_file_is_refused_with_its_name_line_and_cause) {
  const ScratchFolder folder;
  const std::string row = "0 0.5 1 0\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "line 1: expected 'bool_in='"},
      {dt_header + row + row, "line 9: the file is cut off after 2 of its 4 rows"},
      {dt_header + row + "0 0.", "line 9: found 2 values"},
      {dt_header + "0 nan 1 0\n", "line 8: 'nan' is not a number"},
      {dt_header + "0 0 1 1\n", "line 8: the outputs must be"},
      {dt_header + row + row + row + row + row, "line 12: more rows"},
      {"bool_in=4000000000" + dt_header.substr(9), "line 7: the header gives more than"}};
  for (const auto& test : cases) {
    const std::string message = refusal([&] { read_proben1(folder.write("bad.dt", test.first)); });
    BOOST_TEST(mentions(message, "bad.dt: " + test.second), message);
  }
}
